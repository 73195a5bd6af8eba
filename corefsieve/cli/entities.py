"""`corefsieve entities`: a table of who and what a text mentions."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format

if TYPE_CHECKING:
    from corefsieve.corpus.records import Record
    from corefsieve.result import Result
    from corefsieve.views.entities import Entity

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="csv|json",
        help="Output format. By default, that of --output's extension, or else csv.",
    ),
]


def command(
    context: typer.Context,
    inputs: streaming.InputsArgument = None,
    text: options.TextOption = None,
    format: FormatOption = None,
    output: streaming.JobOutputOption = None,
    singletons: Annotated[
        bool, typer.Option("--singletons", help="Also list what is mentioned only once.")
    ] = False,
    *,
    setup: options.Setup,
    reading: streaming.Reading,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
    resume: streaming.ResumeOption = False,
) -> None:
    """List each text's entities with their aliases, pronouns and quotations."""
    format = choose_format(format, output, "csv", JSON_SUFFIXES | {".csv": "csv"})
    records = reading.open(inputs, text)

    from corefsieve.corpus.runner import Job
    from corefsieve.views.entities import CSV_HEADER

    resolver = setup.resolver()
    render, header = (_as_csv, CSV_HEADER) if format == "csv" else (_as_json, "")
    job = Job(resolver, partial(render, singletons=singletons), jobs, scheduler)
    streaming.write_job(job, records, output, context.params | {"format": format}, header=header)


def _as_csv(result: "Result", record: "Record", singletons: bool) -> str:
    from corefsieve.views.entities import csv_rows

    return csv_rows(str(record.id), _rows(result, singletons))


def _as_json(result: "Result", record: "Record", singletons: bool) -> str:
    from corefsieve.files import json_line
    from corefsieve.views.entities import table_to_dict

    return json_line(
        {"id": record.id, **table_to_dict(_rows(result, singletons)), "meta": record.meta}
    )


def _rows(result: "Result", singletons: bool) -> "list[Entity]":
    return result.entities + result.singletons if singletons else result.entities
