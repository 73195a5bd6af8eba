"""Constraints and mention finders that a scheme or a caller names."""

from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points

from corefsieve.constraints.registry import CONSTRAINTS, Constraint
from corefsieve.errors import unknown
from corefsieve.mentions.finder import Finder


class Constraints(Mapping[str, Constraint]):
    """The caller's constraints, the built-in ones, and those installed by entry point."""

    def __init__(self, own: Mapping[str, Constraint]) -> None:
        self._known = {**CONSTRAINTS, **own}

    def __getitem__(self, name: str) -> Constraint:
        if name not in self._known:
            for plugin in entry_points(group="corefsieve.constraints", name=name):
                self._known[name] = plugin.load()
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self._known, *entry_points(group="corefsieve.constraints").names}))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def find_finder(finder: str | Finder) -> Finder:
    if not isinstance(finder, str):
        return finder
    plugins = entry_points(group="corefsieve.mention_finders")
    if finder not in plugins.names:
        raise unknown("mention finder", finder, plugins.names)
    loaded: Finder = plugins[finder].load()
    return loaded
