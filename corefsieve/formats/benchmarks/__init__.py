"""Readers for the pronoun benchmarks, on the files as published."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from corefsieve.errors import InputError, unknown
from corefsieve.formats.benchmarks.bias import read_bug, read_gap, read_winobias, read_winogender
from corefsieve.formats.benchmarks.item import Candidate, Item
from corefsieve.formats.benchmarks.winograd import read_dpr, read_knowref, read_wsc

__all__ = ["READERS", "Candidate", "Item", "read_items"]


class Reader(NamedTuple):
    """How to read one benchmark, and which of a folder's files belong to it."""

    read: Callable[[Path], Iterator[Item | InputError]]  # a yielded error is a row left out
    pattern: str


READERS = {
    "gap": Reader(read_gap, "*.tsv"),
    "winobias": Reader(read_winobias, "*type[12].txt*"),
    "winogender": Reader(read_winogender, "*sentences*.tsv"),
    "bug": Reader(read_bug, "*.csv"),
    "knowref": Reader(read_knowref, "*.json"),
    "wsc": Reader(read_wsc, "*.xml"),
    "dpr": Reader(read_dpr, "*.txt"),
}


def files_in(paths: Iterable[str | Path], pattern: str) -> list[Path]:
    """The named files, and those under the named folders that match the pattern."""
    files: list[Path] = []
    for path in map(Path, paths):
        found = sorted(path.rglob(pattern)) if path.is_dir() else [path]
        if not found:
            raise InputError(f"the folder holds no file named like '{pattern}'", path)
        files += found
    return files


def read_items(
    benchmark: str, *paths: str | Path, warn: Callable[[str], None] | None = None
) -> list[Item]:
    """Read a benchmark from files or folders."""
    if benchmark not in READERS:
        raise unknown("benchmark", benchmark, READERS)
    reader = READERS[benchmark]
    items: list[Item] = []
    for file in files_in(paths, reader.pattern):
        before = len(items)
        for item in reader.read(file):
            if isinstance(item, Item):
                items.append(item)
            elif warn:
                warn(str(item))
        if len(items) == before:
            raise InputError(f"holds no {benchmark} items", file)
    return items
