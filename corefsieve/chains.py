"""Sieves and named chains of sieves, by name."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import entry_points

from corefsieve.errors import SettingError, unknown
from corefsieve.schemes.factors import catalogues
from corefsieve.schemes.settings import Scheme
from corefsieve.sieves.base import Sieve

# Each module has SIEVES, and may have CHAINS. They are imported only until a name is found.
_MODULES = (
    "speaker", "addressee", "definitions", "naming", "constructs", "terms", "strings", "names",
    "people", "heads", "descriptions", "abstract", "pronouns.certain", "pronouns.follow_up",
    "pronouns.salience", "pronouns.hobbs_pass", "pronouns.places", "second_look", "relations",
    "fiction", "events",
)  # fmt: skip


def _built_in() -> Iterator[tuple[str, Sieve | tuple[str | Sieve, ...]]]:
    for name in (*(f"sieves.{name}" for name in _MODULES), "classics"):
        module = import_module(f"corefsieve.{name}")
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


def check_settings(scheme: Scheme, running: Iterable[str]) -> None:
    """Refuse settings under the name of a sieve or a table that does not exist."""
    known = {*running, *catalogues(), *scheme.confidence}
    for name in sorted({*scheme.sieve, *scheme.weights} - known):
        if name not in known_names() and not name.startswith("link-"):
            raise unknown("sieve or table in the scheme", name, {*known, *known_names()})


def _named(name: str) -> Sieve | tuple[str | Sieve, ...]:
    for known, found in _built_in():
        if known == name:
            return found
    for plugin in entry_points(group="corefsieve.sieves", name=name):
        loaded = plugin.load()
        sieve: Sieve = loaded() if isinstance(loaded, type) else loaded
        return sieve
    raise unknown("sieve", name, known_names())
