"""A scheme's lexicon as a table that a spreadsheet can hold."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from corefsieve.errors import InputError, unknown
from corefsieve.files import read_text

_ATTRIBUTES = ("gender", "number", "animacy", "type")
_COLUMNS = ("phrase", *_ATTRIBUTES, "aliases", "is_a", "pronouns", "note")
_HEADER = re.compile(r'(?:^|[\t,;])[ "]*phrase[ "]*(?:[\t,;]|$)', re.IGNORECASE)


def read_word_list(path: Path) -> dict[str, Any]:
    """Return the `lexicon` table that a TSV or CSV file stands for. Lists in cells use `|`."""
    lines = io.StringIO(read_text(path), newline=None).readlines()
    top = next((n for n, line in enumerate(lines) if _HEADER.search(line.rstrip())), None)
    if top is None:
        raise InputError("no header row with a column 'phrase'", path)
    rows = csv.reader(lines[top:], delimiter=max("\t,;", key=lines[top].count), strict=True)
    lexicon: dict[str, Any] = {"entries": {}, "aliases": [], "is_a": [], "pronouns": []}
    try:
        header = [re.sub("[ -]", "_", cell.strip().lower()) for cell in next(rows)]
        for name in filter(None, header):
            if name not in _COLUMNS:
                raise InputError(str(unknown("column", name, _COLUMNS)), path, top + 1)
            if header.count(name) > 1:
                raise InputError(f"the column '{name}' comes twice", path, top + 1)
        for row in rows:
            cells = {name: cell.strip() for name, cell in zip(header, row, strict=False)}
            if any(map(str.strip, row[len(header) :])):
                raise InputError("more cells than the header has", path, top + rows.line_num)
            if any(cells.values()):
                _add(cells, lexicon)
    except (csv.Error, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(str(error), path, top + rows.line_num) from None
    return lexicon


def _add(cells: dict[str, str], lexicon: dict[str, Any]) -> None:
    def items(column: str) -> list[str]:
        return [item.strip() for item in cells.get(column, "").split("|") if item.strip()]

    phrase = cells.get("phrase")
    if not phrase:
        raise ValueError("this row has no phrase")
    if attributes := {name: cells[name].lower() for name in _ATTRIBUTES if cells.get(name)}:
        lexicon["entries"].setdefault(phrase, {}).update(attributes)
    if aliases := items("aliases"):
        lexicon["aliases"].append([phrase, *aliases])
    lexicon["is_a"] += [[phrase, kind] for kind in items("is_a")]
    if forms := items("pronouns"):
        if len(forms) != 4:
            raise ValueError("'pronouns' takes the four other forms, like em|eir|eirs|emself")
        lexicon["pronouns"].append([phrase, *forms])
