"""One file's prose, for callers in Python."""

from pathlib import Path

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError


def read(
    path: str | Path,
    *,
    text_field: str = "text",
    format: str | None = None,
    encoding: str | None = None,
) -> list[str | Prose | AnnotatedDocument]:
    """Return the documents of a file or folder, ready to resolve. A table has one for each row."""
    sources = []
    for record in Inputs([path], text_field=text_field, format=format, encoding=encoding):
        if isinstance(record, Failure):
            raise InputError(record.message)
        sources.append(record.source)
    return sources
