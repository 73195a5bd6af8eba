"""The two kinds of file under `data/`: built tables and written lists. Each loads on first use."""

import gzip
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from sys import intern

DATA = Path(__file__).with_name("data")
HEADER = b"corefsieve lexicon 1\n"
CACHE_SIZE = 4096
"""How many answers each look-up remembers."""
NAME_CACHE_SIZE = 512
"""The same for look-ups of names, which seldom come back once their text is over."""
_NOTHING: frozenset[str] = frozenset()  # each empty set would take 216 bytes
_BLOCK = 1024  # bytes


@cache
def _blocks(table: str) -> tuple[bytes, list[int], list[bytes]]:
    """Return a table's rows, the line break before each block of them, and its first key."""
    rows = gzip.decompress((DATA / f"{table}.tsv.gz").read_bytes())
    if not rows.startswith(HEADER):
        raise ValueError(f"the lexicon table {table!r} has another format; reinstall corefsieve")
    edges = [len(HEADER) - 1]
    while (edge := rows.find(b"\n", edges[-1] + _BLOCK, -1)) > 0:
        edges.append(edge)
    return rows, [*edges, len(rows)], [rows[at + 1 : rows.find(b"\t", at)] for at in edges]


def lookup(table: str, key: str) -> list[str] | None:
    """Return the fields of a key's row.

    Rows are sorted by key and searched where they lie, so loading a table parses next to nothing.
    """
    rows, edges, firsts = _blocks(table)
    wanted = key.encode("utf-8", "surrogatepass")
    if not (block := bisect_right(firsts, wanted)) or "\t" in key:
        return None
    if (at := rows.find(b"\n%b\t" % wanted, edges[block - 1], edges[block])) < 0:
        return None
    start = at + len(wanted) + 2
    return rows[start : rows.index(b"\n", start)].decode().split("\t")


def lookup_set(table: str, key: str, field: int = 0) -> frozenset[str]:
    """Return the phrases in one field of a key's row; none if there is no such row."""
    row = lookup(table, key)
    return frozenset(_phrases(row[field])) if row and row[field] else _NOTHING


def _phrases(text: str) -> Iterable[str]:
    words = text.split()
    return map(intern, [word.replace("_", " ") for word in words] if "_" in text else words)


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
