"""`corefsieve score`."""

from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import score_options as shared
from corefsieve.cli.options import OutputOption
from corefsieve.cli.outputs import check_output
from corefsieve.cli.score_tables import show
from corefsieve.metrics.matching import ZeroMatch


def command(
    key: Annotated[Path, typer.Argument(help="The right annotation: a file or a folder.")],
    response: Annotated[Path, typer.Argument(help="The annotation or the answers to score.")],
    singletons: Annotated[
        shared.Singletons,
        typer.Option(case_sensitive=False, help="Whether clusters of one mention count."),
    ] = shared.Singletons.KEEP,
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
    *,
    scoring: shared.Scoring,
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
        settings = Settings(**vars(scoring), singletons=singletons == "keep", zeros=zeros)
        report = score_files(
            key, response, settings, shared.warn, baseline=baseline, file_format=file_format
        )
    else:
        from corefsieve.evaluation.pronouns import score_answers

        scoring.check_benchmark(baseline)
        examples = scoring.examples * scoring.errors
        report = score_answers(benchmark.lower(), key, response, shared.warn, examples)
    show(report, as_json=as_json, output=output)
