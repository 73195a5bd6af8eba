"""Cutting a piece into stretches of a few sentences, which the parser reads side by side."""

from collections.abc import Iterator
from itertools import pairwise

from corefsieve.syntax.pieces import Piece, ends_sentence

_ENOUGH, LONGEST = 32, 160
_PAUSES = frozenset((".", "!", "?", ";", ":", "--", "—"))


def stretches(piece: Piece) -> Iterator[tuple[int, int]]:
    """Yield ranges of words. One ends inside a sentence only if that is very long."""
    for low, high in pairwise([0, *_label_ends(piece), len(piece.words)]):
        yield from _cut(piece, low, high)


def _label_ends(piece: Piece) -> list[int]:
    """A stop was parted from a lone capital because it ends a sentence: "in Zone B. Cars wait"."""
    words, stops = piece.words, () if piece.one_sentence else piece.places(".", before=2, after=1)
    labels = (at + 1 for at in stops if len(words[at - 1]) == 1 and words[at - 1].isupper())
    return [at for at in labels if piece.spaces[at - 1] and words[at].istitle()]


def _cut(piece: Piece, start: int, stop: int) -> Iterator[tuple[int, int]]:
    words = piece.words
    while stop - start > _ENOUGH:
        places = range(start + _ENOUGH, min(start + LONGEST, stop))
        ends = (at for at in places if piece.spaces[at - 1] and ends_sentence(words, at, words[at]))
        end = None if piece.one_sentence else next(ends, None)
        if end is None:
            if stop - start <= LONGEST:
                break
            pauses = [at for at in places if words[at - 1] in _PAUSES]
            end = (pauses or [at for at in places if words[at - 1] == ","] or places)[-1]
        yield start, end
        start = end
    yield start, stop
