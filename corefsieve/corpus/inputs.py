"""Files, folders, globs, URLs and standard input as one stream of records."""

import codecs
import hashlib
import io
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from corefsieve import files, formats
from corefsieve.corpus import documents, locations
from corefsieve.corpus.records import Failure, Record
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError, SettingError
from corefsieve.formats import e2e
from corefsieve.formats.detection import detect_text
from corefsieve.formats.table import format_named
from corefsieve.sources.rows import PageRow, Row

_BY_SUFFIX = {
    ".txt": "text", ".text": "text", ".jsonl": "jsonl", ".ndjson": "jsonl",
    ".jsonlines": "e2e", ".conllu": "conllu", ".conll": "conll", **documents.BY_SUFFIX,
}  # fmt: skip
_DOCUMENT_KINDS = frozenset(documents.BY_SUFFIX.values())
_SINGLE = _DOCUMENT_KINDS.difference(documents.MANY) | {"text"}
_LOG = logging.getLogger("corefsieve")
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"[^"]*"\s*:')


class Inputs:
    """The documents that these names stand for, read lazily and in order.

    Iterating yields a `Record` for each document, and a `Failure` for each line or file that cannot
    be read. With no name and no `text`, standard input is read. `format` is `text`, `jsonl` or an
    annotated format; without it each file's extension or first lines decide. An annotated
    document comes without its own clusters, unless `labelled` is set. `warn` is told what a
    reader passes over, such as a picture.
    """

    def __init__(
        self,
        names: Iterable[str | Path] | None = None,
        *,
        text: str | None = None,
        text_field: str = "text",
        format: str | None = None,
        labelled: bool = False,
        encoding: str | None = None,
        warn: Callable[[str], None] = _LOG.warning,
    ) -> None:
        try:
            "".encode(encoding or "utf-8")
        except (LookupError, ValueError):
            raise SettingError(f"unknown encoding '{encoding}'; try cp1252 or utf-16") from None
        self.encoding, self._warn = codecs.lookup(encoding).name if encoding else "", warn
        self.labelled = labelled
        given = [str(name) for name in names or ()]
        if given and text is not None:
            raise SettingError("give either --text or input files, not both")
        if format and (format := format.lower()) not in ("text", "jsonl", *_DOCUMENT_KINDS):
            format = format_named(format).name
        self.text_field, self.format, self._text = text_field, format, text
        self.passed_over: list[str] = []  # files in folders that are of no known kind
        self.hidden: list[str] = []  # hidden files and linked folders
        self.cut_short: set[str] = set()  # files of which a part could not be read
        self.encodings: dict[str, str] = {}  # of the files that are not UTF-8
        self.counts_ids = False
        self.bytes_read = 0
        self.current = ""  # the file that is being read
        self.with_fillers = False
        self._files: list[str | Failure] = []
        for name in given or ([locations.STANDARD_INPUT] if text is None else []):
            try:
                self._files += locations.expand(name, self._wanted, self.hidden.append)
            except InputError as error:
                self._files.append(Failure(str(error)))
        self.given = given

    def __iter__(self) -> Iterator[Record | Failure]:
        self.bytes_read = 0
        ids: Counter[str] = Counter()
        if self._text is not None:
            yield Record("text", self._text)
        for file in self._files:
            self.current = "" if isinstance(file, Failure) else file
            if isinstance(file, Failure):
                yield file
                continue
            before = self.bytes_read
            for record in self._outcomes(file):
                if self.counts_ids and isinstance(record, Record):
                    if repeat := ids[str(record.id)]:
                        record = replace(record, repeat=repeat)
                    if repeat == 1:
                        cause = f"the id '{record.id}' was used before; '~2' and so on are added"
                        self._warn(str(InputError(cause, record.path, record.line)))
                    ids[str(record.id)] += 1
                yield record
            self.bytes_read = before + locations.size_of(file)

    def _outcomes(self, name: str) -> Iterator[Record | Failure]:
        has_begun = False
        try:
            for record in self._read(name):
                has_begun = True
                if isinstance(record, Failure):
                    if self.with_fillers and not record.kept and self.kind_of(name) != "mbox":
                        self.cut_short.add(name)
                    yield _with_advice(record)
                    continue
                if isinstance(record.row, PageRow) and record.row.encoding != "utf-8":
                    self.encodings[name] = record.row.encoding
                for what in record.source.passed_over if isinstance(record.source, Prose) else ():
                    self._warn(str(InputError(f"passed over {what}", record.path, record.line)))
                if self.with_fillers or not record.is_filler:
                    yield record
        except InputError as error:
            if has_begun:
                self.cut_short.add(name)
            yield _with_advice(Failure(str(error)))

    def kind_of(self, name: str) -> str | None:
        return self.format or _by_suffix(name)

    @property
    def names(self) -> list[str]:
        return [file for file in self._files if isinstance(file, str)]

    @property
    def sources(self) -> list[str]:
        """The files whose permissions bound those of the output."""
        names = map(locations.local_path, self.names)
        return ["/dev/fd/0" if name == locations.STANDARD_INPUT else name for name in names]

    @property
    def is_single_text(self) -> bool:
        """Whether one document was asked for, so that its output needs no title."""
        if self._text is not None:
            return True
        if len(self.names) != 1 or self._files != (self.given or [locations.STANDARD_INPUT]):
            return False
        return (self.kind_of(self.names[0]) or "text") in _SINGLE

    def total_bytes(self) -> int | None:
        """Give the size of the input, if all of it is in local files."""
        if any(locations.is_url(name) or locations.is_stream(name) for name in self.names):
            return None
        return sum(map(locations.size_of, self.names))

    def mark(self) -> str | None:
        """Give a digest of all the input, or None if it cannot be read twice."""
        if any(map(locations.is_stream, self.names)):
            return None
        digest = hashlib.sha256(ascii(self._text).encode())
        for file in self._files:
            content = locations.content_mark(file) if isinstance(file, str) else ""
            digest.update(ascii((file, content)).encode())
        return digest.hexdigest()

    def leave_out(self, output: str) -> None:
        """Keep a job from reading its own earlier output, and refuse to write over other input."""
        if output.endswith("/"):
            raise SettingError(f"{output} names a folder; all results go into one file")
        written = locations.local_path(output)
        target = os.path.realpath(written)
        own = {target, f"{target}.partial", f"{target}.resume"}
        earlier = os.path.exists(f"{target}.resume") or locations.is_signed(target, self.given)
        read = list(map(locations.local_path, self.given + ([] if earlier else self.names)))
        if locations.is_url(written) and written in read:
            raise SettingError(f"{output} is both an input and the output")
        files.refuse_overwrite(written, read)
        for draft in own - {target}:
            files.refuse_overwrite(draft, self.given)
        self._files = [
            f for f in self._files if isinstance(f, Failure) or os.path.realpath(f) not in own
        ]
        self.passed_over = [f for f in self.passed_over if os.path.realpath(f) not in own]

    def refuse_half(self, output: str) -> None:
        """Keep a part of a file from passing for the whole, or from replacing earlier results."""
        if self.cut_short and (self.with_fillers or os.path.isfile(output)):
            cause = f"left as it was, since {min(self.cut_short)} could not be read whole"
            raise InputError(cause, output)

    def _wanted(self, name: str) -> bool:
        """Choose among a folder's files by their extension."""
        kind = _by_suffix(name)
        if self.format and self.format not in _BY_SUFFIX.values():
            wanted = name.lower().endswith(format_named(self.format).suffix)
        else:
            wanted = bool(kind or self.format)
        if not wanted:
            self.passed_over.append(name)
        return wanted

    def _read(self, name: str) -> Iterator[Record | Failure]:
        path = "standard input" if name == locations.STANDARD_INPUT else name
        kind = self.kind_of(name)
        if kind not in ("docx", "pdf") and (
            advice := documents.NOT_READ.get(files.suffix_of(name))
        ):
            raise InputError(advice, path)
        if not self.format and kind in (None, "tsv", "array") and os.path.isfile(name):
            kind = formats.detect(name) or kind  # annotated formats use these extensions too
        if kind in formats.FORMATS and not formats.FORMATS[kind].by_lines:
            yield from _annotated(formats.read(name, kind), path, self.labelled)
            return
        before = self.bytes_read
        with locations.open_bytes(name) as raw, files.unpacking(raw, path) as stream:
            if self.encoding and kind not in documents.AS_BYTES:
                self.encodings[name] = self.encoding
                stream = files.as_utf8(stream, self.encoding, path)
            for record in self._records(stream, kind, path):
                self.bytes_read = before + (raw.tell() if raw.seekable() else 0)
                yield record

    def _records(
        self, stream: IO[bytes], kind: str | None, path: str
    ) -> Iterator[Record | Failure]:
        if kind in (None, "array"):
            opening, stream = files.first_line(stream)
            if kind is None and _JSON_OBJECT.match(opening):
                kind = (
                    "array"
                    if opening.lstrip(codecs.BOM_UTF8 + b" \t").startswith(b"[")
                    else "jsonl"
                )
            elif _JSON_OBJECT.match(opening) and opening.rstrip().endswith(b"}"):
                kind = "jsonl"
        if kind in _DOCUMENT_KINDS:
            yield from documents.read(stream, kind or "", self.text_field, path, self.encoding)
        elif kind in ("jsonl", "e2e"):
            yield from self._json_records(stream, kind, path)
        elif kind and kind != "text":
            lines = files.text_lines(stream, path)
            yield from _annotated(formats.parse(lines, kind, path), path, self.labelled)
        else:
            data = files.read_all(stream, path, files.MAX_TEXT_BYTES)
            if data.startswith(b"{\\rtf"):
                raise InputError(documents.NOT_READ[".rtf"], path)
            text = files.decode(data, path)
            if not kind and (kind := detect_text(text[: 2**16])):
                lines = io.StringIO(text, newline=None)
                yield from _annotated(formats.parse(lines, kind, path), path, self.labelled)
            elif not kind and _JSON_OBJECT.match(data):
                yield from documents.read(io.BytesIO(data), "array", self.text_field, path)
            else:
                yield Record("stdin" if path == "standard input" else path, text, path=path)

    def _json_records(
        self, stream: IO[bytes], kind: str | None, path: str
    ) -> Iterator[Record | Failure]:
        item = None
        for item in documents.json_objects(stream, path):
            if isinstance(item, Failure):
                yield item
                continue
            number, fields, row = item
            try:
                has_text, has_tokens = self.text_field in fields, "sentences" in fields
                if (has_tokens or not has_text) if kind == "e2e" else (has_tokens and not has_text):
                    yield from _annotated(
                        [e2e.read_record(fields, Path(path), number)], path, self.labelled
                    )
                else:
                    yield documents.text_record(fields, row, self.text_field, path, number)
            except InputError as error:
                yield Failure(str(error), row.original)
        if item is None:
            yield Record(path, "", path=path, row=Row(), is_filler=True)


def _with_advice(failure: Failure) -> Failure:
    if not failure.message.endswith(files.RESAVE):
        return failure
    return replace(failure, message=f"{failure.message}, or name its encoding with --encoding")


def _by_suffix(name: str) -> str | None:
    suffix = files.suffix_of(name)
    return _BY_SUFFIX.get(".conll" if suffix.endswith("conll") else suffix)


def _annotated(found: Iterable[AnnotatedDocument], path: str, labelled: bool) -> Iterator[Record]:
    for document in found:
        if not labelled:
            document.clusters, document.relations = [], []
        line = document.origin.line if document.origin else None
        yield Record(document.id, document, document.meta, path, line)
