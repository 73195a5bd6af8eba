"""Writing a scheme as commented TOML: whole, or only where it differs from another."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from corefsieve.files import read_text
from corefsieve.schemes.factors import gloss
from corefsieve.schemes.loading import DEFAULT, PRESETS, Table
from corefsieve.schemes.settings import VERSION, Scheme


def full_text(scheme: Scheme) -> str:
    """Return every setting, with the comments that the default preset gives it."""
    document = tomlkit.parse(read_text(PRESETS / f"{DEFAULT}.toml"))
    _fill(document, _plain(scheme) | {"version": VERSION})
    _gloss_weights(document["weights"])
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


def _gloss_weights(tables: Any) -> None:
    for name, table in tables.items():
        for factor, weight in table.items():
            if text := gloss(name, factor):
                weight.comment(text)


def differences(scheme: Scheme, base: Scheme) -> Table:
    """Return the table that, laid over `base`, gives the scheme."""
    table, inherited = _plain(scheme), _plain(base)
    mine, theirs = table["lexicon"], inherited["lexicon"]
    for lists, old in ((mine, theirs), (mine["words"], theirs["words"])):
        for key, items in old.items():
            if isinstance(items, list):
                lists[key] = [item for item in lists.get(key, ()) if item not in items]
                old[key] = []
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


def commented(
    table: Table, notes: Mapping[tuple[str, ...], str], base: Scheme | None = None
) -> str:
    """Write a table, with each path of keys' note above it, and its value in `base` beside it."""
    lines: list[str] = []

    def comment(path: tuple[str, ...]) -> None:
        for line in notes.get(path, "").splitlines():
            lines.append(f"# {''.join(filter(str.isprintable, line))}")

    def write(path: tuple[str, ...], values: Table, old: Table) -> None:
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
            is_weight = len(path) == 2 and path[0] == "weights"
            before = old.get(key, 0 if is_weight and base else None)
            was = "" if before is None else f"was {tomlkit.item(before).as_string()}"
            meaning = ". ".join(filter(None, (was, gloss(path[1], key) if is_weight else "")))
            line = f"{tomlkit.key(key).as_string()} = {item.as_string()}"
            lines.append(f"{line} # {meaning}" if meaning else line)
        for key, value in values.items():
            if key not in plain:
                write((*path, key), value, old.get(key, {}))

    comment(())
    write((), table, _plain(base) | {"lexicon": {}, "version": None} if base else {})
    return "\n".join(lines) + "\n"
