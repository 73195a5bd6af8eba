"""Records from the files that people have: pages, tables, arrays, subtitles, Word and PDF."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from corefsieve import files
from corefsieve.corpus.jsonl import as_object, text_record
from corefsieve.corpus.records import Failure, Record
from corefsieve.errors import InputError
from corefsieve.lexicon.words import is_common_word
from corefsieve.sources import conversation
from corefsieve.sources.arrays import is_conversation, read_array
from corefsieve.sources.markdown import read_markdown
from corefsieve.sources.pages import read_html
from corefsieve.sources.pdf import read_pdf
from corefsieve.sources.rows import JsonRow, Row
from corefsieve.sources.subtitles import read_subtitles
from corefsieve.sources.tables import read_table
from corefsieve.sources.word import read_word

BY_SUFFIX = {
    ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".xhtml": "html",
    ".vtt": "subtitles", ".srt": "subtitles", ".docx": "docx", ".pdf": "pdf", ".csv": "csv",
    ".tsv": "tsv", ".json": "array",
}  # fmt: skip
BINARY = ("docx", "pdf")
MANY = ("csv", "tsv", "array")
_MARK = "\ufeff"


def read(stream: IO[bytes], kind: str, field: str, path: str) -> Iterator[Record | Failure]:
    """Yield the documents of one file. Their rows, joined, are the file again."""
    if kind in ("csv", "tsv"):
        yield from _rows(stream, field, path, kind == "tsv")
        return
    data = files.read_all(
        stream, path, None if kind in (*BINARY, "array") else files.MAX_TEXT_BYTES
    )
    name = "stdin" if path == "standard input" else path
    if kind in BINARY:
        prose = read_word(data, path) if kind == "docx" else read_pdf(data, path, is_common_word)
        yield Record(name, prose, path=path)
        return
    text, mark = files.decode(data, path), _MARK * data.startswith(_MARK.encode())
    if kind == "array":
        for number, (line, row, value) in enumerate(read_array(mark + text, path), 1):
            try:
                yield _item(value, row, field, path, line, number)
            except InputError as error:
                yield Failure(str(error), row.original)
    elif kind == "subtitles":
        yield Record(name, read_subtitles(text, path), path=path, row=Row(mark))
    else:
        source = read_html(text) if kind == "html" else read_markdown(text)
        yield Record(name, source, path=path, row=Row(mark))


def _rows(stream: IO[bytes], field: str, path: str, tabs: bool) -> Iterator[Record | Failure]:
    def lines() -> Iterator[str]:
        for number, data in enumerate(iter(lambda: stream.readline(files.MAX_LINE_BYTES + 1), b"")):
            mark = _MARK * data.startswith(_MARK.encode())
            yield from io.StringIO(mark + files.decode_line(data, path, number + 1), newline="")

    for line, row, text, others, fault in read_table(lines(), field, path, tabs):
        if fault:
            yield Failure(str(InputError(fault, path, line)), row.original)
        elif text is None:
            yield Record(path, "", path=path, row=row, is_filler=True)
        else:
            meta = dict(others or {})
            yield Record(meta.pop("id", "") or f"{path}:{line}", text, meta, path, line, row)


def _item(value: Any, row: JsonRow, field: str, path: str, line: int, number: int) -> Record:
    name = f"{path}:{number}"
    if value == []:
        return Record(path, "", path=path, row=Row(row.original), is_filler=True)
    if isinstance(value, str):
        return Record(name, value, {}, path, line, row)
    if is_conversation(value):
        return Record(name, conversation(value), {}, path, line, row)
    fields = dict(as_object(value, path, line))
    key = field if field in fields else "messages"
    return replace(text_record(fields, field, path, line, name), row=replace(row, field=key))
