"""Cutting a piece into stretches of a few sentences, which the parser reads side by side."""

from collections.abc import Iterator

from corefsieve.syntax.pieces import Piece, ends_sentence

_ENOUGH, LONGEST = 32, 160
_PAUSES = frozenset((".", "!", "?", ";", ":", "--", "—"))


def stretches(piece: Piece) -> Iterator[tuple[int, int]]:
    """Yield ranges of words. One ends inside a sentence only if that is very long."""
    words, start = piece.words, 0
    while len(words) - start > _ENOUGH:
        places = range(start + _ENOUGH, min(start + LONGEST, len(words)))
        ends = (at for at in places if piece.spaces[at - 1] and ends_sentence(words, at, words[at]))
        end = None if piece.one_sentence else next(ends, None)
        if end is None:
            if len(words) - start <= LONGEST:
                break
            pauses = [at for at in places if words[at - 1] in _PAUSES]
            end = (pauses or [at for at in places if words[at - 1] == ","] or places)[-1]
        yield start, end
        start = end
    yield start, len(words)
