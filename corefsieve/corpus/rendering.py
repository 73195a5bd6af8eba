"""A result as the text of each output format of `resolve`."""

import io
import logging
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corefsieve import formats
from corefsieve.corpus.records import Record
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.files import json_line
from corefsieve.formats.output import Output
from corefsieve.syntax.to_ud import with_parse
from corefsieve.views.terminal import show

if TYPE_CHECKING:
    from corefsieve.result import Result


OMISSIBLE = (
    "text", "meta", "clusters", "quotations", "relations", "clusters.name", "clusters.type",
    "sentences", "mentions.bare_name",
    *(f"mentions.{name}" for name in "text head tokens kind antecedent sieve confidence".split()),
)  # fmt: skip


def as_json(result: "Result", record: Record, omit: Collection[str] = ()) -> str:
    return json_line(without(result.to_dict(), omit) | {"id": record.id})  # it may be a number


def without(value: Any, omit: Collection[str], inside: str = "") -> Any:
    """Leave out top-level fields, such as `text`, and inner ones, such as `mentions.text`."""
    if isinstance(value, list) and omit:
        return [without(item, omit, inside) for item in value]
    if not isinstance(value, dict) or not omit or inside == "meta.":
        return value
    return {k: without(v, omit, f"{k}.") for k, v in value.items() if inside + k not in omit}


def as_text(result: "Result", record: Record, *, titled: bool, colour: bool) -> str:
    titled = titled or record.line is not None
    return show(result.text, result.clusters, title=str(record.id) if titled else "", colour=colour)


def as_annotated(result: "Result", record: Record) -> AnnotatedDocument:
    return result.to_annotated(record.annotated)


def as_parsed(result: "Result", record: Record) -> AnnotatedDocument:
    """Add our parse, unless the input came with one."""
    document = as_annotated(result, record)
    if any(word.relation for word in document.words):
        return document
    return replace(document, words=with_parse(document.words, result.resolution.document))


def as_clusters_only(result: "Result", record: Record, *, format: str) -> str:
    """Write a format that has no place for relations."""
    stream = io.StringIO()
    formats.write([replace(as_annotated(result, record), relations=[])], stream, format)
    return stream.getvalue()


def numbered_conllu(document: AnnotatedDocument, entities: int) -> tuple[str, int]:
    """Write CoNLL-U, whose entity ids must be unique in the whole file."""
    entry = formats.FORMATS["conllu"]
    output = Output(entry, logging.getLogger("corefsieve").warning, entities)
    return entry.load().render(document, output), output.entities
