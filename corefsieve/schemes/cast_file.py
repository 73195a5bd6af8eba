"""A cast as a user writes it: a character a line, with their names and perhaps a gender."""

import re
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.files import read_lines
from corefsieve.schemes.settings import CastMember, Scheme

_GENDERS = {
    "male": "male",
    "m": "male",
    "he": "male",
    "female": "female",
    "f": "female",
    "she": "female",
}
_COLUMNS = frozenset("name names alias aliases gender character entity unknown".split())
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
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip().strip('"').strip() for cell in _BREAK.split(line.partition("#")[0])]
        names = [cell for cell in cells if cell and cell.lower() not in (*_GENDERS, *_COLUMNS)]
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
