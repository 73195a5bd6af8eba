"""brat's standoff files: `x.ann` holds character offsets into `x.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.document.spans import characters
from corefsieve.errors import InputError
from corefsieve.files import read_text, write_text
from corefsieve.formats.layout import from_characters, quotes
from corefsieve.formats.links import IDENTITY, gather, link_kind, links_within, numbered
from corefsieve.formats.litbank import MENTION_KINDS
from corefsieve.formats.output import Output
from corefsieve.formats.table import Warn

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) +(\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?")
_RELATION = re.compile(r"R\S*\s+(\S+) +\S+?:(\S+) +\S+?:(\S+)")
_SET = re.compile(r"\*\s+(\S+) +(.+)")
_EVENT = re.compile(r"(E\S*)\s+\S+?:(\S+).*")
_NOTE = re.compile(r"#|[AMN]\S*\s")
# LitBank marks each mention twice: with its category, and with its entity's name and number.
_CATEGORY = re.compile(r"(PROP|NOM|PRON)_(\w+)")
_ENTITY_NAME = re.compile(r".+-\d+")
_UNTYPED = "Mention"


def read(path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    path = path.with_suffix(".ann") if path.suffix.lower() == ".txt" else path
    mentions: dict[str, Span] = {}
    quoted: dict[str, str] = {}
    stands_for: dict[str, str] = {}
    links: list[tuple[int, str, str, str]] = []
    for line, row in enumerate(re.split(r"\r\n?|\n", read_text(path)), 1):
        row = row.strip()
        if match := _TEXT_BOUND.fullmatch(row):
            if match[1] in mentions:
                raise InputError(f"{match[1]} is defined twice", path, line)
            mentions[match[1]], quoted[match[1]] = _span(match[2], match[3], line), match[4] or ""
        elif match := _RELATION.fullmatch(row):
            links.append((line, link_kind(match[1]), match[2], match[3]))
        elif match := _SET.fullmatch(row):
            first, *rest = match[2].split()
            links += [(line, link_kind(match[1]), name, first) for name in rest]
        elif match := _EVENT.fullmatch(row):
            stands_for[match[1]] = match[2]
        elif row and not _NOTE.match(row):
            raise InputError("not a brat annotation, such as 'T1<tab>Type 0 3<tab>Ada'", path, line)
    text = _text(path, mentions, quoted)
    entities = _merge_entity_names(mentions, stands_for)
    resolved = links_within(entities)
    for line, kind, *ends in links:
        anaphor, antecedent = (stands_for.get(name, name) for name in ends)
        if missing := [name for name in (anaphor, antecedent) if name not in mentions]:
            raise InputError(f"no mention is named {missing[0]}", path, line)
        resolved.append((kind, anaphor, antecedent))
    if links and not entities and all(kind != IDENTITY for kind, _, _ in resolved):
        kinds = ", ".join(sorted({kind for kind, _, _ in resolved}))
        warn(f"{path}: no link has a label that means identity, such as Coref; found {kinds}")
    clusters, relations = gather(mentions, resolved)
    draft = AnnotatedDocument(
        path.stem, text, [], [], clusters, relations, origin=Origin(str(path))
    )
    yield from_characters(draft, warn)


def _span(label: str, offsets: str, line: int) -> Span:
    pairs = (piece.split() for piece in offsets.split(";"))
    pieces = tuple((int(start), int(end)) for start, end in pairs)
    if category := _CATEGORY.fullmatch(label):
        return Span(pieces, type=category[2], kind=MENTION_KINDS[category[1]], line=line)
    if _ENTITY_NAME.fullmatch(label):
        return Span(pieces, line=line, label=label)
    return Span(pieces, type="" if label == _UNTYPED else label, line=line)


def _text(path: Path, mentions: dict[str, Span], quoted: dict[str, str]) -> str:
    """Read the text. Its line ends may have been changed since the offsets were counted."""
    source = path.with_suffix(".txt")
    saved = read_text(source)
    wrong: list[str] = []
    for text in (saved, saved.replace("\r\n", "\n")):
        wrong = [
            n for n, s in mentions.items() if quoted[n] and not quotes(text, s.pieces, quoted[n])
        ]
        if not wrong:
            return text
    span = mentions[wrong[0]]
    cause = f"{source.name} has {text[span.start : span.end][:60]!r} at {span.start}-{span.end}"
    raise InputError(f"{cause}, not {quoted[wrong[0]][:60]!r}", path, span.line)


def _merge_entity_names(mentions: dict[str, Span], stands_for: dict[str, str]) -> list[list[str]]:
    """Fold a mention's two marks into one, and group the mentions that have one entity name."""
    categories = {span: name for name, span in mentions.items() if span.kind}
    entities: dict[str, list[str]] = defaultdict(list)
    for name, span in list(mentions.items()):
        if span.label:
            if twin := categories.pop(span, None):
                mentions[twin] = replace(mentions[twin], label=span.label)
                stands_for[name] = twin
                del mentions[name]
            entities[span.label].append(twin or name)
    return list(entities.values())


def render(document: AnnotatedDocument, output: Output) -> str:
    groups, number_of = numbered(output.with_relation_ends(document))
    rows = [_text_bound(document, number, span) for group in groups for number, span in group]
    rows += [
        "*\tCoreference " + " ".join(f"T{n}" for n, _ in group) for group in groups if group[1:]
    ]
    pairs = ((r, antecedent) for r in document.relations for antecedent in r.antecedents)
    rows += [
        f"R{count}\t{'_'.join(r.kind.split())} Arg1:T{number_of[r.anaphor]} Arg2:T{number_of[to]}"
        for count, (r, to) in enumerate(pairs, 1)
    ]
    return "".join(f"{row}\n" for row in rows)


def _text_bound(document: AnnotatedDocument, number: int, span: Span) -> str:
    # A row cannot hold a line end, so brat makes each line of a mention a fragment.
    line = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
    fragments = [
        m for piece in characters(document, span) for m in line.finditer(document.text, *piece)
    ]
    start = document.words[span.start].start
    offsets = ";".join(f"{m.start()} {m.end()}" for m in fragments) or f"{start} {start}"
    label = re.sub(r"\W", "_", span.type) or _UNTYPED
    return f"T{number}\t{label} {offsets}\t{' '.join(m[0] for m in fragments)}"


def save_text(text: str, annotations: Path) -> None:
    """Write the text beside its annotations, but never over a text that has none."""
    file = annotations.with_suffix(".txt")
    if file == annotations:
        raise InputError("brat keeps the text under this name; name the .ann file", file)
    if file.exists() and not annotations.exists() and read_text(file) != text:
        raise InputError(
            "holds another text, which brat's would replace; choose another name", file
        )
    write_text(file, text)
