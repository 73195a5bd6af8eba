"""Rows of a table whose columns have known names."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.files import read_text

SEPARATORS = "\t,;|"
TITLE_LINES = 20  # how far down the header may stand
TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def column_name(cell: str) -> str:
    """A header cell without its letter case, quotes and punctuation."""
    return "".join(filter(str.isalnum, cell.lower()))


@dataclass(frozen=True, slots=True)
class Row:
    """One row's cells by column name, and where it stands."""

    cells: dict[str, str]
    path: Path
    line: int

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path, self.line)

    def __getitem__(self, column: str) -> str:
        try:
            return self.cells[column_name(column)]
        except KeyError:
            raise self.error(f"the row ends before its '{column}' column") from None

    def number(self, column: str) -> int:
        try:
            number = float(self[column])  # spreadsheets write 256.0 and 2.56E+02
        except ValueError:
            number = math.nan
        if not number.is_integer():
            raise self.error(f"{column} is '{self[column]}', not a whole number")
        return int(number)

    def truth(self, column: str) -> bool:
        try:
            return TRUTH[self[column].strip().lower()]
        except KeyError:
            raise self.error(f"{column} is '{self[column]}', not TRUE or FALSE") from None


def cells_of(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that holds something, with the number of its first line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"not a readable table: {error}", path, line) from None


def read_rows(path: Path, columns: Sequence[str]) -> Iterator[Row]:
    """Yield the rows under the header that names all of the columns."""
    text = read_text(path)
    wanted = set(map(column_name, columns))
    for separator in SEPARATORS:
        rows = cells_of(text, separator, path)
        for _, cells in islice(rows, TITLE_LINES):
            header = [column_name(cell) for cell in cells]
            if wanted <= set(header):
                for line, row in rows:
                    if [column_name(cell) for cell in row] != header:  # files joined end to end
                        yield Row(dict(zip(header, row, strict=False)), path, line)
                return
    raise InputError(f"no header row with the columns {', '.join(columns)}", path)
