"""`corefsieve resolve`: find the clusters in files, folders or standard input."""

import os
import sys
from functools import partial
from typing import Annotated, Any

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import Streaming, complain, conclude
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.corpus import rendering
from corefsieve.corpus.parquet import write_parquet
from corefsieve.errors import SettingError, unknown

_BY_SUFFIX = JSON_SUFFIXES | {".jsonlines": "e2e"}
_BY_SUFFIX |= {f".{name}": name for name in ("conll", "conllu", "parquet")}
SyntaxOption = Annotated[
    str,
    typer.Option("--syntax", metavar="predicted|gold", help="gold uses a CoNLL-U input's trees."),
]


def command(
    context: typer.Context,
    format: Annotated[
        str | None, options.format_option("text|json|e2e|conll|conllu|parquet")
    ] = None,
    *,
    setup: options.Setup,
    events: options.EventsOption = False,
    omit: Annotated[
        str | None,
        typer.Option(metavar="FIELD,...", help="JSON fields to leave out, such as text."),
    ] = None,
    cast: options.CastOption = None,
    syntax: SyntaxOption = "predicted",
    stream: Streaming,
) -> None:
    """Find the clusters in files, folders or standard input."""
    output = stream.output
    format = choose_format(format, output, "text", _BY_SUFFIX)
    gold_syntax = is_gold(syntax)
    omitted = [name.strip().lower() for name in omit.split(",")] if omit else []
    for name in set(omitted).difference(rendering.OMISSIBLE):
        raise unknown("field", name, rendering.OMISSIBLE)
    if omitted and format not in ("json", "parquet"):
        raise SettingError("--omit is for --format json or parquet")
    if format == "parquet" and (stream.resume or not output):
        raise SettingError("Parquet needs --output FILE, and cannot be resumed")
    records = stream.records()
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
    job = stream.job(resolver, renders[format], gold_syntax)
    if format == "parquet" and output:
        conclude(write_parquet(job, records, output, omitted, complain), records)
        return
    numbering: dict[str, Any] = {"number": rendering.numbered_conllu} if format == "conllu" else {}
    stream.write(job, records, context.params | {"format": format}, **numbering)


def is_gold(syntax: str) -> bool:
    if syntax.lower() not in ("predicted", "gold"):
        raise unknown("syntax", syntax, ("predicted", "gold"))
    return syntax.lower() == "gold"
