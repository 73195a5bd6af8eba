"""Writing documents in any format, saying what it cannot hold."""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import TextIO

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.spans import all_spans, map_spans, moved, place
from corefsieve.errors import InputError, SettingError
from corefsieve.files import atomic_writer, write_text, writing
from corefsieve.formats.output import Output
from corefsieve.formats.table import FORMATS, Warn, format_named

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def write(
    documents: Iterable[AnnotatedDocument], stream: TextIO, format: str, *, warn: Warn | None = None
) -> None:
    """Write documents to a stream, each as it comes.

    `warn`, or else the `corefsieve` logger, is told of mentions and relations that the format
    cannot hold. CoNLL-U entities are numbered through one call, so give it all of a file.
    """
    output = _output(format, warn)
    if output.format.name == "brat":
        raise SettingError("brat keeps a document in two files; name a folder as the output")
    for count, document in enumerate(documents):
        if count and "documents" not in output.format.holds:
            raise SettingError(f"a {format} file holds one document; name a folder as the output")
        stream.write(_render(document, output))


def save(
    documents: Iterable[AnnotatedDocument],
    path: str | PathLike[str],
    format: str,
    *,
    warn: Warn | None = None,
) -> None:
    """Write documents to a file or, one file each, to a folder.

    `path` is a folder if it is one already, ends in a slash, or has no extension while the format
    holds only one document a file.
    """
    output, target = _output(format, warn), Path(path)
    single = "documents" not in output.format.holds
    if target.is_dir() or str(path).endswith("/") or (single and not target.suffix):
        _save_in_folder(documents, target, output)
    elif single:
        remaining = iter(documents)
        document = next(remaining, AnnotatedDocument(target.stem, "", [], []))
        if next(remaining, None):
            raise SettingError(f"a {format} file holds one document; name a folder as the output")
        _save_one(document, target, output)
    else:
        with atomic_writer(target) as stream:
            write(documents, stream, format, warn=warn)


def _output(format: str, warn: Warn | None) -> Output:
    entry = format_named(format)
    if not entry.writable:
        choices = ", ".join(name for name, other in FORMATS.items() if other.writable)
        raise SettingError(f"{entry.name} can be read but not written; choose from {choices}")
    return Output(entry, warn or logging.getLogger("corefsieve").warning)


def _save_in_folder(documents: Iterable[AnnotatedDocument], folder: Path, output: Output) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    for count, document in enumerate(documents, 1):
        stem = re.sub(r"[^\w.,+ -]", "_", document.id).strip(". ")[:100] or "document"
        while stem.casefold() in taken:
            stem = f"{stem}-{count}"
        taken.add(stem.casefold())
        _save_one(document, folder / f"{stem}{output.format.suffix}", output)


def _save_one(document: AnnotatedDocument, file: Path, output: Output) -> None:
    content = _render(document, output)
    if output.format.name == "brat":
        output.format.load().save_text(document.text, file)
    write_text(file, content)


def _render(document: AnnotatedDocument, output: Output) -> str:
    holds = output.format.holds
    if "relations" not in holds and document.relations:
        kinds = ", ".join(sorted({relation.kind for relation in document.relations}))
        output.report(document, f"relations ({kinds})", [r.anaphor for r in document.relations])
        document = replace(document, relations=[])
    if "zeros" not in holds and any(word.empty for word in document.words):
        document = _without_empty_nodes(document, output)
    if "gaps" not in holds and (gapped := {s for s in all_spans(document) if s.pieces[1:]}):
        output.report(document, "discontinuous mentions", gapped, "written with the gaps filled")
        document = map_spans(document, lambda s: replace(s, pieces=((s.start, s.end),)))
    content: str = output.format.load().render(document, output)
    if output.format.name not in ("json", "e2e") and _SURROGATE.search(document.text + content):
        raise InputError(f"{place(document)}: has half a surrogate pair, which only JSON can hold")
    return content


def _without_empty_nodes(document: AnnotatedDocument, output: Output) -> AnnotatedDocument:
    before = list(accumulate((not word.empty for word in document.words), initial=0))
    zeros = {s for s in all_spans(document) if all(before[a] == before[b] for a, b in s.pieces)}
    output.report(document, "zero mentions", zeros)
    shifted = map_spans(document, lambda s: moved(s, lambda a, b: (before[a], before[b])))
    shifted.words = [
        word if word.head is None else replace(word, head=before[word.head])
        for word in document.words
        if not word.empty
    ]
    shifted.sentences = [
        replace(sentence, start=before[sentence.start], end=before[sentence.end])
        for sentence in document.sentences
        if before[sentence.start] < before[sentence.end]
    ]
    return shifted
