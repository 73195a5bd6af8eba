"""A cast as a user writes it: a character a line, with their names and perhaps a gender."""

import re
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.files import read_lines
from corefsieve.schemes.settings import CastMember, Scheme

_GENDERS = dict.fromkeys(("male", "m", "he"), "male")
_GENDERS |= dict.fromkeys(("female", "f", "she"), "female")
_COLUMN = re.compile(
    r"(?:(?:full|other)[ _-])?(?:(?:nick)?names?|alias(?:es)?|gender|character|entity)[ _-]?\d*",
    re.IGNORECASE,
)
_MOST_TITLES = 5  # rows above a header
# The comma of "Acme, Inc." is part of the name.
_BREAK = re.compile(r"[;|\t]|,(?! (?:inc|ltd|llc|corp|jr|sr)\b(?!\.? \w))", re.IGNORECASE)


def with_cast(scheme: Scheme, path: str | Path) -> Scheme:
    """Return the scheme with the cast in this file added to its own."""
    lexicon = scheme.lexicon.model_copy(update={"cast": (*scheme.lexicon.cast, *read_cast(path))})
    return scheme.model_copy(update={"lexicon": lexicon})


def read_cast(path: str | Path) -> list[CastMember]:
    """Read lines such as `Elizabeth Bennet, Lizzy, Eliza, female`. A `#` opens a comment."""
    members: list[CastMember] = []
    lines: dict[str, int] = {}
    for number, cells in _rows(path):
        names = [cell for cell in cells if cell.lower() not in (*_GENDERS, "unknown")]
        for name in names:
            if (first := lines.setdefault(name.lower(), number)) != number:
                raise InputError(
                    f"'{name}' is also a name of the character on line {first}", path, number
                )
        if names:
            gender = next(
                (_GENDERS[cell.lower()] for cell in cells if cell.lower() in _GENDERS), None
            )
            members.append(CastMember.model_validate({"names": names, "gender": gender}))
    return members


def _rows(path: str | Path) -> list[tuple[int, list[str]]]:
    """Return each line's cells, less any header and the titles above it."""
    rows: list[tuple[int, list[str]]] = []
    may_be_titles = True
    for number, line in enumerate(read_lines(path), 1):
        parts = (cell.strip().strip('"').strip() for cell in _BREAK.split(line.partition("#")[0]))
        if not (cells := [" ".join(part.split()) for part in parts if part]):
            continue
        if not _COLUMN.fullmatch(cells[0]):
            rows.append((number, cells))
        elif may_be_titles and len(rows) <= _MOST_TITLES:
            rows, may_be_titles = [], False
    return rows
