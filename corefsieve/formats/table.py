"""The formats, and what each can hold."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from corefsieve.errors import unknown

Warn = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Format:
    """A file format.

    Its module has `parse(lines, path, warn)` if it is `by_lines`, else `read(path, warn)`. A
    writable one also has `render(document, output)`, which returns the document's text.
    """

    name: str
    module: str
    suffix: str
    by_lines: bool = False
    writable: bool = False
    holds: frozenset[str] = frozenset()
    arguments: tuple[str, ...] = ()  # further ones for `parse`

    def load(self) -> ModuleType:
        return import_module(f"corefsieve.formats.{self.module}")


def _written(name: str, module: str, suffix: str, holds: str, by_lines: bool = True) -> Format:
    return Format(name, module, suffix, by_lines, True, frozenset(holds.split()))


FORMATS = {
    entry.name: entry
    for entry in (
        _written("conll", "conll", ".conll", "documents tokens speakers tags trees"),
        _written(
            "conllu",
            "conllu",
            ".conllu",
            "documents tokens speakers tags dependencies types heads features gaps zeros relations "
            "corpus",
        ),
        _written("e2e", "e2e", ".jsonlines", "documents tokens speakers meta"),
        _written(
            "json",
            "native",
            ".json",
            "documents types heads gaps relations corpus links meta quotations",
        ),
        _written("brat", "brat", ".ann", "types gaps relations", by_lines=False),
        _written("webanno", "webanno", ".tsv", "tokens types relations"),
        _written("sacr", "sacr", ".sacr", "types features"),
        _written("muc", "muc", ".sgml", "documents heads features"),
        Format("mmax2", "mmax2", ".mmax"),
        Format("corefannotator", "corefannotator", ".xmi"),
        Format("litbank", "litbank", ".ann"),
        Format("knowtator", "knowtator", ".xml"),
        Format("ecbplus", "ecbplus", ".xml"),
        Format("wec", "wec", ".json", by_lines=True),
        Format("ptb", "ptb", ".ptb", by_lines=True),
    )
}


def format_named(name: str) -> Format:
    """Look a format up by its name, in any letter case."""
    key = name.strip().lower()
    if key.startswith("json:"):
        return Format(name, "mapped", ".json", True, arguments=(name.partition(":")[2],))
    try:
        return FORMATS["e2e" if key == "jsonlines" else key]
    except KeyError:
        raise unknown("format", name, FORMATS) from None
