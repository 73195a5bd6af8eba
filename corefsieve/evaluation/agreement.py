"""How far two people's labels of the same documents agree, and where they do not."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.errors import InputError
from corefsieve.evaluation.scoring import read_corpus
from corefsieve.formats.align import align
from corefsieve.formats.table import Warn
from corefsieve.metrics import Scores, score
from corefsieve.version import __version__

Difference = dict[str, Any]


def compare(first: Path, second: Path, file_format: str | None, warn: Warn) -> dict[str, Any]:
    """Compare the documents that both have. F1 is the same whichever is taken for the key."""
    ones, others = ({d.id: d for d in read_corpus([p], file_format, warn)} for p in (first, second))
    if len(ones) == len(others) == 1:
        others = dict(zip(ones, others.values(), strict=True))
    if not (shared := [name for name in ones if name in others]):
        raise InputError(f"has no document with the id of one in {first}", second)
    for name in sorted(ones.keys() ^ others.keys()):
        warn(f"document '{name}' is only in {first if name in ones else second}, and is left out")
    total, differences = Scores(), list[Difference]()
    for name in shared:
        one, other = align(ones[name], others[name], warn=warn)
        spans = ([[(s.start, s.end) for s in c] for c in d.clusters] for d in (one, other))
        total += score(*spans, singletons=True)
        found = sorted(_differences(one, other), key=lambda each: (each["start"], each["end"]))
        differences += ({"document": name, **each} for each in found)
    return {
        "corefsieve": __version__, "documents": len(shared), "mentions": total.mentions.f1,
        "conll": total.conll, "differences": differences,
    }  # fmt: skip


def _differences(one: AnnotatedDocument, other: AnnotatedDocument) -> Iterator[Difference]:
    def quoted(span: Span | None) -> str:
        words = one.text[slice(*one.extent(span))].split() if span else ()
        return f'"{" ".join(words)}" at {one.extent(span)[0]}' if span else "nothing"

    def difference(kind: str, span: Span, first: str, second: str) -> Difference:
        start, end = one.extent(span)
        where = {"start": start, "end": end, "text": one.text[start:end]}
        return {"kind": kind, **where, "first": first, "second": second}

    ours, theirs = ({s: s for c in document.clusters for s in c} for document in (one, other))
    unmatched = set(theirs.keys() - ours.keys())
    by_edge = {edge: s for s in sorted(unmatched) for edge in ((s.start, None), (None, s.end))}
    for span in sorted(ours.keys() - theirs.keys()):
        near = by_edge.get((None, span.end)) or by_edge.get((span.start, None))
        if near in unmatched:
            unmatched.remove(near)
            yield difference("edges", span, quoted(span), quoted(near))
        else:
            yield difference("mention", span, "marked", "not marked")
    yield from (difference("mention", span, "not marked", "marked") for span in unmatched)
    shared = ours.keys() & theirs.keys()
    before, after = (_antecedents(document, shared) for document in (one, other))
    for span in shared:
        if before[span] != after[span]:
            yield difference("link", span, quoted(before[span]), quoted(after[span]))
        elif not before[span] and ours[span].type != theirs[span].type:
            yield difference("type", span, ours[span].type or "none", theirs[span].type or "none")


def _antecedents(document: AnnotatedDocument, shared: set[Span]) -> dict[Span, Span | None]:
    """Give each mention that both marked the one before it in its entity."""
    chains = [sorted(shared.intersection(cluster)) for cluster in document.clusters]
    return {b: a for chain in chains for a, b in zip([None, *chain], chain, strict=False)}
