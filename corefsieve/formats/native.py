"""Our own JSON: a document a line, with character offsets, end exclusive."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import (
    AnnotatedDocument,
    AnnotatedSentence,
    Origin,
    Span,
    SpanRelation,
)
from corefsieve.document.spans import characters
from corefsieve.errors import InputError
from corefsieve.files import json_line
from corefsieve.formats.layout import from_characters, words_inside_mentions
from corefsieve.formats.output import Output
from corefsieve.formats.records import expecting, offsets, records
from corefsieve.formats.table import Warn

VERSION = 1
_SHAPE = 'a "text", and "clusters" whose "mentions" have a "start" and an "end"'


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    for line, record in records(lines, path):
        yield read_record(record, path, line, warn)


def read_record(record: dict[str, Any], path: Path, line: int, warn: Warn) -> AnnotatedDocument:
    version = record.get("version", VERSION)
    if version not in (VERSION, str(VERSION)):
        cause = f"format version {version!r}, but this corefsieve reads version {VERSION}"
        raise InputError(f"{cause}; a newer file needs a newer corefsieve", path, line)
    with expecting(_SHAPE, path, line):
        draft, heads = _draft(record, Origin(str(path), line, record=record))
        starts = {offsets(sentence)[0] for sentence in record.get("sentences") or []}
    document = from_characters(draft, warn, heads)
    if starts and document.words:
        document.sentences = _sentences(document, starts)
    return document


def _sentences(document: AnnotatedDocument, starts: set[int]) -> list[AnnotatedSentence]:
    """Break where the file says, but never inside a mention."""
    inside, words = words_inside_mentions(document), document.words
    paragraphs = {each.start for each in document.sentences if each.opens_paragraph}
    edges = {n for n, word in enumerate(words) if word.start in starts and not inside[n]}
    return [
        AnnotatedSentence(start, end, opens_paragraph=start in paragraphs)
        for start, end in pairwise(sorted({0, *edges, len(words)}))
    ]


def _draft(record: dict[str, Any], origin: Origin) -> tuple[AnnotatedDocument, list[int]]:
    text = record["text"]
    if not isinstance(text, str):
        raise TypeError
    name = str(record.get("id", Path(origin.path).stem))
    draft = AnnotatedDocument(
        name, text, [], [], meta=dict(record.get("meta") or {}), origin=origin
    )
    heads: list[int] = []
    for cluster in record["clusters"]:
        draft.clusters.append([_span(m, cluster, text, origin) for m in cluster["mentions"]])
        heads += [at for m in cluster["mentions"] if m.get("head") for at in offsets(m["head"])]
    known = {(s.start, s.end): s for cluster in draft.clusters for s in cluster}

    def end(pair: Any) -> Span:
        return known.get(offsets(pair)) or Span((offsets(pair),))

    draft.relations = [
        SpanRelation(str(r["kind"]), end(r["anaphor"]), tuple(map(end, r["antecedents"])))
        for r in record.get("relations") or []
    ]
    draft.quotations = [
        (*offsets((q["start"], q["end"])), offsets(q["speaker"]) if q.get("speaker") else None)
        for q in record.get("quotations") or []
    ]
    return draft, [at for at in heads if 0 <= at <= len(text)]


def _span(mention: dict[str, Any], cluster: dict[str, Any], text: str, origin: Origin) -> Span:
    start, end = offsets((mention["start"], mention["end"]))
    if mention.get("text", text[start:end]) != text[start:end]:
        cause = f"characters {start}-{end} are {text[start:end][:60]!r}, not {mention['text']!r}"
        raise InputError(cause, origin.path, origin.line)
    confidence = mention.get("confidence")
    return Span(
        tuple(map(offsets, mention.get("pieces") or [(start, end)])),
        offsets(mention["head"])[0] if mention.get("head") else None,
        str(cluster.get("type") or ""),
        str(mention.get("kind") or ""),
        Span((offsets(mention["antecedent"]),)) if mention.get("antecedent") else None,
        str(mention.get("sieve") or ""),
        None if confidence is None else float(confidence),
        origin.line,
        str(cluster.get("name") or ""),
        str(cluster.get("corpus_id") or ""),
    )


def render(document: AnnotatedDocument, output: Output) -> str:
    relations = [
        {
            "kind": relation.kind,
            "anaphor": document.extent(relation.anaphor),
            "antecedents": [document.extent(span) for span in relation.antecedents],
        }
        for relation in document.relations
    ]
    quotations = [
        {"start": start, "end": end, "speaker": speaker}
        for start, end, speaker in document.quotations
    ]
    clusters = [_cluster(document, n, c) for n, c in enumerate(filter(None, document.clusters))]
    record = {"version": VERSION, "id": document.id, "text": document.text, "meta": document.meta}
    record |= {"clusters": clusters, "quotations": quotations, "relations": relations}
    if document.origin and document.origin.record.get("text") == document.text:
        _carry_over(document.origin.record, record)
    return json_line(record)


def _carry_over(old: dict[str, Any], new: dict[str, Any]) -> None:
    """Keep what a result says of its text and its mentions, and only our JSON has a place for."""
    new |= {key: old[key] for key in ("start", "sentences") if key in old}
    read = {(m["start"], m["end"]): m for cluster in old["clusters"] for m in cluster["mentions"]}
    for mention in (m for cluster in new["clusters"] for m in cluster["mentions"]):
        twin = read.get((mention["start"], mention["end"]), {})
        mention |= {key: twin[key] for key in ("page", "bare_name") if key in twin}


def _cluster(document: AnnotatedDocument, number: int, spans: list[Span]) -> dict[str, Any]:
    mentions = [_mention(document, span) for span in spans]
    first = spans[0]
    named = first.label and not first.label.removeprefix("e").isdigit()
    return {
        "id": number,
        "name": first.label if named else mentions[0]["text"],
        "type": next((span.type for span in spans if span.type), ""),
        **({"corpus_id": first.corpus_id} if first.corpus_id else {}),
        "mentions": mentions,
    }


def _mention(document: AnnotatedDocument, span: Span) -> dict[str, Any]:
    start, end = document.extent(span)
    head = None if span.head is None else document.words[span.head]
    return {
        "start": start,
        "end": end,
        "text": document.text[start:end],
        "head": [head.start, head.end] if head else None,
        "tokens": [span.start, span.end],
        "kind": span.kind,
        "antecedent": document.extent(span.antecedent) if span.antecedent else None,
        "sieve": span.sieve or None,
        "confidence": span.confidence,
        **({"pieces": characters(document, span)} if span.pieces[1:] else {}),
    }
