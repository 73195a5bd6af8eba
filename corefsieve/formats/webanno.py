"""WebAnno TSV 3, which INCEpTION also writes: a token a row, with columns for each layer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Origin, Span, Word
from corefsieve.errors import InputError
from corefsieve.formats.layout import utf16_positions
from corefsieve.formats.links import IDENTITY, gather, link_kind, links_within, numbered
from corefsieve.formats.output import Output
from corefsieve.formats.table import Warn

_LAYER = re.compile(r"#T_(SP|CH|RL)=(.*)")
_COREFERENCE_LAYER = re.compile(r"coref|refer|anaph|mention|markable", re.IGNORECASE)
_ROW = re.compile(r"((\d+)-\d+)(\.\d+)?\t(\d{1,12})-(\d{1,12})\t")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)\])?")
_ADDRESS = re.compile(r"(\d+-\d+(?:\.\d+)?)(?:\[(\d+)_(\d+)\])?")
_CHAIN_LINK = re.compile(r".*->(\d+)-\d+")
_ESCAPED = re.compile(r"\\(->|[][\\|_;*])")
_RESERVED = re.compile(r"->|[][\\|_;*]")
# GUM, the largest corpus in this format, counts appositions and predicates as identity.
_ALSO_IDENTITY = ("appos", "pred", "*", "_")
_LONGEST_GAP = 1000
_HEADING = """\
#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent

