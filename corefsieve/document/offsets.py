"""From a caller's character ranges to tokens and mentions."""

from bisect import bisect_left, bisect_right

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError

Range = tuple[int, int]


def character_range(document: Document, start: int, end: int) -> Range:
    """Return the characters of the tokens from `start` up to `end`."""
    offsets = document.tokens[start].offsets
    return offsets[2 * start], offsets[2 * end - 1]


def token_range(document: Document, start: int, end: int) -> Range:
    """Return the tokens that a range of characters touches."""
    first = bisect_right(document.tokens, start, key=lambda token: token.end)
    stop = bisect_left(document.tokens, end, key=lambda token: token.start)
    if not 0 <= start < end <= len(document.text) or first >= stop:
        raise InputError(f"the range {start}-{end} holds no word of the text")
    return first, stop


def best_overlap(mentions: list[Mention], start: int, end: int) -> Mention | None:
    """Of mentions sorted by head, return the one that stands for this range of tokens.

    Its head lies in the range, and it shares the largest part of its words with the range.
    """
    low = bisect_left(mentions, start, key=lambda mention: mention.anchor.index)
    high = bisect_left(mentions, end, key=lambda mention: mention.anchor.index)

    inside = mentions[low:high]
    return max(inside, key=lambda m: overlap((m.start, m.end), (start, end)), default=None)


def overlap(one: Range, other: Range) -> float:
    """Divide what is in both ranges by what is in either. It is not positive if they are apart."""
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return shared / (max(one[1], other[1]) - min(one[0], other[0]))
