"""Reading heads and relations off a Penn Treebank tree."""

from typing import Any, NamedTuple

from nltk.tree import Tree

from corefsieve.errors import InputError
from corefsieve.lexicon.words import verb_lemma
from corefsieve.syntax.pieces import Piece

_CLAUSES = ("S", "SQ", "SINV", "SBAR", "SBARQ")
_NOUN_PHRASES = ("NP", "NX", "NML", "WHNP")
_NOUNS = ("NN", "NNS", "NNP", "NNPS", "PRP", "NX", "NML", "WP", "EX")
_VERBS = ("VB", "VBD", "VBZ", "VBP", "VBG", "VBN", "MD")
_PUNCTUATION = (",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP")
# For each kind of phrase, the kinds of child that may head it, the likeliest first.
_HEADS = {
    "VP": (("VP",), _VERBS),
    "PP": (("IN", "TO"), ("PP",), _VERBS),
    "WHPP": (("IN", "TO"),),
    "ADJP": (("JJ", "JJR", "JJS", "VBN", "ADJP"),),
    **dict.fromkeys(_CLAUSES, (("VP",), _VERBS, _CLAUSES)),
}
_PLAIN_RELATIONS = {
    "CC": "cc", "CONJP": "cc", "DT": "det", "PDT": "predet", "PRP$": "poss", "WP$": "poss",
    "POS": "case", "PP": "prep", "WHPP": "prep", "PRT": "prt", "INTJ": "intj", "UH": "intj",
    "CD": "nummod", "QP": "nummod", "PRN": "parataxis", "TO": "aux", "MD": "aux",
    **dict.fromkeys(("ADVP", "RB", "RBR", "RBS", "WHADVP"), "advmod"),
    **dict.fromkeys(_PUNCTUATION, "punct"),
}  # fmt: skip
_COMPLEMENTISERS = ("that", "whether", "if", "for")


class _Phrase(NamedTuple):
    label: str
    head: int
    start: int
    end: int
    has_subject: bool = False

    @property
    def category(self) -> str:
        return self.label.partition("-")[0] or self.label


def read_tree(piece: Piece) -> None:
    """Fill in the piece's tags, heads and relations from its bracketed tree."""
    try:
        tree = Tree.fromstring(piece.tree)
        piece.tags = [tag for _, tag in tree.pos()]
    except (ValueError, RecursionError):
        raise InputError(f"cannot read the tree of '{' '.join(piece.words[:8])}'") from None
    if len(piece.tags) != len(piece.words):
        raise InputError(f"the tree of '{' '.join(piece.words[:8])}' has other words than it")
    piece.heads = list(range(len(piece.words)))
    piece.relations = ["ROOT"] * len(piece.words)
    position = 0
    open_nodes: list[tuple[Any, list[_Phrase]]] = [(tree, [])]
    while open_nodes:
        node, done = open_nodes[-1]
        if len(done) < len(node):
            child = node[len(done)]
            if isinstance(child, Tree):
                open_nodes.append((child, []))
            else:
                done.append(_Phrase(node.label(), position, position, position + 1))
                position += 1
            continue
        open_nodes.pop()
        if not done:
            raise InputError(f"the tree of '{' '.join(piece.words[:8])}' has an empty phrase")
        phrase = _join(node.label(), done, piece)
        if open_nodes:
            open_nodes[-1][1].append(phrase)


def _join(label: str, children: list[_Phrase], piece: Piece) -> _Phrase:
    category = label.partition("-")[0]
    head = previous = _head_child(category, children, piece)
    coordinated = any(c.category in ("CC", "CONJP") and c.start > head.start for c in children)
    has_subject = head.has_subject
    for child in children:
        if child is head:
            continue
        governor, relation = head, _relation(category, child, head, children, piece)
        if coordinated and child.start > head.start:
            if relation == "cc":
                governor = previous
            elif child.category[:2] == head.category[:2]:
                governor, relation, previous = previous, "conj", child
        has_subject |= relation == "nsubj"
        piece.heads[child.head], piece.relations[child.head] = governor.head, relation
    return _Phrase(label, head.head, children[0].start, children[-1].end, has_subject)


def _head_child(category: str, children: list[_Phrase], piece: Piece) -> _Phrase:
    words = [child for child in children if child.category not in _PUNCTUATION] or children
    if category in _NOUN_PHRASES:
        phrases = [c for c in words if c.category == "NP" and piece.tags[c.end - 1] != "POS"]
        joint = next((c.start for c in words[1:] if c.category == "CC"), words[-1].end)
        nouns = [c for c in words if c.category in _NOUNS]
        nouns = [c for c in nouns if c.start < joint] or nouns
        return phrases[0] if phrases and phrases[0] is words[0] else (nouns or words)[-1]
    for wanted in _HEADS.get(category, ()):
        for child in words:
            if child.category in wanted:
                return child
    return words[-1] if category in ("ADVP", "QP") else words[0]


def _relation(parent: str, child: _Phrase, head: _Phrase, row: list[_Phrase], piece: Piece) -> str:
    kind, word = child.category, piece.words[child.start].lower()
    if word in ("not", "n't", "never"):
        return "neg"
    if kind in _PLAIN_RELATIONS:
        return _PLAIN_RELATIONS[kind]
    if parent in ("PP", "WHPP"):
        return "pcomp" if kind in _CLAUSES else "pobj"
    if parent in _NOUN_PHRASES:
        if kind in (*_CLAUSES, "VP"):
            return "relcl" if kind == "SBAR" else "acl"
        if child.start > head.start:
            return "appos" if kind in _NOUN_PHRASES else "amod"
        if piece.tags[child.end - 1] == "POS":
            return "poss"
        return "compound" if kind in _NOUNS else "amod"
    if kind in _CLAUSES:
        adverbial = kind == "SBAR" and piece.tags[child.start] in ("IN", "WRB")
        if child.start < head.start or (adverbial and word not in _COMPLEMENTISERS):
            return "ccomp" if kind == "S" and child.has_subject else "advcl"
        return "ccomp" if child.has_subject else "xcomp"
    if kind in _VERBS:
        passive = verb_lemma(word) in ("be", "get") and piece.tags[head.head] == "VBN"
        return "auxpass" if passive else "aux"
    if kind in _NOUN_PHRASES:
        return _argument(parent, child, head, row, piece)
    return {"IN": "mark", "ADJP": "acomp"}.get(kind, "dep")


def _argument(parent: str, child: _Phrase, head: _Phrase, row: list[_Phrase], piece: Piece) -> str:
    if any(function in child.label for function in ("-TMP", "-ADV", "-VOC")):
        return "npadvmod"
    if piece.tags[child.head] == "EX":
        return "expl"
    later = [each for each in row if each.label in ("NP", "NP-SBJ") and each.start > child.start]
    if parent in _CLAUSES:
        if child.category == "WHNP" and head.has_subject:
            return "dobj"
        return "npadvmod" if later and later[0].start < head.start else "nsubj"
    if verb_lemma(piece.words[head.head].lower()) in ("be", "become", "remain", "seem"):
        return "attr"
    return "dative" if later else "dobj"
