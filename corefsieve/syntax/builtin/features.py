"""What the network knows of a word. Its tables hold hashes of words, and no words."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy
from numpy.typing import NDArray

SPELLING_ROWS = 8192
_LONGEST = 30
_REPEATS = re.compile(r"(.)\1{2,}")


def key_of(word: str) -> int:
    return crc32(word.encode(errors="replace"))


@lru_cache(1 << 10)
def _kind(letter: str) -> str:
    return (
        "X"
        if letter.isupper()
        else "x"
        if letter.isalpha()
        else "d"
        if letter.isdigit()
        else letter
    )


@lru_cache(1 << 10)
def _shortened(shape: str) -> str:
    return _REPEATS.sub(r"\1\1", shape)


@lru_cache(1 << 13)
def _keys(word: str) -> bytes:
    lower = word.lower()
    shape = _shortened("".join(map(_kind, word[:_LONGEST])))
    spelling = f"={shape}", f"<{lower[:2]}", f"{lower[-2:]}>", f"{lower[-3:]}>>"
    return array("I", map(key_of, (word, lower, *spelling))).tobytes()


def rows_of(
    words: Sequence[str], known: NDArray[numpy.uint32], common: NDArray[numpy.uint32]
) -> NDArray[numpy.int64]:
    """Return each word's row among the known words, among the common ones, and four of spelling.

    `known` and `common` are sorted keys. Row 0 is that of every other word.
    """
    keys = numpy.frombuffer(b"".join(map(_keys, words)), numpy.uint32).reshape(len(words), -1)
    exact, lower = _found(keys[:, 0], known), _found(keys[:, 1], known)
    columns = numpy.where(exact, exact, lower), _found(keys[:, 1], common)
    return numpy.column_stack((*columns, keys[:, 2:] % SPELLING_ROWS))


def _found(keys: NDArray[numpy.uint32], table: NDArray[numpy.uint32]) -> NDArray[numpy.int64]:
    after = table.searchsorted(keys, side="right")
    return numpy.where(table[after - 1] == keys, after, 0)
