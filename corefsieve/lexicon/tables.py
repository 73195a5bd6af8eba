"""The two kinds of file under `data/`: built tables and written lists. Each loads on first use."""

import gzip
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from sys import intern

DATA = Path(__file__).with_name("data")
HEADER = b"corefsieve lexicon 1\n"
CACHE_SIZE = 4096
"""How many answers each look-up remembers."""


@cache
def _rows(table: str) -> bytes:
    rows = gzip.decompress((DATA / f"{table}.tsv.gz").read_bytes())
    if not rows.startswith(HEADER):
        raise ValueError(f"the lexicon table {table!r} has another format; reinstall corefsieve")
    return rows


def lookup(table: str, key: str) -> list[str] | None:
    """Return the fields of a key's row.

    Rows are sorted by key and bisected where they lie, so loading a table parses nothing.
    """
    rows = _rows(table)
    wanted = key.encode("utf-8", "surrogatepass")
    low, high = len(HEADER), len(rows)
    while low < high:
        start = rows.rfind(b"\n", 0, (low + high) // 2) + 1
        end = rows.index(b"\n", start)
        found, _, fields = rows[start:end].partition(b"\t")
        if found == wanted:
            return fields.decode().split("\t")
        if found < wanted:
            low = end + 1
        else:
            high = start
    return None


def lookup_set(table: str, key: str, field: int = 0) -> frozenset[str]:
    """Return the phrases in one field of a key's row; none if there is no such row."""
    row = lookup(table, key)
    return frozenset(_phrases(row[field])) if row else frozenset()


def _phrases(text: str) -> Iterable[str]:
    return (intern(word.replace("_", " ")) for word in text.split())


@cache
def groups(name: str) -> dict[str, frozenset[str]]:
    """Read a list of `label: word word two_words` lines. An indented line continues the last."""
    words: dict[str, set[str]] = {}
    label = ""
    for line in (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        if not line.startswith(" "):
            label, _, line = line.partition(":")
        words.setdefault(label.replace("_", " "), set()).update(_phrases(line))
    return {label: frozenset(members) for label, members in words.items()}


@cache
def labels(name: str) -> dict[str, str]:
    """Map each word of a list to the label that it stands under."""
    return {word: label for label, members in groups(name).items() for word in members}
