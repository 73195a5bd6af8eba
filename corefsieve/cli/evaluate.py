"""`corefsieve evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli import score_options as shared
from corefsieve.cli.outputs import check_output
from corefsieve.cli.score_tables import show


class Source(StrEnum):
    PREDICTED = "predicted"
    GOLD = "gold"


def command(
    gold: Annotated[list[Path], typer.Argument(help="Annotated files or folders.")],
    benchmark: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The files are a benchmark's, such as gap or winobias."),
    ] = None,
    mentions: Annotated[
        Source,
        typer.Option(
            case_sensitive=False,
            help="With gold, the resolver is told the key's mentions or a benchmark's candidates.",
        ),
    ] = Source.PREDICTED,
    syntax: Annotated[
        Source, typer.Option(case_sensitive=False, help="With gold, use the key's own syntax.")
    ] = Source.PREDICTED,
    singletons: Annotated[
        shared.Singletons | None,
        typer.Option(
            case_sensitive=False,
            help="Whether clusters of one mention count.",
            show_default="as in the scheme",
        ),
    ] = None,
    by_sieve: Annotated[
        bool, typer.Option("--by-sieve", help="Add each sieve's links, precision and gain.")
    ] = False,
    baseline: Annotated[
        str | None,
        typer.Option(metavar="NAME,...", help="A second chain, or default, for a paired test."),
    ] = None,
    *,
    scoring: shared.Scoring,
    setup: options.Setup,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the parses, which hold the texts' words, here."),
    ] = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Ignore --cache.")] = False,
    jobs: options.JobsOption = 1,
    file_format: shared.InputFormatOption = None,
    as_json: shared.JsonOption = False,
    output: options.OutputOption = None,
) -> None:
    """Resolve annotated documents or a benchmark, and score the result."""
    from corefsieve.evaluation.assessment import Settings
    from corefsieve.evaluation.benchmarks import evaluate_benchmark
    from corefsieve.evaluation.corpora import evaluate_corpus
    from corefsieve.evaluation.runs import Run
    from corefsieve.evaluation.scoring import read_corpus

    check_output(output, *gold, setup.scheme)
    as_json = shared.wants_json(as_json, output, file_format, gold[0])
    if benchmark:
        scoring.check_benchmark(by_sieve, baseline)
    cache = None if no_cache else cache
    resolver = setup.resolver(cache=cache)
    keeps = singletons == "keep" if singletons else resolver.scheme.singletons
    settings = Settings(**vars(scoring), singletons=keeps)
    run = Run(resolver, settings, shared.warn, mentions == "gold", syntax == "gold", by_sieve, jobs)
    if benchmark:
        report = evaluate_benchmark(benchmark.lower(), run, gold)
    else:
        other = None
        if baseline and baseline.strip().lower() == "default":
            other = setup.resolver(cache=cache, sieves=None, plug_in=None)
        elif baseline:
            other = setup.resolver(cache=cache, sieves=baseline)
        report = evaluate_corpus(run, read_corpus(gold, file_format, shared.warn), other)
    report["settings"]["scheme"] = setup.scheme
    show(report, as_json=as_json, output=output)
