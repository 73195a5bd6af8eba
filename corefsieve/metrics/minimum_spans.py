"""Minimum spans (MINA, Moosavi et al. 2019): a mention without its modifying phrases."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.errors import InputError
from corefsieve.metrics.spans import Reading, indexes, is_punctuation

NOUN_PHRASES = frozenset({"NP", "NML", "QP", "NX"})
FUNCTION_TAGS = frozenset({"DT", "CC", "IN", "TO"})
# The dependents that a treebank keeps in one flat phrase with their head.
FLAT_RELATIONS = frozenset({"det", "amod", "compound", "flat", "nummod", "conj"})


@dataclass(slots=True)
class Node:
    """A phrase or a tagged word, over a range of the document's words."""

    label: str
    start: int = 0
    end: int = 0
    children: list["Node"] = field(default_factory=list)


def parse_tree(tree: str, word_indexes: list[int]) -> Node | None:
    """Read a bracketed tree over these words, or return None if it does not fit them."""
    open_nodes = [Node("")]
    leaves = iter(word_indexes)
    for match in re.finditer(r"\(\s*([^\s()]*)|\)|[^\s()]+", tree):
        node = open_nodes[-1]
        if match[1] is not None:
            open_nodes.append(
                Node(match[1] if match[1][:1] == "-" else re.split("[-=]", match[1])[0])
            )
        elif match[0] == ")":
            if len(open_nodes) == 1:
                return None
            open_nodes.pop()
            if node.children:
                node.start, node.end = node.children[0].start, node.children[-1].end
            if node.end:  # a trace, or a phrase of traces, covers no word
                open_nodes[-1].children.append(node)
        elif node.label != "-NONE-":
            if (index := next(leaves, None)) is None:
                return None
            node.start, node.end = index, index + 1
    return open_nodes[0] if len(open_nodes) == 1 and next(leaves, None) is None else None


class MinimumSpans:
    """Reduces spans on the key's constituency trees or, where it has none, on dependencies."""

    def __init__(self, key: AnnotatedDocument, reading: Reading) -> None:
        if not reading.has_syntax and not any(sentence.tree for sentence in key.sentences):
            raise InputError(f"document '{key.id}' has no trees, which minimum spans need")
        self.reading = reading
        self.starts = [sentence.start for sentence in key.sentences]
        self.trees = [
            parse_tree(s.tree, [i for i in range(s.start, s.end) if not key.words[i].empty])
            for s in key.sentences
        ]

    def __call__(self, span: Span) -> frozenset[int]:
        tree = self.trees[bisect_right(self.starts, span.start) - 1] if self.trees else None
        if tree:
            kept = self._on_tree(tree, span)
        else:
            kept = self._on_dependencies(span) if self.reading.has_syntax else []
        return frozenset(kept or indexes(span))

    def _on_dependencies(self, span: Span) -> list[int]:
        words = self.reading.words
        members: dict[int | None, list[int]] = {}
        for index in indexes(span):
            if words[index].relation.partition(":")[0] in FLAT_RELATIONS:
                members.setdefault(words[index].head, []).append(index)
        kept = [self.reading.head(span)]
        for index in kept:
            kept += members.pop(index, ())
        return kept

    def _on_tree(self, tree: Node, span: Span) -> list[int]:
        parts = _largest_inside(tree, span)
        phrase = parts[0] if len(parts) == 1 and parts[0].children else Node("", children=parts)
        labels = {phrase.label} | {child.label for child in phrase.children}
        entered = NOUN_PHRASES if labels & NOUN_PHRASES or "VP" not in labels else {"VP"}
        kept: list[int] = []
        conjuncts = [phrase]
        while conjuncts:
            level = [conjuncts.pop()]
            while level:
                found = [index for node in level for index in self._content_groups(node)]
                kept += found
                below: list[Node] = []
                for node in level:
                    phrases = [c for c in node.children if c.children and c.label in entered]
                    if any(child.label == "CC" for child in node.children):
                        conjuncts += phrases
                    elif not found:
                        below += phrases
                level = below
        return kept

    def _content_groups(self, node: Node) -> list[int]:
        """The words of each run directly under the node that has more than function words."""
        runs = (list(run) for deep, run in groupby(node.children, _is_phrase) if not deep)
        return [leaf.start for run in runs if any(map(self._is_content, run)) for leaf in run]

    def _is_content(self, leaf: Node) -> bool:
        return leaf.label not in FUNCTION_TAGS and not is_punctuation(
            self.reading.words[leaf.start]
        )


def _is_phrase(node: Node) -> bool:
    return bool(node.children)


def _largest_inside(tree: Node, span: Span) -> list[Node]:
    parts = []
    waiting = tree.children[::-1]
    while waiting:
        node = waiting.pop()
        if any(start <= node.start and node.end <= end for start, end in span.pieces):
            parts.append(node)
        elif node.start < span.end and span.start < node.end:
            waiting += reversed(node.children)
    return parts
