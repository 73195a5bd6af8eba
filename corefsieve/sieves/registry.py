"""Sieves and named chains of sieves, by name."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec

from corefsieve.errors import SettingError, unknown
from corefsieve.sieves.base import Sieve

# Each module has SIEVES, and may have CHAINS. They are imported only until a name is found.
_MODULES = (
    "speaker", "constructs", "strings", "names", "heads", "descriptions", "abstract",
    "pronouns.certain", "pronouns.salience", "pronouns.hobbs_pass", "relations", "events",
    "published",
)  # fmt: skip


def _built_in() -> Iterator[tuple[str, Sieve | tuple[str | Sieve, ...]]]:
    for name in _MODULES:
        if find_spec(f"corefsieve.sieves.{name}"):
            module = import_module(f"corefsieve.sieves.{name}")
            yield from getattr(module, "CHAINS", {}).items()
            yield from ((sieve.name, sieve) for sieve in module.SIEVES)


def known_names() -> list[str]:
    """Return the names of all sieves and chains, plug-ins included."""
    plugins = entry_points(group="corefsieve.sieves").names
    return sorted({name for name, _ in _built_in()} | plugins)


def find_sieves(wanted: Iterable[str | Sieve]) -> list[Sieve]:
    """Turn names of sieves and chains into sieves, in order."""
    sieves = []
    for item in wanted:
        found = _named(item.strip().lower()) if isinstance(item, str) else item
        if isinstance(found, tuple):
            sieves += find_sieves(found)
        elif isinstance(found, Sieve):
            sieves.append(found)
        else:
            raise SettingError(f"{item!r} is neither a Sieve nor the name of one")
    return sieves


def _named(name: str) -> Sieve | tuple[str | Sieve, ...]:
    for known, found in _built_in():
        if known == name:
            return found
    for plugin in entry_points(group="corefsieve.sieves", name=name):
        loaded = plugin.load()
        sieve: Sieve = loaded() if isinstance(loaded, type) else loaded
        return sieve
    raise unknown("sieve", name, known_names())
