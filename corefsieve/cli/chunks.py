"""`corefsieve chunks`: cut texts into pieces for a search index."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options, rewrite_options
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.views.cutting import SIZE, check_sizes
from corefsieve.views.rewrite.options import THRESHOLD, Options, check

if TYPE_CHECKING:
    from corefsieve.corpus.records import Record
    from corefsieve.result import Result


def command(
    context: typer.Context,
    inputs: streaming.InputsArgument = None,
    text: options.TextOption = None,
    output: streaming.JobOutputOption = None,
    size: Annotated[int, typer.Option(help="The most characters of text in a chunk.")] = SIZE,
    overlap: Annotated[int, typer.Option(help="The most that repeat the chunk before.")] = 0,
    rewrite: Annotated[bool, typer.Option(help="Name each entity once in each chunk.")] = True,
    threshold: rewrite_options.ThresholdOption = THRESHOLD,
    pronouns: rewrite_options.PronounsOption = None,
    pronoun_threshold: rewrite_options.ThresholdsOption = None,
    *,
    setup: options.Setup,
    reading: streaming.Reading,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
    resume: streaming.ResumeOption = False,
) -> None:
    """Write texts as JSON lines of chunks that stand alone, each with its entities."""
    from corefsieve.corpus.runner import Job

    choose_format(None, output, "json", JSON_SUFFIXES)
    thresholds = rewrite_options.thresholds(pronoun_threshold)
    asked: Options = {"threshold": threshold, "pronouns": pronouns, "thresholds": thresholds}
    check(asked)
    check_sizes(size, overlap)
    records = reading.open(inputs, text)
    records.counts_ids = True
    resolver = setup.resolver()
    render = partial(_as_lines, size=size, overlap=overlap, rewrite=rewrite, asked=asked)
    streaming.write_job(Job(resolver, render, jobs, scheduler), records, output, context.params)


def _as_lines(
    result: "Result", record: "Record", *, size: int, overlap: int, rewrite: bool, asked: Options
) -> str:
    from corefsieve.files import json_line
    from corefsieve.views.chunks import chunk_records

    chunks = result.chunks(size=size, overlap=overlap, rewrite=rewrite, **asked)
    lines = chunk_records(record.id, chunks)
    for line in lines if record.repeat else ():
        line["id"] += f"~{record.repeat + 1}"
    return "".join(json_line(line | {"meta": record.meta}) for line in lines)
