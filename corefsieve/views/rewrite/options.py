"""What a caller can ask of a rewriting."""

from collections.abc import Collection, Iterator, Mapping
from typing import TypedDict

from corefsieve.errors import SettingError, unknown
from corefsieve.lexicon.pronouns import PRONOUNS

KINDS = ("pronouns", "descriptions", "surnames", "speakers")
THRESHOLD = 0.8  # the lowest at which 96% of names are right in working texts


class Options(TypedDict, total=False):
    """An entity is given by its cluster's id, or by any of its names in any letter case."""

    kinds: str | Collection[str]
    threshold: float | None
    only: str | int | Collection[str | int] | None
    names: Mapping[str | int, str] | None
    annotate: bool
    in_quotations: bool
    pronouns: str | Collection[str] | None
    thresholds: Mapping[str, float] | None
    once_per_paragraph: bool


def _family(pronoun: str) -> str:
    entry = PRONOUNS.get(str(pronoun).strip().lower())
    if entry is None or not entry.family:
        raise unknown("pronoun", pronoun, ("he", "she", "it", "they", "i", "you"))
    return entry.family


def families_of(options: Options) -> frozenset[str] | None:
    """Return the pronouns to replace, each by its subject form, or None for all."""
    chosen = options.get("pronouns")
    if chosen is None:
        return None
    return frozenset(map(_family, chosen.split(",") if isinstance(chosen, str) else chosen))


def thresholds_of(options: Options) -> dict[str, float]:
    if not isinstance(given := options.get("thresholds") or {}, Mapping):
        raise SettingError("thresholds maps each pronoun to a number: {'it': 0.8}")
    return {_family(pronoun): value for pronoun, value in given.items()}


def kinds_of(options: Options) -> frozenset[str]:
    kinds = options.get("kinds", "pronouns")
    chosen = [
        kind.strip().lower() for kind in (kinds.split(",") if isinstance(kinds, str) else kinds)
    ]
    for kind in chosen:
        if kind not in (*KINDS, "all"):
            raise unknown("kind of mention", kind, (*KINDS, "all"))
    return frozenset(KINDS if "all" in chosen else chosen)


def check(options: Options) -> None:
    """Refuse options that are wrong for every text."""
    for name, value in options.items():
        if isinstance(value, Iterator):
            raise SettingError(f"give {name} as a list; an iterator can be read only once")
        if name not in Options.__annotations__:
            raise unknown("rewriting option", name, Options.__annotations__)
    kinds_of(options)
    families_of(options)
    given = options.get("threshold")
    for threshold in (THRESHOLD if given is None else given, *thresholds_of(options).values()):
        if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
            raise SettingError(f"threshold is from 0 to 1, not {threshold!r}")
    if not isinstance(names := options.get("names") or {}, Mapping):
        raise SettingError("names maps each entity to its new name: {'Marlow': 'the artist'}")
    for entity, name in names.items():
        if not isinstance(name, str) or not name.strip():
            raise SettingError(f"the name for '{entity}' must be a text that is not blank")
