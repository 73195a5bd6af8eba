"""A sentence as a tree: the one that came with the input, or one projected from the arcs."""

from collections.abc import Iterator
from typing import Any

from corefsieve.document.parsed import Document, Sentence, Token

Constituent = tuple[int, int, str]

_INSIDE_PHRASE = frozenset("compound det nummod amod nmod case quantmod predet mark".split())
_AFTER_NOUN = frozenset("prep relcl acl appos".split())
_PREDICATE_WORDS = frozenset("aux auxpass neg".split())


class Phrase(list[Any]):
    """As much of `nltk.Tree` as a walk needs, since NLTK takes over a second to import."""

    def __init__(self, label: str, children: list[Any]) -> None:
        super().__init__(children)
        self._label = label

    def label(self) -> str:
        return self._label


def sentence_tree(document: Document, sentence: Sentence) -> Any:
    """Return a tree whose leaves are the sentence's tokens."""
    if sentence.tree:
        from nltk.tree import Tree

        return Tree.fromstring(sentence.tree)
    tokens = document.tokens[sentence.start : sentence.end]
    opening: dict[int, list[Constituent]] = {}
    for token in tokens:
        for constituent in _projections(token):
            opening.setdefault(constituent[0], []).append(constituent)
    root = Phrase("TOP", [])
    around = [(root, sentence.end)]
    for token in tokens:
        while around[-1][1] <= token.index:
            around.pop()
        for _, end, label in sorted(opening.get(token.index, ()), key=lambda each: -each[1]):
            # Crossing arcs give phrases that no tree can hold.
            if end <= around[-1][1]:
                around[-1][0].append(node := Phrase(label, []))
                around.append((node, end))
        around[-1][0].append(Phrase(token.tag, [token.text]))
    return root[0] if len(root) == 1 and root[0].label() == "S" else root


def _projections(head: Token) -> Iterator[Constituent]:
    """Yield the phrases that a word heads, the outermost first."""
    if head.pos in ("VERB", "AUX"):
        if head.relation not in ("aux", "auxpass", "amod", "prep"):
            yield from _clause(head)
    elif head.pos == "ADP" and head.children:
        yield head.first, head.last + 1, "PP"
    elif head.pos == "ADJ" and head.relation in ("acomp", "oprd"):
        yield head.first, head.last + 1, "ADJP"
    elif head.relation not in _INSIDE_PHRASE and head.tag != "PRP$":
        if head.pos in ("NOUN", "PROPN", "PRON", "NUM", "DET") or head.child("det"):
            yield from _noun_phrase(head)


def _clause(verb: Token) -> Iterator[Constituent]:
    start, end = verb.first, verb.last + 1
    subject = verb.child("nsubj", "nsubjpass", "csubj", "expl")
    if verb.relation != "conj" or subject:
        opener = verb.children[0] if verb.children else verb
        if verb.head and (opener.relation == "mark" or opener.tag in ("WP", "WDT", "WRB")):
            yield start, end, "SBAR"
            start = min(opener.last + 1, verb.index)
        yield start, end, "S"
    after = subject.last if subject and subject.index < verb.index else -1
    helpers = [c.index for c in verb.children if c.relation in _PREDICATE_WORDS and c.index > after]
    for child in reversed(verb.children):
        own_clause = child.relation == "conj" and child.child("nsubj", "nsubjpass")
        if child.index > verb.index and (own_clause or child.relation in ("punct", "cc")):
            end = child.first
        else:
            break
    yield min([verb.index, *helpers]), max(end, verb.index + 1), "VP"


def _noun_phrase(noun: Token) -> Iterator[Constituent]:
    ends = {noun.last + 1}
    later = [child for child in noun.children if child.index > noun.index]
    for relations in (("cc", "conj"), _AFTER_NOUN):
        if first := next((child for child in later if child.relation in relations), None):
            words = [c.last for c in later if c.index < first.index and c.pos != "PUNCT"]
            ends.add(max([noun.index, *words]) + 1)
    return ((noun.first, end, "NP") for end in sorted(ends, reverse=True))
