"""`corefsieve chunks`: cut texts into pieces for a search index."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import Streaming
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.cli.rewrite_options import Caution
from corefsieve.corpus.records import Record
from corefsieve.files import json_line
from corefsieve.views.cutting import SIZE, check_sizes
from corefsieve.views.rewrite.options import Options

if TYPE_CHECKING:
    from corefsieve.result import Result


def command(
    context: typer.Context,
    size: Annotated[int, typer.Option(help="The most characters of text in a chunk.")] = SIZE,
    overlap: Annotated[int, typer.Option(help="The most that repeat the chunk before.")] = 0,
    rewrite: Annotated[bool, typer.Option(help="Name each entity once in each chunk.")] = True,
    *,
    caution: Caution,
    setup: options.Setup,
    stream: Streaming,
) -> None:
    """Write texts as JSON lines of chunks that stand alone, each with its entities."""
    choose_format(None, stream.output, "json", JSON_SUFFIXES)
    asked = caution.asked()
    check_sizes(size, overlap)
    records = stream.records()
    records.counts_ids = True
    render = partial(_as_lines, size=size, overlap=overlap, rewrite=rewrite, asked=asked)
    stream.write(stream.job(setup.resolver(), render), records, context.params)


def _as_lines(
    result: "Result", record: Record, *, size: int, overlap: int, rewrite: bool, asked: Options
) -> str:
    from corefsieve.views.chunks import chunk_records

    chunks = result.chunks(size=size, overlap=overlap, rewrite=rewrite, **asked)
    lines = chunk_records(record.id, chunks)
    for line in lines if record.repeat else ():
        line["id"] += f"~{record.repeat + 1}"
    return "".join(json_line(line | {"meta": record.meta}) for line in lines)
