"""A result as the text of each output format of `resolve`."""

import io
import json
import logging
import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corefsieve import formats
from corefsieve.corpus.records import Record
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.formats.output import Output
from corefsieve.views.terminal import show

if TYPE_CHECKING:
    from corefsieve.result import Result

# JSON allows these unescaped, but they end a line for some readers or steer a terminal.
_BETTER_ESCAPED = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def json_line(fields: dict[str, Any]) -> str:
    line = json.dumps(fields, ensure_ascii=False)
    return _BETTER_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def as_json(result: "Result", record: Record) -> str:
    return json_line(result.to_dict() | {"id": record.id})  # a numeric id stays a number


def as_text(result: "Result", record: Record, *, titled: bool, colour: bool) -> str:
    titled = titled or record.line is not None
    return show(result.text, result.clusters, title=str(record.id) if titled else "", colour=colour)


def as_annotated(result: "Result", record: Record) -> AnnotatedDocument:
    return result.to_annotated(record.annotated)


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
