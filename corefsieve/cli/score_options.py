"""Options that `score` and `evaluate` share."""

import sys
from dataclasses import dataclass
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


InputFormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="NAME",
        help="Format of the files that are read, if not their extension's. "
        "JSON with other field names: json:text=body,clusters=coref.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
SeedOption = Annotated[int, typer.Option(min=0, help="Seed of the resampling.")]


@dataclass(frozen=True)
class Scoring:
    """The options that are fields of `evaluation.assessment.Settings`."""

    match: Annotated[
        Match, typer.Option(case_sensitive=False, help="When two mentions count as the same.")
    ] = Match.EXACT
    measures: Annotated[
        bool, typer.Option("--all", help="Add further measures, such as NEC and the ACE value.")
    ] = False
    errors: Annotated[
        bool, typer.Option("--errors", help="Sort the errors by class, reference type and sieve.")
    ] = False
    examples: Annotated[int, typer.Option(min=0, help="Examples of each kind of error.")] = 3
    by_document: Annotated[bool, typer.Option("--by-document", help="Add a row for each.")] = False
    by_genre: Annotated[bool, typer.Option("--by-genre", help="Add a row for each.")] = False
    calibration: Annotated[
        bool, typer.Option("--calibration", help="Compare links' confidence with their precision.")
    ] = False
    intervals: Annotated[
        bool, typer.Option("--intervals", help="Add 95% bootstrap intervals over documents.")
    ] = False
    samples: Annotated[
        int, typer.Option(min=1, max=1_000_000, help="Resamples for intervals and tests.")
    ] = 1000
    seed: SeedOption = 0

    def check_benchmark(self, *more: object) -> None:
        asked = self.measures, self.by_document, self.by_genre, self.calibration, self.intervals
        if any((*asked, *more)):
            raise SettingError("a benchmark has its own report, to which only --errors adds")


def wants_json(flag: bool, output: Path | None, input_format: str | None, key: Path) -> bool:
    """Tell whether the report is JSON. In other commands, `--format json` asks for that."""
    from corefsieve.formats import detect

    if (input_format or "").lower() == "json" and key.is_file() and detect(key) != "json":
        raise SettingError("--format is the format of the input; for a JSON report, use --json")
    return flag or choose_format(None, output, "text", JSON_SUFFIXES) == "json"


def warn(message: str) -> None:
    """Report something that did not stop the scoring."""
    print(f"corefsieve: warning: {message}", file=sys.stderr)
