"""Options that `score` and `evaluate` share."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.errors import SettingError
from corefsieve.metrics.matching import Match


class Singletons(StrEnum):
    KEEP = "keep"
    DROP = "drop"


MatchOption = Annotated[
    Match, typer.Option(case_sensitive=False, help="When two mentions count as the same.")
]
InputFormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        "--input-format",
        metavar="NAME",
        help="Format of the files that are read, if not their extension's. "
        "JSON with other field names: json:text=body,clusters=coref.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
AllOption = Annotated[
    bool,
    typer.Option("--all", help="Add NEC, mention overlap, zeros, Hobbs, ACE value and relations."),
]
ErrorsOption = Annotated[
    bool, typer.Option("--errors", help="Sort the errors by class, reference type and sieve.")
]
ExamplesOption = Annotated[int, typer.Option(min=0, help="Examples to show of each kind of error.")]
ByDocumentOption = Annotated[bool, typer.Option("--by-document", help="Add a row per document.")]
ByGenreOption = Annotated[bool, typer.Option("--by-genre", help="Add a row per genre.")]
CalibrationOption = Annotated[
    bool, typer.Option("--calibration", help="Compare the links' confidence with their precision.")
]
IntervalsOption = Annotated[
    bool, typer.Option("--intervals", help="Add 95% bootstrap intervals over documents.")
]
SamplesOption = Annotated[
    int, typer.Option(min=1, max=1_000_000, help="Resamples for intervals and tests.")
]
SeedOption = Annotated[int, typer.Option(min=0, help="Seed of the resampling.")]


def wants_json(flag: bool, output: Path | None, input_format: str | None, key: Path) -> bool:
    """Tell whether the report is JSON. In other commands, `--format json` asks for that."""
    from corefsieve.formats import detect

    if (input_format or "").lower() == "json" and key.is_file() and detect(key) != "json":
        raise SettingError("--format is the format of the input; for a JSON report, use --json")
    return flag or choose_format(None, output, "text", JSON_SUFFIXES) == "json"


def warn(message: str) -> None:
    """Report something that did not stop the scoring."""
    print(f"corefsieve: warning: {message}", file=sys.stderr)
