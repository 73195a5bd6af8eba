"""Finding where a chunker's pieces lie in the text that it cut."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from corefsieve.document.offsets import Range
from corefsieve.errors import InputError


def locate(text: str, pieces: Iterable[Range | str]) -> Iterator[Range]:
    """Yield the range of each piece, whether it is given as a range or as its text."""
    if isinstance(pieces, str):
        raise InputError("expected a list of chunks, not one text")
    finder = _Finder(text)
    for piece in pieces:
        if isinstance(piece, str):
            if (place := finder.find(piece)) is None:
                raise InputError(f"the chunk that starts {piece[:40]!r} is not part of the text")
            yield place
            continue
        if isinstance(piece, int) or len(piece) != 2:
            raise InputError(f"a chunk is a text or a (start, end) pair, not {piece!r}")
        start, end = piece
        if not 0 <= start <= end <= len(text):
            raise InputError(f"the range {start}-{end} is not within the text's 0-{len(text)}")
        yield start, end


def places_of(text: str, pieces: Iterable[str]) -> Iterator[Range | None]:
    """Yield the range of each piece, or None for one that is not part of the text."""
    return map(_Finder(text).find, pieces)


class _Finder:
    """Searches without regard to white space, which chunkers trim and rejoin."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._previous = (-1, 0)

    @cached_property
    def _index(self) -> tuple[str, list[int], list[int]]:
        """The text without white space, and where each word starts in it and in the text."""
        words = self._text.split()
        starts = [word.start() for word in re.finditer(r"\S+", self._text)]
        return "".join(words), [0, *accumulate(map(len, words))], starts

    def find(self, piece: str) -> Range | None:
        wanted = "".join(piece.split())
        if not wanted:
            return 0, 0
        squeezed = self._index[0]
        start, end = self._previous
        # A piece follows the one before it, or overlaps it, or belongs to a new round of cuts.
        at = end if squeezed.startswith(wanted, end) else -1
        if at < 0:
            at = squeezed.find(wanted, max(start + 1, end - len(wanted) + 1))
        if at < 0:
            at = squeezed.find(wanted)
        if at < 0:
            return None
        self._previous = at, at + len(wanted)
        return self._original(at), self._original(at + len(wanted) - 1) + 1

    def _original(self, offset: int) -> int:
        _, squeezed_starts, starts = self._index
        word = bisect_right(squeezed_starts, offset) - 1
        return starts[word] + offset - squeezed_starts[word]
