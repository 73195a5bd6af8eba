"""`corefsieve link`: the same entities over many documents."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.corpus import Failure, Job
from corefsieve.files import atomic_writer


def command(
    inputs: streaming.InputsArgument = None,
    format: Annotated[str | None, options.format_option("json|csv")] = None,
    output: options.OutputOption = None,
    singletons: Annotated[
        bool, typer.Option("--singletons", help="Also list what has no name and comes only once.")
    ] = False,
    tentative: Annotated[
        bool,
        typer.Option("--tentative", help="Also join descriptions and events. It is often wrong."),
    ] = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Make no join less sure than this.")
    ] = 0.0,
    known: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Entities: the names of one on each line."),
    ] = None,
    *,
    setup: options.Setup,
    reading: streaming.Reading,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
) -> None:
    """Join the names of entities across documents: raw texts or saved `resolve` output."""
    format = choose_format(format, output, "json", JSON_SUFFIXES | {".csv": "csv"})
    records = reading.open(inputs, None)

    from corefsieve.linking.linker import link_profiles, profiler
    from corefsieve.linking.referents import write_csv, write_json

    if output:
        records.leave_out(str(output))
    resolver = setup.resolver(events=tentative, tentative=tentative)
    job = Job(resolver, profiler(resolver.scheme, known), jobs, scheduler)
    profiles, failed = [], False
    with atomic_writer(output) if output else nullcontext(sys.stdout) as stream:
        with streaming.progress_bar(records) as progress:
            for outcome in job.run(records):
                if isinstance(outcome, Failure):
                    streaming.complain(outcome.message)
                    failed = True
                else:
                    profiles.append(outcome)
                if progress:
                    progress(len(profiles))
        records.refuse_half(str(output or ""))
        write = write_csv if format == "csv" else write_json
        referents = link_profiles(profiles, resolver.scheme, singletons, tentative, min_confidence)
        write(referents, stream)
    if failed:
        raise typer.Exit(2)
