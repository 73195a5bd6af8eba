"""Words as an encoder's word pieces, and a document as windows that the encoder can hold."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefsieve.document.parsed import Document

Indexes = NDArray[np.int64]
_LONGEST_WORD = 40  # characters
_MOST_IN_WORD = 24  # pieces
_ATTACHED = re.compile(r"[.,;:!?)\]%]+|'(?:s|d|m|ll|re|ve)|n't", re.IGNORECASE)


class Window(NamedTuple):
    """The tokens from `start` up to `end`. Token n has the pieces from `edges[n]` to the next."""

    start: int
    end: int
    ids: Indexes
    edges: Indexes

    def shares(self) -> NDArray[np.float32]:
        """Return a row for each token, with a one for each of its pieces."""
        places = np.arange(len(self.ids))
        inside = (self.edges[:-1, None] <= places) & (places < self.edges[1:, None])
        return inside.astype(np.float32)


class Pieces:
    """Cuts one word at a time, which is all that every release of `tokenizers` has in common."""

    def __init__(self, tokenizer_file: str | bytes) -> None:
        from tokenizers import Tokenizer

        settings = json.loads(tokenizer_file)
        plain = json.dumps(settings | {"padding": None, "truncation": None})
        tokenizer: Any = Tokenizer.from_str(plain)
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        marks = list(self._tokenizer.encode("").ids)
        self._opening, self._closing = marks[:1], marks[1:]
        self.of_word = lru_cache(1 << 15)(self._of_word)

    def _of_word(self, word: str) -> list[int]:
        spaced = word if _ATTACHED.fullmatch(word) else f" {word}"
        # Half a surrogate pair is no text to the tokenizer.
        text = spaced[:_LONGEST_WORD].encode(errors="replace").decode()
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return list(ids[:_MOST_IN_WORD]) or self.of_word("-")

    def windows(
        self, document: Document, most: int, stand_ins: Mapping[int, int] | None = None
    ) -> Iterator[Window]:
        """Group whole sentences into even windows of at most so many pieces.

        `stand_ins` gives some tokens, by their index, one other piece.
        """
        words = [self.of_word(token.text) for token in document.tokens]
        for index, piece in (stand_ins or {}).items():
            words[index] = [piece]
        before = np.array([0, *accumulate(map(len, words))])
        stops = np.array([sentence.end for sentence in document.sentences])
        start, room = 0, most - len(self._opening + self._closing)
        while start < len(words):
            end = int(np.searchsorted(before, before[start] + room, "right")) - 1
            fitting = stops[slice(*np.searchsorted(stops, (start, end), "right"))]
            if end < len(words) and len(fitting):
                left = before[-1] - before[start]
                even = before[start] + left / -(-left // room)
                end = int(fitting[abs(before[fitting] - even).argmin()])
            ids = [piece for word in words[start:end] for piece in word]
            edges = before[start : end + 1] - before[start] + len(self._opening)
            yield Window(start, end, np.array(self._opening + ids + self._closing), edges)
            start = end
