"""Records from the files that people have: pages, tables, JSON, mail, subtitles, Word and PDF."""

import io
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import IO, Any

from corefsieve import files
from corefsieve.corpus.records import Failure, Record
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError, missing_extra
from corefsieve.lexicon.words import is_common_word
from corefsieve.sources import conversation
from corefsieve.sources.mail import read_mail, split_mailbox
from corefsieve.sources.markdown import read_markdown
from corefsieve.sources.messages import is_conversation
from corefsieve.sources.pages import decode_page, read_html
from corefsieve.sources.restructured import read_restructured
from corefsieve.sources.rows import JsonRow, PageRow, Row, read_array
from corefsieve.sources.subtitles import read_subtitles
from corefsieve.sources.tables import read_table

BY_SUFFIX = {
    ".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".xhtml": "html",
    ".vtt": "subtitles", ".srt": "subtitles", ".docx": "docx", ".pdf": "pdf", ".csv": "csv",
    ".tsv": "tsv", ".json": "array", ".rst": "rst", ".eml": "eml", ".mbox": "mbox",
}  # fmt: skip
AS_BYTES = ("docx", "pdf", "html", "eml", "mbox")  # their readers see to the encoding
MANY = ("csv", "tsv", "array", "mbox")
_SPREADSHEET = "a spreadsheet; save it as CSV (UTF-8), or run: soffice --convert-to csv FILE"
_DOCUMENT = "; save it as .docx, or run: soffice --convert-to docx FILE"
NOT_READ = {
    ".xlsx": _SPREADSHEET, ".xls": _SPREADSHEET, ".ods": _SPREADSHEET,
    ".odt": f"an OpenDocument text{_DOCUMENT}", ".doc": f"an old Word file{_DOCUMENT}",
    ".rtf": f"rich text{_DOCUMENT}", ".epub": "an e-book; convert it: pandoc FILE -o book.docx",
    ".pptx": "slides; save them as PDF", ".msg": "an Outlook message; save it as .eml",
}  # fmt: skip
_MARK = "\ufeff"


def read(
    stream: IO[bytes], kind: str, field: str, path: str, encoding: str = ""
) -> Iterator[Record | Failure]:
    """Yield the documents of one file. Their rows, joined, are the file again."""
    if kind in ("csv", "tsv"):
        yield from _rows(stream, field, path, kind == "tsv")
        return
    if kind == "mbox":
        for line, data in split_mailbox(stream, path):
            try:
                yield Record(
                    f"{path}:{line}", read_mail(data, path, line, encoding), {}, path, line
                )
            except InputError as error:
                yield Failure(str(error))
        return
    is_large = kind in ("docx", "pdf", "array")
    data = files.read_all(stream, path, None if is_large else files.MAX_TEXT_BYTES)
    name, mark = "stdin" if path == "standard input" else path, _MARK * data.startswith(BOM_UTF8)
    if kind in ("docx", "pdf", "eml"):
        prose = (
            read_mail(data, path, None, encoding) if kind == "eml" else _printed(data, kind, path)
        )
        yield Record(name, prose, path=path)
    elif kind == "html":
        text, encoding = decode_page(data, path, encoding)
        yield Record(name, read_html(text), path=path, row=PageRow(mark, encoding=encoding))
    elif kind == "array":
        for number, (line, row, value) in enumerate(
            read_array(mark + files.decode(data, path), path), 1
        ):
            try:
                yield _item(value, row, field, path, line, number)
            except InputError as error:
                yield Failure(str(error), row.original)
    else:
        readers = {"markdown": read_markdown, "rst": read_restructured}
        text = files.decode(data, path)
        files.check_length(len(text) if kind in readers else 0, path)
        source = readers[kind](text) if kind in readers else read_subtitles(text, path)
        yield Record(name, source, path=path, row=Row(mark))


def _printed(data: bytes, kind: str, path: str) -> Prose:
    if not find_spec("mammoth" if kind == "docx" else "pdfminer"):
        what = "a Word file" if kind == "docx" else "a PDF file"
        raise InputError(str(missing_extra(what, "documents")), path)
    if kind == "docx":
        from corefsieve.sources.word.reading import read_word

        return read_word(data, path)
    from corefsieve.sources.pdf.reading import read_pdf

    return read_pdf(data, path, is_common_word)


def _rows(stream: IO[bytes], field: str, path: str, tabs: bool) -> Iterator[Record | Failure]:
    def lines() -> Iterator[str]:
        for number, data in enumerate(iter(lambda: stream.readline(files.MAX_LINE_BYTES + 1), b"")):
            mark = _MARK * data.startswith(BOM_UTF8)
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
    return text_record(dict(_as_object(value, path, line)), row, field, path, line, name)


def json_objects(
    stream: IO[bytes], path: str
) -> Iterator[tuple[int, dict[str, Any], JsonRow] | Failure]:
    """Yield the object on each line that is not blank, with the line's number and its row."""
    number, opening, blank = 0, True, ""
    while data := stream.readline(files.MAX_LINE_BYTES + 1):
        number += 1
        line = ""
        try:
            line = files.decode_line(data, path, number)
            blank += "\ufeff" * data.startswith(BOM_UTF8)
            if not (raw := line.strip()):
                blank += line
                continue
            if opening and raw in ("[", "{"):
                break
            opening = False
            before, _, after = line.partition(raw)
            fields = _as_object(files.parse_json(line, path, number), path, number)
            yield number, fields, JsonRow(blank + before, raw, after)
        except InputError as error:
            if opening and 0 in data:  # the whole file's fault gets one message, not one a line
                raise
            yield Failure(str(error), line and blank + line)
            while data and not data.endswith(b"\n"):
                data = stream.readline(2**20)
        blank = ""
    else:
        return
    raise InputError("indented or broken JSON; write one whole JSON object a line", path, number)


def _as_object(value: Any, path: str, number: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("expected a JSON object, one a line", path, number)
    return value


def text_record(
    fields: dict[str, Any], row: JsonRow, text_field: str, path: str, number: int, name: str = ""
) -> Record:
    """Take the text or the messages, and the id, out of an object. The rest is its `meta`."""
    key = "messages" if text_field not in fields and "messages" in fields else text_field
    if key not in fields:
        found = ", ".join(map(repr, list(fields)[:10])) or "no fields"
        cause = f"no field '{text_field}' (found {found}); choose one with --text-field"
        raise InputError(cause, path, number)
    source = fields.pop(key)
    if key != text_field:
        try:
            source = conversation(source)
        except InputError as error:
            raise InputError(str(error), path, number) from None
    elif not isinstance(source, str):
        raise InputError(f"field '{text_field}' is not a string", path, number)
    has_id = type(fields.get("id")) in (str, int, float)
    own = fields.pop("id") if has_id else name or f"{path}:{number}"
    return Record(own, source, fields, path, number, replace(row, field=key))
