"""LitBank's own tables: `x.ann` counts the sentences and tokens of `x.txt`, end inclusive."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.formats.layout import from_tokens
from corefsieve.formats.links import gather, link_kind, links_within
from corefsieve.formats.table import Warn

MENTION_KINDS = {"PROP": "name", "NOM": "nominal", "PRON": "pronoun"}


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    path = path.with_suffix(".ann") if path.suffix.lower() == ".txt" else path
    lines = read_text(path.with_suffix(".txt")).splitlines()
    document = from_tokens(path.stem, map(str.split, lines), Origin(str(path)))
    mentions: dict[str, Span] = {}
    ties: list[tuple[int, str, str, str]] = []
    for line, row in enumerate(read_text(path).splitlines(), 1):
        kind, *cells = row.strip().split("\t")
        if kind == "MENTION" and len(cells) >= 8:
            mentions[cells[0]] = _mention(document, cells, path, line)
        elif kind in ("COREF", "COP", "APPOS") and len(cells) >= 2:
            ties.append((line, kind, cells[0], cells[1]))
        elif kind:
            raise InputError("expected a whole MENTION, COREF, COP or APPOS row", path, line)
    entities: dict[str, list[str]] = defaultdict(list)
    links = []
    for line, kind, one, other in ties:
        if one not in mentions or (kind != "COREF" and other not in mentions):
            missing = other if one in mentions else one
            warn(f"{path}, line {line}: left out this {kind} row: no mention is named {missing}")
        elif kind == "COREF":
            mentions[one] = replace(mentions[one], label=other)
            entities[other].append(one)
        else:
            links.append((link_kind(kind), one, other))
    document.clusters, document.relations = gather(
        mentions, links + links_within(entities.values())
    )
    yield document


def _mention(document: AnnotatedDocument, cells: list[str], path: Path, line: int) -> Span:
    def word(sentence: str, token: str) -> int:
        if (sentence + token).isdecimal() and sentence and token and len(sentence + token) < 18:
            found = document.sentences[int(sentence) : int(sentence) + 1]
            if found and found[0].start + int(token) < found[0].end:
                return found[0].start + int(token)
        raise InputError(f"the text has no token {token} in sentence {sentence}", path, line)

    start, end = word(*cells[1:3]), word(*cells[3:5]) + 1
    text = [word.text for word in document.words[start:end]]
    if not text or "".join(text) != "".join(cells[5].split()):
        raise InputError(f"the text has {' '.join(text)[:60]!r} here, not {cells[5]!r}", path, line)
    return Span(((start, end),), type=cells[6], kind=MENTION_KINDS.get(cells[7], ""), line=line)
