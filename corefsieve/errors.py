"""The errors that a caller can act on. The command line prints them and exits with status 2."""

from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike

OUT_OF_MEMORY = "ran out of memory; split long documents, or run fewer jobs at once"


class CorefsieveError(Exception):
    """Base of every error that corefsieve raises on purpose."""


class InputError(CorefsieveError, ValueError):
    """A text or file cannot be read, or is past a stated limit."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = [str(path)] if path is not None else []
        if line is not None:
            place.append(f"line {line}")
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)


class SettingError(CorefsieveError, ValueError):
    """An option, scheme or plug-in is wrong."""


class ModelError(CorefsieveError):
    """A model or an optional dependency is missing or unusable."""


class NameWarning(UserWarning):
    """A name in `only` or `names` matches nothing in a text, or `fits` several entities."""

    def __init__(self, entity: str | int, fits: tuple[str, ...] = ()) -> None:
        super().__init__(entity, fits)
        self.entity, self.fits = entity, fits

    def __str__(self) -> str:
        if self.fits:
            return f"'{self.entity}' fits {' and '.join(self.fits)}; give the full name of one"
        return f"'{self.entity}' matches nothing in the text"


def unknown(what: str, name: str, known: Iterable[str]) -> SettingError:
    """Describe a name that is not among the known ones, with the nearest that is."""
    choices = sorted(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    if not nearest:  # the first word alone: "gendr" for "gender-agrees"
        by_start = {choice.partition("-")[0]: choice for choice in reversed(choices)}
        nearest = [by_start[start] for start in get_close_matches(name.lower(), by_start, n=1)]
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(choices)}"
    return SettingError(f"unknown {what} '{name}'; {hint}")


def missing_extra(feature: str, extra: str) -> ModelError:
    """Say what to install for an optional feature."""
    return ModelError(
        f"{feature} needs the '{extra}' extra; in the clone, run: pip install \".[{extra}]\""
    )
