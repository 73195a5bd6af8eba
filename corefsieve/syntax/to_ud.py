"""Writing our parse as Universal Dependencies, where content words head their phrases."""

from collections.abc import Sequence
from dataclasses import replace

from corefsieve.document.annotated import Word
from corefsieve.document.parsed import Document, Token

_RELATIONS = {
    "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass", "dobj": "obj",
    "dative": "iobj", "poss": "nmod:poss", "relcl": "acl:relcl", "prt": "compound:prt",
    "predet": "det:predet", "preconj": "cc:preconj", "npadvmod": "obl:unmarked", "neg": "advmod",
    "intj": "discourse", "quantmod": "advmod", "agent": "obl:agent", "prep": "obl", "pobj": "obl",
    "pcomp": "advcl", "attr": "xcomp", "acomp": "xcomp", "oprd": "xcomp", "meta": "dep",
    **{name: name for name in (
        "nsubj csubj aux expl amod nummod det appos acl advcl advmod ccomp xcomp mark case cc conj "
        "compound nmod parataxis punct"
    ).split()},
}  # fmt: skip
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def with_parse(words: Sequence[Word], document: Document) -> list[Word]:
    """Give each word that was parsed its lemma, tags, head and relation."""
    places = {(word.start, word.end): index for index, word in enumerate(words)}
    found = [places.get((token.start, token.end)) for token in document.tokens]
    parsed = list(words)
    for sentence in document.sentences:
        for token, (head, relation) in _arcs(
            document.tokens[sentence.start : sentence.end]
        ).items():
            if (index := found[token.index]) is not None:
                pos = "AUX" if relation == "cop" else "SCONJ" if relation == "mark" else token.pos
                parsed[index] = replace(
                    words[index], tag=token.tag, head=found[head.index] if head else None,
                    relation=relation, lemma=token.text if pos == "PROPN" else token.lemma,
                    pos="PART" if token.tag == "TO" else pos,
                )  # fmt: skip
    return parsed


def _arcs(tokens: list[Token]) -> dict[Token, tuple[Token | None, str]]:
    def content(word: Token) -> Token:
        """Return the word that takes a preposition's or a copula's place."""
        while successor := _successor(word):
            word = successor
        return word

    arcs: dict[Token, tuple[Token | None, str]] = {}
    for token in tokens:
        if successor := _successor(token):
            relation = "cop" if token.lemma == "be" else "case"
            arcs[token] = content(token), "mark" if successor.relation == "pcomp" else relation
            continue
        place = token
        while place.head is not None and _successor(place.head) is place:
            place = place.head
        head = place.head
        if head is not None and place.relation == "cc" and (later := head.child("conj")):
            head = later
        while head and head.head and place.relation == "conj" == head.relation:
            head = head.head
        arcs[token] = (content(head), _relation(token, place)) if head else (None, "root")
    return arcs


def _successor(word: Token) -> Token | None:
    if word.lemma == "be":
        return None if word.child("expl") else word.child("attr", "acomp")
    return word.child("pobj", "pcomp")


def _relation(token: Token, place: Token) -> str:
    assert place.head is not None
    if token.tag == "TO" and place.relation == "aux":
        return "mark"
    if place.relation == "attr" and place.head.child("expl"):
        return "nsubj"
    if place is not token and place.relation in ("prep", "dative"):
        of_noun = place.head.pos in _NOMINAL
        return ("advcl", "acl")[of_noun] if token.relation == "pcomp" else ("obl", "nmod")[of_noun]
    return _RELATIONS.get(place.relation, "dep")
