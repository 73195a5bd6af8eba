"""A sentence's tree, with the way up from each node and the mention that it stands for."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.syntax.trees import sentence_tree

_CLAUSES = frozenset(("S", "SINV", "SQ"))
_TREES_KEPT = 64


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A subtree over the tokens from `start` up to `end`."""

    label: str
    parent: "Node | None"
    place: int  # among its parent's children
    depth: int
    start: int = 0
    end: int = 0
    children: "list[Node]" = field(default_factory=list)
    mention: Mention | None = None

    @property
    def category(self) -> str:
        """The label without its function tags: NP for NP-SBJ."""
        return self.label.partition("-")[0]

    @property
    def is_np(self) -> bool:
        # The Penn Treebank gives no NP to a possessive pronoun or a one-word conjunct.
        return self.mention is not None or self.category == "NP"

    @property
    def is_s(self) -> bool:
        return self.category in _CLAUSES

    def upward(self) -> Iterator["Node"]:
        """Yield this node and those above it."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def position(self) -> list[int]:
        """Return the NLTK tree position."""
        return [node.place for node in self.upward()][-2::-1]


def breadth_first(nodes: Iterable[Node]) -> Iterator[Node]:
    """Yield these nodes and all below them, level by level, left to right."""
    queue = deque(nodes)
    while queue:
        yield (node := queue.popleft())
        queue += node.children


class SentenceTree:
    """A tree whose leaves are the tokens from `start` on, tied to their mentions."""

    def __init__(self, tree: Any, start: int, mentions: Iterable[Mention]) -> None:
        self.root = Node(tree.label(), None, 0, 0, start)
        self._above: dict[int, Node] = {}  # the lowest node over each token
        self._read(tree, start)
        self.nodes: dict[Mention, Node] = {}
        self._attach(mentions)

    def _read(self, tree: Any, position: int) -> None:
        stack = [(self.root, enumerate(tree))]
        while stack:
            node, rest = stack[-1]
            place, child = next(rest, (0, None))
            if child is None:
                node.end = position
                stack.pop()
            elif isinstance(child, list):  # a tree is the list of its children
                below = Node(child.label(), node, place, node.depth + 1, position)  # type: ignore[attr-defined]
                node.children.append(below)
                stack.append((below, enumerate(child)))
            else:
                self._above[position] = node
                position += 1

    def _attach(self, mentions: Iterable[Mention]) -> None:
        """Give each mention the free NP over its head whose edges are closest to its own."""
        offers = []
        for mention in mentions:
            word = self._above[mention.head.index]
            self.nodes[mention] = word
            for node in word.upward():
                if node.category == "NP":
                    misfit = abs(node.start - mention.start) + abs(node.end - mention.end)
                    if not misfit or not (mention.family or mention.role == "modifier"):
                        offers.append((misfit, node.depth, mention, node))
                if node.start < mention.start and node.end > mention.end:
                    break
        placed = set()
        for _, _, mention, node in sorted(offers, key=lambda offer: offer[:2]):
            if mention not in placed and node.mention is None:
                placed.add(mention)
                node.mention, self.nodes[mention] = mention, node
        for mention, word in self.nodes.items():
            if word.mention is None and mention.role != "modifier":
                word.mention = mention

    def mentions(self) -> list[Mention]:
        """Return the noun phrases in breadth-first order."""
        return [node.mention for node in breadth_first([self.root]) if node.mention]

    @cached_property
    def plain(self) -> list[Any]:
        """The tree as nested lists, `[label, child, ...]`, with token indexes for leaves."""
        lists: dict[Node, list[Any]] = {self.root: [self.root.label]}
        for index, lowest in self._above.items():
            below: Any = index
            for node in lowest.upward():
                if node in lists:
                    lists[node].append(below)
                    break
                below = lists[node] = [node.label, below]
        return lists[self.root]


def tree_of(sentence: int, discourse: Discourse) -> SentenceTree:
    """Return a sentence's tree, which is built when first asked for."""
    return discourse.table(_recent_trees)(sentence)


def _recent_trees(discourse: Discourse) -> Callable[[int], SentenceTree]:
    document, by_sentence = discourse.document, discourse.by_sentence

    @lru_cache(_TREES_KEPT)
    def build(index: int) -> SentenceTree:
        sentence = document.sentences[index]
        mentions = [m for m in by_sentence[index] if m.form not in {"title", "demonym", "relative"}]
        return SentenceTree(sentence_tree(document, sentence), sentence.start, mentions)

    return build