"""


class _Layer(NamedTuple):
    kind: str
    name: str
    features: list[str]
    column: int


class _Row(NamedTuple):
    line: int
    word: int
    cells: list[str]


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    layers: list[_Layer] = []
    rows: list[_Row] = []
    origin = Origin(str(path))
    document = AnnotatedDocument(path.stem, "", [], [], origin=origin)
    parts: list[str] = []
    width, sentence, saved_end = 3, "", 0
    for line, row in enumerate(lines, 1):
        if layer := _LAYER.match(row):
            name, *features = layer[2].strip().rstrip("|").split("|")
            layers.append(_Layer(layer[1], name, features or [""], width))
            width += len(features) or 1
        if not row.strip() or row[0] == "#":
            continue
        match, cells = _ROW.match(row), row.rstrip("\r\n").split("\t")
        if not match or len(cells) < width:
            cause = f"expected {width} columns with tabs between, starting like '1-1<tab>0-3'"
            raise InputError(cause, path, line)
        if not match[3] or not rows:
            words, text = document.words, _unescape(cells[2])
            size = max(0, min(int(match[4]) - saved_end, _LONGEST_GAP))
            gap = (" " if match[2] == sentence else "\n") * size
            if match[2] != sentence:
                document.sentences.append(
                    AnnotatedSentence(len(words), 0, opens_paragraph=size > 1)
                )
            start = (words[-1].end if words else 0) + size
            words.append(Word(text, start, start + len(text)))
            parts.append(gap + text)
            origin.word_lines.append(line)
            document.sentences[-1].end, sentence, saved_end = len(words), match[2], int(match[5])
        else:
            warn(f"{path}, line {line}: labels on part of a token are read as on all of it")
        rows.append(_Row(line, len(document.words) - 1, cells))
    document.text = "".join(parts)
    _add_clusters(document, layers, rows, path)
    yield document


def _add_clusters(
    document: AnnotatedDocument, layers: list[_Layer], rows: list[_Row], path: Path
) -> None:
    span_layers = {layer.name: layer for layer in layers if layer.kind == "SP"}
    linking = [
        layer
        for layer in layers
        if layer.kind == "CH" or (layer.kind == "RL" and ".dependency." not in layer.name)
    ]
    chosen = min(
        linking + list(span_layers.values()),
        key=lambda layer: (layer.kind == "SP", not _COREFERENCE_LAYER.search(layer.name)),
        default=None,
    )
    if chosen is None or (chosen.kind == "SP" and not _COREFERENCE_LAYER.search(chosen.name)):
        return
    if chosen.kind == "CH":
        mentions, links = _chains(chosen, rows, path)
    elif chosen.kind == "SP":
        mentions, links = _spans(chosen, rows), []
    elif base := span_layers.get(chosen.features[-1].removeprefix("BT_")):
        mentions = _spans(base, rows)
        links = list(_relations(chosen, rows, mentions, path))
    elif chosen.features[-1].endswith(".Token"):
        mentions = {row.cells[0]: Span(((row.word, row.word + 1),), line=row.line) for row in rows}
        links = list(_relations(chosen, rows, mentions, path))
        mentions = {key: mentions[key] for _, *ends in links for key in ends}
    else:
        raise InputError(f"no '#T_SP=' line declares the layer that {chosen.name} links", path)
    document.clusters, document.relations = gather(mentions, links)


def _values(cell: str) -> list[tuple[str, str]]:
    """Split `person[4]|place[5]` into values and span numbers."""
    matches = map(_NUMBERED.fullmatch, _STACKED.findall("" if cell == "_" else cell))
    return [("" if m[1] == "*" else _unescape(m[1]), m[2] or "") for m in matches if m]


def _extend(mentions: dict[str, Span], key: str, row: _Row, kind: str) -> None:
    first = mentions.get(key) or Span(((row.word, row.word),), type=kind, line=row.line)
    mentions[key] = Span(((first.start, row.word + 1),), type=first.type or kind, line=first.line)


def _spans(layer: _Layer, rows: list[_Row]) -> dict[str, Span]:
    """Key each span by its number or, if it has none, by its row."""
    mentions: dict[str, Span] = {}
    typed = next((n for n, f in enumerate(layer.features) if f in ("entity", "value", "type")), 0)
    for row in rows:
        for offset, cell in enumerate(row.cells[layer.column : layer.column + len(layer.features)]):
            for value, number in _values(cell):
                _extend(mentions, number or row.cells[0], row, value if offset == typed else "")
    return mentions


def _relations(
    layer: _Layer, rows: list[_Row], mentions: dict[str, Span], path: Path
) -> Iterator[tuple[str, str, str]]:
    for line, _, cells in rows:
        addresses = cells[layer.column + len(layer.features) - 1]
        labels = _STACKED.findall(cells[layer.column]) if layer.features[1:] else []
        for at, address in enumerate(addresses.split("|") if addresses != "_" else []):
            if not (match := _ADDRESS.fullmatch(address)):
                raise InputError(f"cannot read {address!r} as a link, such as 2-3[7_4]", path, line)
            source = match[1] if match[2] in (None, "0") else match[2]
            target = cells[0] if match[3] in (None, "0") else match[3]
            if source not in mentions or target not in mentions:
                raise InputError(f"the link {address} names a span that is not there", path, line)
            label = labels[at] if at < len(labels) else "*"
            yield (
                IDENTITY if label in _ALSO_IDENTITY else link_kind(_unescape(label)),
                source,
                target,
            )


def _chains(
    layer: _Layer, rows: list[_Row], path: Path
) -> tuple[dict[str, Span], list[tuple[str, str, str]]]:
    mentions: dict[str, Span] = {}
    chains: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        # One column has `type[chain]`, the other `relation->chain-position`, in either order.
        cells = row.cells[layer.column : layer.column + 2]
        types, links = cells[::-1] if "->" in cells[0] else (cells[0], cells[-1])
        kinds = [kind for kind, _ in _values(types)]
        for at, link in enumerate(_STACKED.findall(links) if links != "_" else []):
            if not (match := _CHAIN_LINK.fullmatch(link)):
                raise InputError(f"cannot read {link!r} as a link, such as *->1-2", path, row.line)
            key = link.rpartition("->")[2]
            chains[match[1]].append(key)
            _extend(mentions, key, row, "".join(kinds[at : at + 1]))
    return mentions, links_within(chains.values())


def _unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text)


def _escape(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", " ".join(text.split()))


def render(document: AnnotatedDocument, output: Output) -> str:
    words, positions = document.words, utf16_positions(document.text)
    addresses = [
        f"{count}-{index + 1}"
        for count, sentence in enumerate(document.sentences, 1)
        for index in range(sentence.end - sentence.start)
    ]
    groups, number_of = numbered(output.with_relation_ends(document))
    spans = dict(pair for group in groups for pair in group)
    links = [("coref", later[0], earlier[0]) for g in groups for earlier, later in pairwise(g)]
    for relation in document.relations:
        source = number_of[relation.anaphor]
        links += [(relation.kind, source, number_of[span]) for span in relation.antecedents]
    columns: list[tuple[list[str], list[str], list[str]]] = [([], [], []) for _ in words]
    for number, span in spans.items():
        for index in range(span.start, span.end):
            columns[index][0].append(f"{_escape(span.type) or '*'}[{number}]")
    for label, source, target in links:
        _, labels, sources = columns[spans[target].start]
        labels.append(_escape(label))
        sources.append(f"{addresses[spans[source].start]}[{source}_{target}]")
    rows = []
    for sentence in document.sentences:
        text = document.text[slice(*document.extent(sentence))]
        lines = text.replace("\\", "\\\\").replace("\r", "\\r").split("\n")
        rows += ["", *(f"#Text={line}" for line in lines)]
        for index in range(sentence.start, sentence.end):
            word = words[index]
            offsets = f"{positions[word.start]}-{positions[word.end]}"
            cells = ("|".join(values) or "_" for values in columns[index])
            rows.append("\t".join([addresses[index], offsets, _escape(word.text), *cells, ""]))
    return _HEADING + "".join(f"{row}\n" for row in rows)
