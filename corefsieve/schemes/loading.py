"""Reading a scheme from a preset or a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from corefsieve.errors import unknown
from corefsieve.files import read_text
from corefsieve.schemes.settings import Scheme

PRESETS = Path(__file__).parent / "presets"


def load_scheme(source: str | Path | Scheme) -> Scheme:
    """Return the preset of this name, or the scheme in this file."""
    if isinstance(source, Scheme):
        return source
    return Scheme.model_validate(_read(str(source)))


def _read(source: str) -> dict[str, Any]:
    presets = {path.stem: path for path in PRESETS.glob("*.toml")}
    path = presets.get(source, Path(source))
    if not path.is_file():
        raise unknown("scheme", source, presets)
    table = {"name": path.stem, **tomllib.loads(read_text(path))}
    return _overlay(_read(table.pop("extends")), table) if "extends" in table else table


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both_tables else value
    return merged
