"""CSV and TSV files, a row at a time."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from corefsieve import files
from corefsieve.errors import InputError
from corefsieve.sources.rows import Row, TableRow

_DELIMITERS = ",;\t|"
_OPENING_LINES = 200  # in which the header is sought
_HEADER_ROWS = 30


class Entry(NamedTuple):
    """A row by its first line. One that cannot be read has a fault in place of its cells."""

    line: int
    row: Row
    text: str | None = None  # none also in a table without rows
    others: dict[str, str] | None = None
    fault: str = ""


class _Split(NamedTuple):
    line: int
    raw: str
    cells: list[str]
    fault: str = ""
    literal: bool = False  # whether its quotation marks are part of the text

    @property
    def width(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def reach(self) -> int:
        """The width with its blank cells counted, such as the one that pandas writes first."""
        return max((n for n, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


def read_table(lines: Iterable[str], field: str, path: str, tabs: bool) -> Iterator[Entry]:
    """Read lines that keep their ends. The entries' rows, joined, are the whole file."""
    csv.field_size_limit(max(csv.field_size_limit(), files.MAX_LINE_BYTES))
    lines = iter(lines)
    opening = list(islice(lines, _OPENING_LINES))
    mark = "\ufeff" if opening and opening[0].startswith("\ufeff") else ""
    opening[:1] = [line.removeprefix(mark) for line in opening[:1]]
    if not "".join(opening).strip():
        yield Entry(1, Row(mark + "".join(opening)))
        return
    delimiter, top, column = _header(opening, field, path, "\t" if tabs else _DELIMITERS)
    rows = _split(chain(opening, lines), delimiter)
    *titles, header = islice(rows, top + 1)
    names = _column_names(header.cells)
    between = [mark, *(title.raw for title in titles), header.raw]
    held = None  # the last entry waits for the empty rows after it
    for row in rows:
        if not row.width and not row.fault:
            between.append(row.raw)
            continue
        if held:
            yield held
        held, between = _entry(row, "".join(between), names, column, delimiter), []
    held = held or Entry(header.line, Row())
    yield held._replace(row=replace(held.row, after=held.row.after + "".join(between)))


def _split(lines: Iterable[str], delimiter: str) -> Iterator[_Split]:
    """After a row with unpaired quotation marks, reading goes on at its second line."""
    again: deque[str] = deque()
    taken: list[str] = []
    rest = iter(lines)

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(rest, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        reader = csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                yield _Split(number, "".join(taken), cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
        # Many programs write TSV without quoting, so a cell may well open with a quotation.
        fault = "" if delimiter == "\t" else 'a quoted cell is not closed, or holds a single "'
        yield _Split(number, taken[0], taken[0].rstrip("\r\n").split(delimiter), fault, True)
        number += 1
        taken.clear()


def _header(opening: list[str], field: str, path: str, delimiters: str) -> tuple[str, int, int]:
    """Return the delimiter, the header's row and the text's column. Titles may stand above."""
    tables = {d: list(islice(_split(opening, d), _HEADER_ROWS)) for d in delimiters}
    fits = {
        d: Counter(len(r.cells) for r in rows if r.width and not r.fault)
        for d, rows in tables.items()
    }
    named = [
        (delimiter, top, row)
        for delimiter, rows in tables.items()
        for top, row in enumerate(rows)
        if _key(field) in map(_key, row.cells) and not _is_data(row, rows[:top])
    ]
    if named:
        delimiter, top, row = max(named, key=lambda n: (n[2].reach, fits[n[0]][len(n[2].cells)]))
        exact = [n for n, cell in enumerate(row.cells) if cell == field]
        columns = exact or [n for n, cell in enumerate(row.cells) if _key(cell) == _key(field)]
        if len(columns) > 1:
            raise InputError(f"{len(columns)} columns are called '{field}'", path, row.line)
        return delimiter, top, columns[0]
    header = max(
        ((fits[d][len(row.cells)] * (row.reach > 1), row.reach > 1, -row.line), row.cells)
        for d, rows in tables.items()
        for row in rows
    )[1]
    found = ", ".join(repr(cell.strip()[:40]) for cell in header[:50])
    raise InputError(f"no column '{field}' (found {found}); choose one with --text-field", path)


def _is_data(row: _Split, above: list[_Split]) -> bool:
    """Accepts: "1,text,Ann ran." below ",type,body". Refuses: "id,text" below "Export,May"."""
    has_values = any(re.fullmatch(r"[\d.,-]+|.* .*[.!]", cell.strip()) for cell in row.cells)
    return has_values and any(other.reach == row.reach > 1 for other in above)


def _key(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", name.strip().casefold()))


def _column_names(header: list[str]) -> list[str]:
    """A column without a name of its own is known by its number."""
    names: dict[str, None] = {}
    for number, cell in enumerate(map(str.strip, header), 1):
        name = "id" if cell.lower() == "id" else cell
        names[name if name and name not in names else f"{name} (column {number})".lstrip()] = None
    return list(names)


def _entry(row: _Split, before: str, names: list[str], column: int, delimiter: str) -> Entry:
    fault = row.fault
    if not fault and any(map(str.strip, row.cells[len(names) :])):
        fault = f"{len(row.cells)} cells under {len(names)} names: quote any {delimiter!r}"
    if fault:
        return Entry(row.line, Row(before, row.raw), fault=fault)
    others = {
        name: cell
        for number, (name, cell) in enumerate(zip(names, row.cells, strict=False))
        if number != column and (cell or not name.startswith("(column "))
    }
    if column >= len(row.cells):  # some programs leave out the empty cells at the end
        return Entry(row.line, Row(before + row.raw), "", others)
    end = -1
    for cell in row.cells[: column + 1]:
        start = end + 1
        while not row.literal and row.raw.startswith(" ", start):
            start += 1
        quoted = not row.literal and row.raw.startswith('"', start)
        end = start + len(cell) + quoted * (2 + cell.count('"'))
    place = TableRow(before + row.raw[:start], row.raw[start:end], row.raw[end:], delimiter, quoted)
    return Entry(row.line, place, row.cells[column], others)
