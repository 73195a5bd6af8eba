"""ECB+: events and entities that corefer within a news article and across articles.

A mention's `type` is its markable's tag, and its `corpus_id` is the instance that it shares with
mentions in other files. `meta` has the `topic`, the `subtopic` and the `sentence_numbers`.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from xml.etree.ElementTree import Element

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.formats.layout import from_tokens, span_of_words
from corefsieve.formats.markup import attribute, fault, line_of, number, read_xml
from corefsieve.formats.table import Warn

_NAME = re.compile(r"(\d+)_\d+(ecb(?:plus)?)")


def is_event(span: Span) -> bool:
    """Tell an event from a person, thing, place or time."""
    return span.type.startswith(("ACTION", "NEG_ACTION"))


def read_scored_sentences(path: Path) -> dict[str, set[int]]:
    """Read `ECBplus_coreference_sentences.csv`: the sentences that count, by document id."""
    scored: dict[str, set[int]] = defaultdict(set)
    for line, row in enumerate(read_text(path).splitlines(), 1):
        cells = [cell.strip() for cell in next(csv.reader([re.sub(r"[;\t]", ",", row)]), [])]
        if len(cells) >= 3 and cells[0].isdecimal() and cells[2].isdecimal():
            scored[f"{cells[0]}_{cells[1]}"].add(int(cells[2]))
        elif scored and any(cells):
            raise InputError("expected a topic, a file and a sentence number", path, line)
    if not scored:
        raise InputError("no row has a topic, a file and a sentence number", path)
    return dict(scored)


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    root = read_xml(path, "Document")
    name = root.get("doc_name", path.name).partition(".")[0]
    tokens = root.findall("token")
    sentences = [
        (count, [(token.text or "").strip() for token in group])
        for count, group in groupby(tokens, lambda token: number(token, "sentence"))
    ]
    origin = Origin(str(path), word_lines=[line_of(token) for token in tokens])
    document = from_tokens(name, (words for _, words in sentences), origin)
    if parts := _NAME.fullmatch(name):
        document.meta.update(topic=parts[1], subtopic=parts[2])
    document.meta["sentence_numbers"] = [count for count, _ in sentences]
    index_of = {attribute(token, "t_id"): index for index, token in enumerate(tokens)}
    markables = {attribute(m, "m_id"): m for m in root.iterfind("Markables/*")}
    mentions = {key: _span(m, index_of) for key, m in markables.items() if len(m)}
    document.clusters = _clusters(root, markables, mentions, path, warn)
    yield document


def _span(markable: Element, index_of: dict[str, int]) -> Span:
    anchors = [attribute(anchor, "t_id") for anchor in markable]
    if missing := [anchor for anchor in anchors if anchor not in index_of]:
        raise fault(markable, f"there is no token {missing[0]}")
    span = span_of_words(index_of[anchor] for anchor in anchors)
    return replace(span, type=markable.tag, line=line_of(markable))


def _clusters(
    root: Element, markables: dict[str, Element], mentions: dict[str, Span], path: Path, warn: Warn
) -> list[list[Span]]:
    clusters: dict[str | Element, list[Span]] = defaultdict(list)
    alone = dict(mentions)
    for relation in root.iterfind("Relations/*"):
        if not relation.tag.endswith("_COREF"):
            continue
        targets = [markables.get(target.get("m_id", "")) for target in relation.iter("target")]
        described = next((target.attrib for target in targets if target is not None), {})
        instance = relation.get("note") or described.get("instance_id", "")
        instance = instance if relation.tag == "CROSS_DOC_COREF" else ""
        for source in relation.iter("source"):
            key = source.get("m_id", "")
            if key in mentions:
                label = described.get("TAG_DESCRIPTOR", "")
                span = replace(mentions[key], label=label, corpus_id=instance)
                clusters[instance or relation].append(span)
                alone.pop(key, None)
            else:
                warn(f"{path}, line {line_of(source)}: left out markable {key}, which has no words")
    return sorted([*map(sorted, clusters.values()), *([span] for span in alone.values())])
