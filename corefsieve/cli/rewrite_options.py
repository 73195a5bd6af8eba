"""The options of the commands that replace pronouns."""

from typing import Annotated

import typer

from corefsieve.errors import SettingError
from corefsieve.views.rewrite.options import KINDS

KindsOption = Annotated[
    str,
    typer.Option(
        "--kinds", metavar="KIND,...", help=f"What to replace: {', '.join(KINDS)} or all."
    ),
]
ThresholdOption = Annotated[
    float, typer.Option("--threshold", help="Make no replacement less sure than this, from 0 to 1.")
]
PronounsOption = Annotated[
    str | None,
    typer.Option("--pronouns", metavar="he,she,...", help="Replace only these pronouns' forms."),
]
ThresholdsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--pronoun-threshold", metavar="it=0.8", help="One pronoun's threshold. Can be repeated."
    ),
]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME", help="Replace only this entity. Can be repeated."),
]
NameOption = Annotated[
    list[str] | None,
    typer.Option("--name", metavar="NAME=NEW", help="What to call an entity. Can be repeated."),
]
AnnotateOption = Annotated[
    bool, typer.Option("--annotate", help="Keep each pronoun, and add the name in brackets.")
]
InQuotationsOption = Annotated[
    bool, typer.Option("--in-quotations", help="Change quoted words too.")
]
OnceOption = Annotated[
    bool,
    typer.Option("--once-per-paragraph", help="Replace only an entity's first pronoun in each."),
]
UnresolvedOption = Annotated[
    bool,
    typer.Option("--unresolved", help="List the pronouns that stay, with their best candidates."),
]


def renamings(pairs: list[str] | None) -> dict[str | int, str]:
    names: dict[str | int, str] = {}
    for pair in pairs or ():
        old, equals, names[old] = pair.partition("=")
        if not equals or not old.strip():
            raise SettingError(f"--name takes NAME=NEW, such as Ada='Ada Lovelace', not '{pair}'")
    return names


def thresholds(pairs: list[str] | None) -> dict[str, float]:
    try:
        split = (each.split("=") for pair in pairs or () for each in pair.split(","))
        return {pronoun: float(value) for pronoun, value in split}
    except ValueError:
        raise SettingError("--pronoun-threshold takes PRONOUN=NUMBER, such as it=0.8") from None
