"""Naming a wrong key or value of a scheme, with the nearest right one."""

import logging
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.errors import SettingError, unknown
from corefsieve.schemes.factors import catalogues, is_known
from corefsieve.schemes.settings import Scheme

_SLIP = 0.9  # a name that is this like a factor's is that name, mistyped
# Keys that only files have.
_FILE_KEYS = {"Scheme": ["extends"], "LexiconSettings": ["files"]}


def checked(table: dict[str, Any], own: dict[str, Any], source: str) -> Scheme:
    """Return the scheme that a table describes, of which `own` is the part not inherited."""
    try:
        scheme = Scheme.model_validate(table)
        _check_types(scheme)
        if not source.startswith(str(Path(__file__).parent)):
            _carry_over_factors(own, scheme, source)
    except ValidationError as error:
        raise SettingError(f"{source}: {_describe(error.errors()[0])}") from None
    except SettingError as error:
        raise SettingError(f"{source}: {error}") from None
    return scheme


def _describe(fault: Mapping[str, Any]) -> str:
    place = [part for part in fault["loc"] if isinstance(part, str)]
    if fault["type"] == "extra_forbidden":
        where = f"key in [{'.'.join(place[:-1])}]" if place[1:] else "key"
        return str(unknown(where, place[-1], _keys_at(place[:-1])))
    if fault["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", fault["ctx"]["expected"])
        return str(unknown(f"value of {'.'.join(place)}", str(fault["input"]), choices))
    if fault["type"] == "tuple_type" and isinstance(fault["loc"][-1], int):
        return f'{".".join(place)} is a list of lists, as in [["IBM", "Big Blue"]]'
    if fault["type"] == "string_pattern_mismatch":
        return f"{'.'.join(place)} has a blank where a word should be"
    cause = fault["msg"].removeprefix("Input ").replace("valid tuple", "list")
    return f"{'.'.join(place)} {cause[0].lower()}{cause[1:]}, not {str(fault['input'])[:60]!r}"


def _keys_at(place: list[str]) -> list[str]:
    table: Any = Scheme
    for key in place:
        is_model = isinstance(table, type) and issubclass(table, BaseModel)
        table = table.model_fields[key].annotation if is_model else get_args(table)[1]
    return [*table.model_fields, *_FILE_KEYS.get(table.__name__, ())]


def _own_types(scheme: Scheme) -> set[str]:
    listed = {entry.type for entry in scheme.lexicon.entries.values() if entry.type}
    return {*scheme.entity_labels.values(), *listed}


def _check_types(scheme: Scheme) -> None:
    known = {*ENTITY_TYPES, "unknown", *_own_types(scheme)}
    for name in scheme.mentions.types:
        if name not in known:
            raise unknown("entity type", name, known)


def _carry_over_factors(own: dict[str, Any], scheme: Scheme, source: str) -> None:
    """The migration of older schemes: factors come and go, and one that has gone keeps its weight.

    What we write states its version, and may name anything. Elsewhere a near miss is refused.
    """
    types, gone = (*_own_types(scheme), *map(str.lower, scheme.entity_labels)), []
    for table, factors in own.get("weights", {}).items():
        for name in factors:
            if not is_known(table, name) and not name.endswith(types):
                names = [each for each in catalogues()[table].entries if "*" not in each]
                if "version" not in own and get_close_matches(name.lower(), names, 1, _SLIP):
                    raise unknown(f"factor in [weights.{table}]", name, names)
                gone.append(f"{table}.{name}")
    if gone:
        listed = ", ".join(gone[:5]) + (f" and {len(gone) - 5} more" if gone[5:] else "")
        logging.getLogger("corefsieve").warning(f"{source}: unknown or retired factors: {listed}")
