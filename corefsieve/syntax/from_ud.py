"""Turning Universal Dependencies into our relations, where function words head their phrases."""

from dataclasses import dataclass, field

from corefsieve.syntax.pieces import Piece

_RELATIONS = {
    "root": "ROOT", "nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass",
    "obj": "dobj", "iobj": "dative", "nmod:poss": "poss", "acl:relcl": "relcl",
    "advcl:relcl": "advcl", "compound:prt": "prt", "det:predet": "predet", "cc:preconj": "preconj",
    "obl": "npadvmod", "vocative": "npadvmod", "discourse": "intj", "flat": "compound",
    "fixed": "dep", "goeswith": "dep", "list": "appos", "orphan": "dep", "reparandum": "dep",
    "dislocated": "dep", "cop": "aux",
}  # fmt: skip
_OF_THE_CLAUSE = frozenset(
    "nsubj csubj expl aux mark advcl parataxis discourse vocative dislocated reparandum".split()
)


@dataclass(slots=True, eq=False)
class _Word:
    index: int
    lower: str
    tag: str
    relation: str
    head: "_Word | None" = None
    below: "list[_Word]" = field(default_factory=list)

    @property
    def base(self) -> str:
        return self.relation.partition(":")[0]

    def children(self, *bases: str) -> "list[_Word]":
        chosen = [word for word in self.below if not bases or word.base in bases]
        return sorted(chosen, key=lambda word: word.index)

    def hang(self, head: "_Word | None", relation: str | None = None) -> None:
        if self.head:
            self.head.below.remove(self)
        self.head, self.relation = head, relation or self.relation
        if head:
            head.below.append(self)

    def give_way(self, dependent: "_Word", relation: str) -> None:
        """Let a dependent take this word's place, with this word under it."""
        dependent.hang(self.head, self.relation)
        self.hang(dependent, relation)


def convert_dependencies(piece: Piece) -> None:
    """Rewrite the piece's heads and relations in place."""
    rows = zip(piece.words, piece.tags, piece.relations, strict=True)
    words = [_Word(i, word.lower(), tag, relation) for i, (word, tag, relation) in enumerate(rows)]
    for word, head in zip(words, piece.heads, strict=True):
        if head != word.index:
            word.hang(words[head])
    for step in (_end_names_in_head, _place_expletive, _raise_copula, _raise_preposition, _chain):
        for word in words:
            step(word)
    piece.heads = [(word.head or word).index for word in words]
    piece.relations = [_relation(word) for word in words]


def _end_names_in_head(word: _Word) -> None:
    if parts := [part for part in word.children("flat") if part.tag != "CD"]:
        word.give_way(parts[-1], "compound")
        for child in word.children():
            child.hang(parts[-1])


def _place_expletive(verb: _Word) -> None:
    for filler in verb.children("expl"):
        subjects = verb.children("nsubj")
        if filler.lower == "there":
            for subject in subjects:
                subject.relation = "attr"
            continue
        filler.relation = "obj" if subjects and filler.index > verb.index else "nsubj"
        for clause in verb.children("csubj"):
            clause.relation = "xcomp" if clause.tag in ("VB", "VBG") else "ccomp"


def _raise_copula(predicate: _Word) -> None:
    copulas = predicate.children("cop")
    if not copulas:
        return
    verb = copulas[-1]
    adjectival = predicate.tag.startswith(("JJ", "VB", "RB"))
    predicate.give_way(verb, "obl" if _prepositions(predicate) else "attr")
    if predicate.relation == "attr" and adjectival:
        predicate.relation = "acomp"
    for child in predicate.children():
        clausal = child.tag.startswith("VB") or bool(child.children("cop", "nsubj"))
        if (
            child.base in _OF_THE_CLAUSE
            or child.index < verb.index
            or child.lower in ("not", "n't", ".", "?", "!")
            or (child.base in ("conj", "ccomp", "xcomp") and clausal and not adjectival)
            or (child.base == "conj" and clausal)
            or (child.base == "obl" and not adjectival)
        ):
            child.hang(verb)


def _prepositions(word: _Word) -> list[_Word]:
    return [child for child in word.children("case") if child.tag != "POS"]


def _raise_preposition(word: _Word) -> None:
    prepositions, relation = _prepositions(word), "pobj"
    if word.tag == "VBG" and word.base in ("advcl", "acl") and not word.children("nsubj"):
        prepositions, relation = [m for m in word.children("mark") if m.tag == "IN"], "pcomp"
    if not prepositions or word.relation == "pobj":
        return
    preposition = prepositions[0]
    word.give_way(preposition, relation)
    if preposition.base not in ("conj", "root"):
        preposition.relation = "agent" if preposition.relation == "obl:agent" else "prep"
    for child in word.children():
        if child.index < preposition.index or (child.base == "conj" and _prepositions(child)):
            child.hang(preposition)


def _chain(first: _Word) -> None:
    """Hang each conjunct, and the conjunction before it, from the conjunct before."""
    previous = first
    for conjunct in first.children("conj"):
        for joint in conjunct.children("cc", "punct"):
            if previous.index < joint.index < conjunct.index:
                joint.hang(previous)
        conjunct.hang(previous)
        previous = conjunct


def _relation(word: _Word) -> str:
    if word.base == "advmod" and word.lower in ("not", "n't", "never"):
        return "neg"
    if word.base == "mark" and word.tag == "TO":
        return "aux"
    if word.base == "xcomp" and not word.tag.startswith("VB"):
        nominal = word.tag.startswith("NN")
        return "oprd" if word.head and word.head.children("obj") else "attr" if nominal else "acomp"
    return _RELATIONS.get(word.relation) or _RELATIONS.get(word.base, word.base)
