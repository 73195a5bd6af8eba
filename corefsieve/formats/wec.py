"""WEC: a JSON list of event mentions, each with the Wikipedia paragraph around it.

Each paragraph becomes a document, and a mention's `corpus_id` is its `coref_chain`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.formats.layout import from_tokens, guess_sentences, span_of_words
from corefsieve.formats.records import expecting, records
from corefsieve.formats.table import Warn

_SHAPE = '"doc_id", "coref_chain", "mention_context" and "tokens_number" within it'


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    paragraphs: dict[tuple[str, tuple[str, ...]], dict[str, list[Span]]] = {}
    for count, (_, record) in enumerate(records(lines, path), 1):
        with expecting(f"{_SHAPE} in mention {count}", path, None):
            tokens = tuple(map(str.strip, record["mention_context"]))
            span = _span(record, tokens)
            chains = paragraphs.setdefault((str(record["doc_id"]), tokens), {})
            chains.setdefault(span.corpus_id, []).append(span)
    seen: Counter[str] = Counter()
    for (page, tokens), chains in paragraphs.items():
        seen[page] += 1
        name = page if seen[page] == 1 else f"{page}#{seen[page]}"
        document = from_tokens(name, [tokens], Origin(str(path)))
        document.clusters = sorted(map(sorted, chains.values()))
        document.sentences = guess_sentences(document)
        document.meta["page"] = page
        yield document


def _span(record: dict[str, Any], tokens: tuple[str, ...]) -> Span:
    indexes = record["tokens_number"]
    if not indexes or not all(type(at) is int and 0 <= at < len(tokens) for at in indexes):
        raise ValueError
    return replace(
        span_of_words(indexes),
        head=next((at for at in indexes if tokens[at] == record.get("mention_head")), None),
        type="event",
        label=str(record.get("coref_link", "")),
        corpus_id=str(record["coref_chain"]),
    )
