"""`corefsieve entities`: a table of who and what a text mentions."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import Streaming
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.corpus.records import Record
from corefsieve.files import json_line

if TYPE_CHECKING:
    from corefsieve.result import Result


def command(
    context: typer.Context,
    format: Annotated[str | None, options.format_option("csv|json")] = None,
    singletons: Annotated[
        bool, typer.Option("--singletons", help="Also list what is mentioned only once.")
    ] = False,
    *,
    setup: options.Setup,
    stream: Streaming,
) -> None:
    """List each text's entities with their aliases, pronouns and quotations."""
    format = choose_format(format, stream.output, "csv", JSON_SUFFIXES | {".csv": "csv"})
    records = stream.records()

    from corefsieve.views.entities import CSV_HEADER

    job = stream.job(setup.resolver(), partial(_render, format=format, singletons=singletons))
    header = CSV_HEADER if format == "csv" else ""
    stream.write(job, records, context.params | {"format": format}, header=header)


def _render(result: "Result", record: Record, format: str, singletons: bool) -> str:
    from corefsieve.views.entities import csv_rows, table_to_dict

    rows = result.entities + result.singletons if singletons else result.entities
    if format == "csv":
        return csv_rows(str(record.id), rows)
    return json_line({"id": record.id, **table_to_dict(rows), "meta": record.meta})
