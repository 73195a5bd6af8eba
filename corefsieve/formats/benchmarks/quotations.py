"""LitBank's quotations, each with every mention of its speaker."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.annotated import AnnotatedDocument, Word
from corefsieve.document.offsets import Range
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.formats.layout import from_tokens


class Quotation(NamedTuple):
    """A quotation's characters, and those of each mention of its speaker."""

    range: Range
    speaker: tuple[Range, ...]


class Passage(NamedTuple):
    """An unlabelled text, its quotations, and the characters of every mention in it."""

    document: AnnotatedDocument
    quotations: list[Quotation]
    mentions: list[Range]


def read_quotations(path: Path) -> Passage:
    """Read `quotations/x.ann` with its `x.txt` and the coreference labels in `../tsv/x.ann`."""
    rows = list(_rows(path))
    lines = read_text(path.with_suffix(".txt")).splitlines()
    document = from_tokens(path.stem, map(str.split, lines))
    document.text = document.text.replace("\n", " ")
    labels = path.resolve().parent.parent / "tsv" / path.name
    label_rows = list(_rows(labels))
    mentions = _ranges(label_rows, "MENTION", document, labels)
    entities: dict[str, list[Range]] = defaultdict(list)
    for _, (kind, name, entity, *_) in label_rows:
        if kind == "COREF" and name in mentions:
            entities[entity].append(mentions[name])
    speakers = {name: entity for _, (kind, name, entity, *_) in rows if kind == "ATTRIB"}
    quotations = [
        Quotation(at, tuple(entities.get(speakers.get(name, ""), ())))
        for name, at in _ranges(rows, "QUOTE", document, path).items()
    ]
    return Passage(document, quotations, list(mentions.values()))


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(read_text(path).splitlines(), 1):
        if content.strip():
            cells = [cell.strip() for cell in content.split("\t")]
            if len(cells) < 3:
                raise InputError("expected at least three columns with tabs between", path, line)
            yield line, cells


def _ranges(
    rows: list[tuple[int, list[str]]], kind: str, document: AnnotatedDocument, path: Path
) -> dict[str, Range]:
    def word(sentence: str, token: str) -> Word:
        return document.words[document.sentences[int(sentence)].start + int(token)]

    ranges = {}
    for line, cells in rows:
        if cells[0] == kind:
            try:
                ranges[cells[1]] = word(cells[2], cells[3]).start, word(cells[4], cells[5]).end
            except (ValueError, IndexError):
                raise InputError(f"{cells[1]} names no tokens of the text", path, line) from None
    return ranges
