"""Cutting a document into ranges of a bounded size, between sentences where that can be done."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document
from corefsieve.errors import SettingError

SIZE = 1000
_MOST_OVERLAP = 0.9  # of the size; the chunks are then about ten times as long as their text


def check_sizes(size: int, overlap: int) -> None:
    if not isinstance(size, int) or size < 1:
        raise SettingError(f"size is a number of characters, at least 1, not {size!r}")
    most = int(size * _MOST_OVERLAP)
    if not isinstance(overlap, int) or not 0 <= overlap <= most:
        raise SettingError(f"with a size of {size}, overlap is from 0 to {most}, not {overlap!r}")


def without_comments(document: Document) -> str:
    """Return the text with spaces for its front matter and comments, which no index should get."""
    pieces, done = [], 0
    for start, end, kind, _ in document.prose.blocks if document.prose else ():
        if kind == "comment" and end > done:
            pieces += [document.text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join([*pieces, document.text[done:]])


def cut(document: Document, size: int, overlap: int, start: int = 0) -> Iterator[Range]:
    """Yield ranges of at most `size` characters that hold all but white space from `start` on.

    Each repeats at most `overlap` characters of the one before it.
    """
    check_sizes(size, overlap)
    text = without_comments(document)
    stop = len(text.rstrip())
    words = [word.start() for word in re.finditer(r"\S+", text)]
    paragraphs, sentences = _openings(document, words)
    sentences.append(stop)
    done = start = stop - len(text[start:stop].lstrip())
    while done < stop:
        limit = start + size
        if stop <= limit:
            yield start, stop
            return
        # What opens just past the limit will do, if only white space comes before it.
        reach = _first(words, limit, stop) if text[limit].isspace() else limit
        done = (
            _last(paragraphs, max(done, start + size // 2), reach)
            or _last(sentences, done, reach)
            or _last(words, done, reach)
            or limit
        )
        end = start + len(text[start:done].rstrip())
        yield start, end
        earliest = max(end - overlap, start + 1, done + 1 - size)
        # The overlap gives way, so that a sentence which fits in a chunk is not cut.
        if (following := sentences[bisect_right(sentences, done)]) <= done + size:
            earliest = max(earliest, following - size)
        start = _first(sentences, earliest, done) or _first(words, earliest, done) or done


def _openings(document: Document, words: list[int]) -> tuple[list[int], list[int]]:
    """Return where paragraphs start, and where sentences do, each with the markup before it."""
    text, tokens = document.text, document.tokens
    paragraphs, sentences = [], []
    for before, sentence in pairwise(document.sentences):
        gap, first = tokens[before.end - 1].end, tokens[sentence.start].start
        line = max(text.rfind("\n", gap, first), gap)
        sentences.append(_first(words, line, first) or first)
        if sentence.paragraph != before.paragraph:
            paragraphs.append(sentences[-1])
    return paragraphs, sentences


def _last(places: list[int], above: int, most: int) -> int:
    at = bisect_right(places, most)
    return places[at - 1] if at and places[at - 1] > above else 0


def _first(places: list[int], least: int, below: int) -> int:
    at = bisect_left(places, least)
    return places[at] if at < len(places) and places[at] < below else 0
