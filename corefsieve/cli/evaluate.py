"""`corefsieve evaluate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli import score_options as shared
from corefsieve.cli.outputs import check_output
from corefsieve.cli.score_tables import show
from corefsieve.errors import SettingError
from corefsieve.metrics.matching import Match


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
    match: shared.MatchOption = Match.EXACT,
    measures: shared.AllOption = False,
    errors: shared.ErrorsOption = False,
    examples: shared.ExamplesOption = 3,
    by_sieve: Annotated[
        bool, typer.Option("--by-sieve", help="Add each sieve's links, precision and gain.")
    ] = False,
    by_document: shared.ByDocumentOption = False,
    by_genre: shared.ByGenreOption = False,
    calibration: shared.CalibrationOption = False,
    intervals: shared.IntervalsOption = False,
    samples: shared.SamplesOption = 1000,
    seed: shared.SeedOption = 0,
    scheme: options.SchemeOption = "ontonotes",
    sieves: options.SievesOption = None,
    model: options.ModelOption = None,
    reranker: options.RerankerOption = None,
    fast: options.FastOption = False,
    min_confidence: options.MinConfidenceOption = 0.0,
    tentative: options.TentativeOption = False,
    disable: options.DisableOption = None,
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

    check_output(output, *gold, scheme)
    as_json = shared.wants_json(as_json, output, file_format, gold[0])
    if benchmark and (measures or by_sieve or by_document or by_genre or calibration or intervals):
        raise SettingError("a benchmark has its own report, to which only --errors adds")
    resolver = options.build_resolver(
        scheme, sieves, model, reranker, disable=disable, fast=fast, min_confidence=min_confidence,
        cache=None if no_cache else cache, tentative=tentative,
    )  # fmt: skip
    settings = Settings(
        match=match, singletons=singletons == "keep" if singletons else resolver.scheme.singletons,
        measures=measures, errors=errors, examples=examples, by_document=by_document,
        by_genre=by_genre, calibration=calibration, intervals=intervals, samples=samples, seed=seed,
    )  # fmt: skip
    run = Run(resolver, settings, shared.warn, mentions == "gold", syntax == "gold", by_sieve, jobs)
    if benchmark:
        report = evaluate_benchmark(benchmark.lower(), run, gold)
    else:
        report = evaluate_corpus(run, read_corpus(gold, file_format, shared.warn))
    report["settings"]["scheme"] = scheme
    show(report, as_json=as_json, output=output)
