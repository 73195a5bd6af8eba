"""Writing mentions as brackets: on words, as CoNLL does, or in the running text."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from corefsieve.document.annotated import Span


class Bracket(NamedTuple):
    start: int
    end: int
    name: str
    details: str = ""


def marks(brackets: Iterable[Bracket]) -> dict[int, list[str]]:
    """Give each word its marks: closings, then openings, longer mentions outermost."""
    openings: dict[int, list[str]] = defaultdict(list)
    closings: dict[int, list[str]] = defaultdict(list)
    singles: dict[int, list[str]] = defaultdict(list)
    for start, end, name, details in sorted(brackets, key=lambda b: (b.start, -b.end)):
        if end - start == 1:
            singles[start].append(f"({name}{details})")
        else:
            openings[start].append(f"({name}{details}")
            closings[end - 1].append(f"{name})")
    return {
        word: closings[word][::-1] + openings[word] + singles[word]
        if openings[word]
        else singles[word] + closings[word][::-1]
        for word in {*openings, *closings, *singles}
    }


def bracketed(
    text: str, mentions: Iterable[tuple[int, int, str, str]], escape: Callable[[str], str] = str
) -> str:
    """Put each mention's opening and closing around its characters."""
    # At one place, brackets close before others open, and the longer mention stays outside.
    places = []
    for start, end, opening, closing in mentions:
        places += [(start, 1, -end, opening), (end, 0, -start, closing)]
    parts, done = [], 0
    for place, _, _, mark in sorted(places):
        parts += [escape(text[done:place]), mark]
        done = place
    return "".join(parts) + escape(text[done:])


def crossing(spans: Iterable[Span]) -> set[Span]:
    """Pick mentions to leave out so that brackets around the others nest.

    Of two mentions that overlap with neither inside the other, the later goes. So does one that
    straddles the edge of a gap, and one with gaps inside another with gaps.
    """
    refused = set()
    around: list[Span] = []
    for span in sorted(set(spans), key=lambda span: (span.start, -span.end, span.pieces)):
        while around and around[-1].end <= span.start:
            around.pop()
        if around and not _nests(span, around[-1]):
            refused.add(span)
        else:
            around.append(span)
    return refused


def _nests(inner: Span, outer: Span) -> bool:
    if len(inner.pieces) > 1 and len(outer.pieces) > 1:
        return False
    if any(start <= inner.start and inner.end <= end for start, end in outer.pieces):
        return True
    return inner.end <= outer.end and all(
        end <= inner.start or inner.end <= start for start, end in outer.pieces
    )
