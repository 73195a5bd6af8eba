"""`corefsieve resolve`: find the clusters in files, folders or standard input."""

import os
import sys
from functools import partial
from typing import Annotated, Any

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.errors import SettingError, unknown

FORMATS = ("text", "json", "e2e", "conll", "conllu", "parquet")
_BY_SUFFIX = JSON_SUFFIXES | {
    ".jsonlines": "e2e", ".conll": "conll", ".conllu": "conllu", ".conll-u": "conllu",
    ".corefud": "conllu", ".parquet": "parquet",
}  # fmt: skip

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="|".join(FORMATS),
        help="Output format. By default, that of --output's extension, or else text.",
    ),
]
SyntaxOption = Annotated[
    str,
    typer.Option("--syntax", metavar="predicted|gold", help="gold uses a CoNLL-U input's trees."),
]
OmitOption = Annotated[
    str | None,
    typer.Option("--omit", metavar="FIELD,...", help="JSON fields to leave out, such as text."),
]


def command(
    context: typer.Context,
    inputs: streaming.InputsArgument = None,
    text: options.TextOption = None,
    format: FormatOption = None,
    output: streaming.JobOutputOption = None,
    *,
    setup: options.Setup,
    events: options.EventsOption = False,
    omit: OmitOption = None,
    cast: options.CastOption = None,
    syntax: SyntaxOption = "predicted",
    reading: streaming.Reading,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
    resume: streaming.ResumeOption = False,
) -> None:
    """Find the clusters in files, folders or standard input."""
    from corefsieve.corpus import rendering
    from corefsieve.corpus.runner import Job

    format = choose_format(format, output, "text", _BY_SUFFIX)
    gold_syntax = is_gold(syntax)
    omitted = [name.strip().lower() for name in omit.split(",")] if omit else []
    for name in set(omitted).difference(rendering.OMISSIBLE):
        raise unknown("field", name, rendering.OMISSIBLE)
    if omitted and format not in ("json", "parquet"):
        raise SettingError("--omit is for --format json or parquet")
    if format == "parquet" and (resume or not output):
        raise SettingError("Parquet needs --output FILE, and cannot be resumed")
    records = reading.open(inputs, text)
    resolver = setup.resolver(events=events, cast=cast)
    colour = not output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    renders: dict[str, Any] = {
        "text": partial(rendering.as_text, titled=not records.is_single_text, colour=colour),
        "json": partial(rendering.as_json, omit=omitted),
        "parquet": partial(rendering.as_json, omit=omitted),
        "e2e": partial(rendering.as_clusters_only, format="e2e"),
        "conll": partial(rendering.as_clusters_only, format="conll"),
        "conllu": rendering.as_parsed,
    }
    job = Job(resolver, renders[format], jobs, scheduler, gold_syntax=gold_syntax)
    if format == "parquet" and output:
        from corefsieve.corpus.parquet import write_parquet

        streaming.conclude(
            write_parquet(job, records, output, omitted, streaming.complain), records
        )
        return
    numbering: dict[str, Any] = {"number": rendering.numbered_conllu} if format == "conllu" else {}
    streaming.write_job(job, records, output, context.params | {"format": format}, **numbering)


def is_gold(syntax: str) -> bool:
    if syntax.lower() not in ("predicted", "gold"):
        raise unknown("syntax", syntax, ("predicted", "gold"))
    return syntax.lower() == "gold"
