"""Pairs that belong together, closed into groups."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def groups_of(items: Iterable[T], pairs: Iterable[tuple[T, T]]) -> dict[T, list[T]]:
    """Give each item the list of all that the pairs join it to. They share that one list."""
    groups = {item: [item] for item in items}
    for one, other in pairs:
        gone, kept = sorted((groups[one], groups[other]), key=len)
        if gone is not kept:
            kept += gone
            groups.update(dict.fromkeys(gone, kept))
    return groups
