"""The options of the commands that replace pronouns."""

from dataclasses import dataclass
from typing import Annotated, cast

import typer

from corefsieve.errors import SettingError
from corefsieve.views.rewrite.options import KINDS, THRESHOLD, Options, check


@dataclass(frozen=True)
class Caution:
    threshold: Annotated[
        float | None,
        typer.Option(
            help="Make no replacement less sure than this, from 0 to 1.",
            show_default=f"{THRESHOLD}, or a neural model's own",
        ),
    ] = None
    pronouns: Annotated[
        str | None, typer.Option(metavar="he,she,...", help="Replace only these pronouns' forms.")
    ] = None
    pronoun_threshold: Annotated[
        list[str] | None, typer.Option(metavar="it=0.8", help="One pronoun's. Can be repeated.")
    ] = None

    def asked(self) -> Options:
        """Return the options under their names in Python, checked."""
        options = vars(self).copy()
        options["thresholds"] = _thresholds(options.pop("pronoun_threshold"))
        if "name" in options:
            options |= {"names": _renamings(options.pop("name")), "only": options["only"] or None}
        check(asked := cast(Options, options))
        return asked


@dataclass(frozen=True)
class Choices(Caution):
    kinds: Annotated[
        str, typer.Option(metavar="KIND,...", help=f"What to replace: {', '.join(KINDS)} or all.")
    ] = "pronouns"
    once_per_paragraph: Annotated[
        bool, typer.Option("--once-per-paragraph", help="Replace only an entity's first pronoun.")
    ] = False
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this entity. Can be repeated.")
    ] = None
    name: Annotated[
        list[str] | None, typer.Option(metavar="NAME=NEW", help="A new name. Can be repeated.")
    ] = None
    annotate: Annotated[
        bool, typer.Option("--annotate", help="Keep each pronoun, and add the name in brackets.")
    ] = False
    in_quotations: Annotated[
        bool, typer.Option("--in-quotations", help="Change quoted words too.")
    ] = False


def _renamings(pairs: list[str] | None) -> dict[str | int, str]:
    names: dict[str | int, str] = {}
    for pair in pairs or ():
        old, equals, names[old] = pair.partition("=")
        if not equals or not old.strip():
            raise SettingError(f"--name takes NAME=NEW, such as Ada='Ada Lovelace', not '{pair}'")
    return names


def _thresholds(pairs: list[str] | None) -> dict[str, float]:
    try:
        split = (each.split("=") for pair in pairs or () for each in pair.split(","))
        return {pronoun: float(value) for pronoun, value in split}
    except ValueError:
        raise SettingError("--pronoun-threshold takes PRONOUN=NUMBER, such as it=0.8") from None
