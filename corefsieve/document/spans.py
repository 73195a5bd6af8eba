"""What readers, writers and scorers do to spans: name them, measure them, move them."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.document.offsets import Range


def place(document: AnnotatedDocument, line: int | None = None) -> str:
    """Name a document for a message, with its file and line where those are known."""
    if document.origin is None:
        return f"document {document.id}"
    line = line or document.origin.line
    return f"{document.origin.path}{f', line {line}' if line else ''}, document {document.id}"


def describe(document: AnnotatedDocument, span: Span) -> str:
    """Quote a mention for a message, with its position."""
    text = " … ".join(
        " ".join(word.text for word in document.words[start : min(end, start + 12)])
        for start, end in span.pieces
    )
    return f"{text!r} (words {span.start + 1}-{span.end})"


def characters(document: AnnotatedDocument, span: Span) -> list[Range]:
    """Give the characters of each piece of a mention."""
    return [
        (document.words[start].start, document.words[end - 1].end) for start, end in span.pieces
    ]


def joined(ranges: Iterable[Range]) -> tuple[Range, ...]:
    """Sort ranges and join those that touch."""
    pieces: list[Range] = []
    for start, end in sorted(ranges):
        if pieces and start <= pieces[-1][1]:
            pieces[-1] = (pieces[-1][0], max(end, pieces[-1][1]))
        elif start < end:
            pieces.append((start, end))
    return tuple(pieces)


def all_spans(document: AnnotatedDocument) -> list[Span]:
    """List the mentions of the clusters, then the ends of the relations."""
    spans = [span for cluster in document.clusters for span in cluster]
    return spans + [span for r in document.relations for span in (r.anaphor, *r.antecedents)]


def map_spans(
    document: AnnotatedDocument, change: Callable[[Span], Span | None]
) -> AnnotatedDocument:
    """Change every span, leaving out those that become None and whatever that leaves empty."""

    def mention(span: Span) -> Span | None:
        changed = change(span)
        if changed and span.antecedent:
            return replace(changed, antecedent=change(span.antecedent))
        return changed

    clusters = [list(filter(None, map(mention, cluster))) for cluster in document.clusters]
    relations = [
        replace(relation, anaphor=anaphor, antecedents=antecedents)
        for relation in document.relations
        if (anaphor := change(relation.anaphor))
        and (antecedents := tuple(filter(None, map(change, relation.antecedents))))
    ]
    return replace(document, clusters=list(filter(None, clusters)), relations=relations)


def moved(span: Span, move: Callable[[int, int], Range]) -> Span | None:
    """Carry a span over to other positions. It is None if nothing of it is left."""
    pieces = joined(move(start, end) for start, end in span.pieces)
    if not pieces:
        return None
    first, after = (0, 0) if span.head is None else move(span.head, span.head + 1)
    return replace(span, pieces=pieces, head=first if first < after else None)


def unclustered(document: AnnotatedDocument) -> list[Span]:
    """List the ends of relations that are in no cluster."""
    known = {span for cluster in document.clusters for span in cluster}
    return [span for span in dict.fromkeys(all_spans(document)) if span not in known]
