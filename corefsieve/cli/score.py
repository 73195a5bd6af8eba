"""`corefsieve score`."""

from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import score_options as shared
from corefsieve.cli.options import OutputOption
from corefsieve.cli.outputs import check_output
from corefsieve.cli.score_tables import show
from corefsieve.errors import SettingError
from corefsieve.metrics.matching import Match, ZeroMatch


def command(
    key: Annotated[Path, typer.Argument(help="The right annotation: a file or a folder.")],
    response: Annotated[Path, typer.Argument(help="The annotation or the answers to score.")],
    singletons: Annotated[
        shared.Singletons,
        typer.Option(case_sensitive=False, help="Whether clusters of one mention count."),
    ] = shared.Singletons.KEEP,
    match: shared.MatchOption = Match.EXACT,
    zeros: Annotated[
        ZeroMatch,
        typer.Option(case_sensitive=False, help="Pair zeros by their dependencies or their place."),
    ] = ZeroMatch.DEPENDENT,
    benchmark: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Score answers to gap, winobias, winogender, bug, knowref, wsc or dpr.",
        ),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="A second response, for a paired test of the difference.")
    ] = None,
    measures: shared.AllOption = False,
    errors: shared.ErrorsOption = False,
    examples: shared.ExamplesOption = 3,
    by_document: shared.ByDocumentOption = False,
    by_genre: shared.ByGenreOption = False,
    calibration: shared.CalibrationOption = False,
    intervals: shared.IntervalsOption = False,
    samples: shared.SamplesOption = 1000,
    seed: shared.SeedOption = 0,
    file_format: shared.InputFormatOption = None,
    as_json: shared.JsonOption = False,
    output: OutputOption = None,
) -> None:
    """Score one annotation against another."""
    from corefsieve.evaluation.assessment import Settings
    from corefsieve.evaluation.scoring import score_files

    check_output(output, key, response, baseline)
    as_json = shared.wants_json(as_json, output, file_format, key)
    if benchmark is None:
        settings = Settings(
            match=match, singletons=singletons == "keep", zeros=zeros, measures=measures,
            errors=errors, examples=examples, by_document=by_document, by_genre=by_genre,
            calibration=calibration, intervals=intervals, samples=samples, seed=seed,
        )  # fmt: skip
        report = score_files(
            key, response, settings, shared.warn, baseline=baseline, file_format=file_format
        )
    elif baseline or measures or by_document or by_genre or calibration or intervals:
        raise SettingError("a benchmark has its own report, to which only --errors adds")
    else:
        from corefsieve.evaluation.pronouns import score_answers

        report = score_answers(benchmark.lower(), key, response, shared.warn, examples * errors)
    show(report, as_json=as_json, output=output)
