"""The jsonlines of e2e-coref and its successors: token offsets, end inclusive."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.document.offsets import Range
from corefsieve.errors import InputError
from corefsieve.files import json_line
from corefsieve.formats.layout import from_tokens
from corefsieve.formats.output import Output
from corefsieve.formats.records import expecting, offsets, records
from corefsieve.formats.table import Warn

_PART_ZERO = re.compile(r"\)\s*;?\s*part\s*0+\s*$", re.IGNORECASE)
_NOBODY = frozenset(("-", "_", "", "[SPL]", None))
_SPECIAL_PIECES = frozenset(("[CLS]", "[SEP]"))
# Whatever counts word pieces or holds old clusters would be wrong in what we write.
_OWN_KEYS = frozenset(
    "doc_key sentences speakers clusters predicted_clusters mention_clusters subtoken_map "
    "sentence_map".split()
)


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    for line, record in records(lines, path):
        yield read_record(record, path, line)


def read_record(record: dict[str, Any], path: Path, line: int) -> AnnotatedDocument:
    """Make the document of one line."""
    with expecting('"sentences" as lists of words', path, line):
        sentences = record["sentences"]
        if not isinstance(sentences, list) or not all(isinstance(s, list) for s in sentences):
            raise TypeError
        name = str(record.get("doc_key", record.get("id", f"{path.stem}_{line}")))
        words, word_of = _whole_words(record) if record.get("subtoken_map") else (sentences, None)
        document = from_tokens(name, words, Origin(str(path), line))
    with expecting('"speakers" in the shape of "sentences"', path, line):
        _add_speakers(document, record, word_of)
    with expecting("clusters as lists of [start, end]", path, line):
        ranges = _ranges(record)
    count = len(document.words if word_of is None else word_of)
    for cluster in filter(None, ranges):
        for start, end in cluster:
            if not 0 <= start < end <= count:
                cause = f"mention [{start}, {end - 1}] is not within the {count} tokens"
                raise InputError(f"{cause} (ends are inclusive)", path, line)
        if word_of:
            cluster = [(word_of[start], word_of[end - 1] + 1) for start, end in cluster]
        document.clusters.append([Span((piece,), line=line) for piece in cluster])
    document.meta = {key: value for key, value in record.items() if key not in _OWN_KEYS}
    return document


def _ranges(record: dict[str, Any]) -> list[list[Range]]:
    if "mention_clusters" in record:  # PreCo: sentence, start, end exclusive
        starts = dict(enumerate(accumulate(map(len, record["sentences"]), initial=0)))
        return [
            [offsets((starts[at] + start, starts[at] + end)) for at, start, end in cluster]
            for cluster in record["mention_clusters"]
        ]
    clusters = record.get("predicted_clusters", record.get("clusters")) or []
    return [[(start, end + 1) for start, end in map(offsets, cluster)] for cluster in clusters]


def _whole_words(record: dict[str, Any]) -> tuple[list[list[str]], list[int]]:
    """Join word pieces. Also gives the word of each piece."""
    segments = record["sentences"]
    pieces = [piece for segment in segments for piece in segment]
    sentence_of = record.get("sentence_map") or [n for n, s in enumerate(segments) for _ in s]
    words: list[tuple[int, str]] = []
    word_of, last = [], None
    for piece, word, sentence in zip(pieces, record["subtoken_map"], sentence_of, strict=True):
        if piece not in _SPECIAL_PIECES:
            if word == last:
                words[-1] = (words[-1][0], words[-1][1] + piece.removeprefix("##"))
            else:
                words.append((sentence, piece))
            last = word
        word_of.append(max(len(words) - 1, 0))
    return [[text for _, text in group] for _, group in groupby(words, lambda w: w[0])], word_of


def _add_speakers(
    document: AnnotatedDocument, record: dict[str, Any], word_of: list[int] | None
) -> None:
    if not record.get("speakers"):
        return
    speakers: list[Any] = []
    for given, tokens in zip(record["speakers"], record["sentences"], strict=True):
        if isinstance(given, list) and len(given) != len(tokens):
            raise ValueError
        speakers += given if isinstance(given, list) else [given] * len(tokens)
    by_word = {
        word_of[at] if word_of else at: str(speaker)
        for at, speaker in enumerate(speakers)
        if speaker not in _NOBODY
    }
    for sentence in document.sentences:
        sentence.speaker = by_word.get(sentence.start, "")


def _key(document: AnnotatedDocument) -> str:
    """A part of a CoNLL-2012 document is `name_0`, with its number even if that is zero."""
    origin = document.origin
    heading = _PART_ZERO.search(origin.rows[0]) if origin and origin.format == "conll" else None
    return f"{document.id}_0" if heading else document.id


def render(document: AnnotatedDocument, output: Output) -> str:
    words, sentences = document.words, document.sentences
    record = {
        "doc_key": _key(document),
        "sentences": [[word.text for word in words[s.start : s.end]] for s in sentences],
        "speakers": [[s.speaker or "-"] * (s.end - s.start) for s in sentences],
        "clusters": [[[s.start, s.end - 1] for s in cluster] for cluster in document.clusters],
    }
    return json_line(record | {k: v for k, v in document.meta.items() if k not in _OWN_KEYS})
