"""Writing a scheme as commented TOML: whole, or only where it differs from another."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from corefsieve.files import read_text
from corefsieve.schemes.loading import DEFAULT, PRESETS, Table
from corefsieve.schemes.settings import VERSION, Scheme


def full_text(scheme: Scheme) -> str:
    """Return every setting, with the comments that the default preset gives it."""
    document = tomlkit.parse(read_text(PRESETS / f"{DEFAULT}.toml"))
    _fill(document, _plain(scheme) | {"version": VERSION})
    return tomlkit.dumps(document)


def _plain(scheme: Scheme) -> Table:
    table = scheme.model_dump(mode="json", exclude_none=True, exclude={"name"})
    for weights in table["weights"].values():
        weights.update((name, round(w)) for name, w in weights.items() if w == round(w))
    return table


def _fill(document: Any, values: Table) -> None:
    for key, value in values.items():
        if isinstance(value, dict) and key in document:
            _fill(document[key], value)
        elif document.get(key) != value:
            document[key] = value


def differences(scheme: Scheme, base: Scheme) -> Table:
    """Return the table that, laid over `base`, gives the scheme."""
    table, inherited = _plain(scheme), _plain(base)
    for key, items in inherited["lexicon"].items():
        if isinstance(items, list):
            table["lexicon"][key] = [item for item in table["lexicon"][key] if item not in items]
            inherited["lexicon"][key] = []
    return _unlike(table, inherited)


def _unlike(table: Table, base: Table) -> Table:
    found = {}
    for key, value in table.items():
        if isinstance(value, dict):
            if value := _unlike(value, base.get(key, {})):
                found[key] = value
        elif value != base.get(key):
            found[key] = value
    return found


def commented(table: Table, notes: Mapping[tuple[str, ...], str]) -> str:
    """Write a table, with the note for each path of keys as a comment above it."""
    lines: list[str] = []

    def comment(path: tuple[str, ...]) -> None:
        for line in notes.get(path, "").splitlines():
            lines.append(f"# {''.join(filter(str.isprintable, line))}")

    def write(path: tuple[str, ...], values: Table) -> None:
        plain = {key: value for key, value in values.items() if not isinstance(value, dict)}
        if plain and path:
            lines.append("")
            comment(path)
            lines.append(f"[{'.'.join(tomlkit.key(key).as_string() for key in path)}]")
        for key, value in plain.items():
            comment((*path, key))
            item: Any = tomlkit.item(value)
            if isinstance(value, list) and len(item.as_string()) > 80:
                item.multiline(True)
            lines.append(f"{tomlkit.key(key).as_string()} = {item.as_string()}")
        for key, value in values.items():
            if key not in plain:
                write((*path, key), value)

    comment(())
    write((), table)
    return "\n".join(lines) + "\n"
