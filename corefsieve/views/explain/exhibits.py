"""The tables and trees of an explanation, before they are drawn in any medium."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

Position = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: list[list[str]]
    is_model: bool = False  # it is the same for every mention


@dataclass(frozen=True, slots=True)
class Branch:
    """A node of a drawn tree. A word is a node without children."""

    label: str
    depth: int
    parent: int  # its place in the list of branches; -1 at the root
    is_word: bool
    mark: str


@dataclass(frozen=True, slots=True)
class Tree:
    """A tree as a list of nodes, parents first, so that nothing recurses on its depth."""

    title: str
    branches: list[Branch] = field(default_factory=list)

    @classmethod
    def of(
        cls, title: str, nested: list[Any], words: dict[int, str], marks: dict[Position, str]
    ) -> "Tree":
        """Make one from `[label, child, ...]` lists whose leaves are keys of `words`."""
        tree = cls(title)
        waiting: list[tuple[Any, Position, int]] = [(nested, (), -1)]
        while waiting:
            node, position, parent = waiting.pop()
            is_word = not isinstance(node, list)
            label = words[node] if is_word else node[0]
            if not is_word:
                below = [(c, (*position, n), len(tree.branches)) for n, c in enumerate(node[1:])]
                waiting += reversed(below)
            tree.branches.append(
                Branch(label, len(position), parent, is_word, marks.get(position, ""))
            )
        return tree

    def nesting(self) -> Iterator[tuple[Branch, int]]:
        """Yield each node with the number of brackets that close after it."""
        following = [*(branch.depth for branch in self.branches[1:]), 0]
        for branch, depth in zip(self.branches, following, strict=True):
            yield branch, branch.depth - depth + 1


Exhibit = Table | Tree


def without_repeated_models(exhibits: Iterable[Exhibit]) -> Iterator[Exhibit]:
    shown = []
    for exhibit in exhibits:
        if exhibit not in shown:
            yield exhibit
            shown += [exhibit] * (isinstance(exhibit, Table) and exhibit.is_model)
