"""SACR's inline brackets: `{Ann:role=subj Ann} fed {Cat {Ann her} cat}`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.document.spans import all_spans, place
from corefsieve.errors import InputError
from corefsieve.formats.brackets import bracketed, crossing
from corefsieve.formats.layout import from_characters
from corefsieve.formats.output import Output
from corefsieve.formats.table import Warn

_QUOTED = r'"(?:\\"|[^"])*"'
_FEATURE = re.compile(rf'(\w+)=(?:({_QUOTED})|([^\s,;{{}}"]*))')
_MARK = re.compile(
    rf'\{{([^\s:{{}}]+)(?::((?:\w+=(?:{_QUOTED}|[^\s,;{{}}"]*+)[,;]?)*+))?(?:\s|$)|[{{}}]'
)
_PART = re.compile(r"\*{5,}")  # a line that parts two paragraphs, as a blank one does
_BREAK = "\\n"  # these two characters are a line break inside a paragraph
_METADATA = re.compile(r"#\s*(textid|title)\s*:(.*)", re.IGNORECASE)


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    metadata: dict[str, str] = {}
    parts: list[str] = []
    chains: dict[str, list[Span]] = {}
    opened: list[tuple[int, int, re.Match[str]]] = []
    length, gap = 0, ""
    for line, row in enumerate(lines, 1):
        row = row.rstrip()
        if not row or row[0] == "#" or _PART.fullmatch(row):
            if match := _METADATA.match(row):
                metadata[match[1].lower()] = match[2].strip()
            gap = gap and "\n\n"
            continue
        parts.append(gap)
        length, position, gap = length + len(gap), 0, "\n"
        for mark in _MARK.finditer(row):
            parts.append(row[position : mark.start()].replace(_BREAK, "\n"))
            length, position = length + len(parts[-1]), mark.end()
            if mark[1]:
                chains.setdefault(mark[1], [])
                opened.append((length, line, mark))
            elif mark[0] == "{":
                raise InputError("expected a chain's name and a space after '{'", path, line)
            elif not opened:
                raise InputError("'}' closes no mention", path, line)
            else:
                span = _span(*opened.pop(), length)
                chains[span.label].append(span)
        parts.append(row[position:].replace(_BREAK, "\n"))
        length += len(parts[-1])
    if opened:
        raise InputError(f"'{{{opened[-1][2][1]}' is never closed", path, opened[-1][1])
    name = metadata.pop("textid", "") or path.stem
    clusters = [sorted(chain) for chain in chains.values()]
    draft = AnnotatedDocument(name, "".join(parts), [], [], clusters, origin=Origin(str(path)))
    draft.meta.update(metadata)
    yield from_characters(draft, warn)


def _span(start: int, line: int, opening: re.Match[str], end: int) -> Span:
    features = {
        key: quoted[1:-1].replace('\\"', '"') or bare
        for key, quoted, bare in _FEATURE.findall(opening[2] or "")
    }
    kind = features.pop("type", "")
    return Span(
        ((start, end),), type=kind, line=line, label=opening[1], features=tuple(features.items())
    )


def render(document: AnnotatedDocument, output: Output) -> str:
    document = output.without(document, "mentions that cross", crossing(all_spans(document)))
    text = document.text.translate(str.maketrans("{}", "()"))
    if text != document.text:
        output.warn(f"{place(document)}: sacr cannot hold braces in the text; wrote round brackets")
    if (plain := re.sub(r"\\(?=n)|(?m:^)\*(?=\*{4,}\s*(?m:$))", "/", text)) != text:
        output.warn(f"{place(document)}: sacr reads \\n and ***** as breaks; wrote / in them")
        text = plain
    braces = []
    names: set[str] = set()
    for number, cluster in enumerate(filter(None, document.clusters), 1):
        name = re.sub(r"\W", "_", cluster[0].label)
        while not name or name.isdigit() or name in names:
            name = f"{name}_{number}" if name in names else f"C{number}"
        names.add(name)
        braces += [(*document.extent(s), f"{{{name}{_features(s)} ", "}") for s in cluster]
    # A line that starts with "#" would be read as metadata.
    body = re.sub(r"(?<![^\r\n])#", " #", bracketed(text, braces))
    heading = {"title": document.meta.get("title"), "textid": document.id}
    rows = [f"#{key}:{' '.join(str(value).split())}" for key, value in heading.items() if value]
    return "\n\n".join([*rows, body]) + "\n"


def _quoted(value: str) -> str:
    return " ".join(value.rstrip("\\").replace('"', '\\"').split())


def _features(span: Span) -> str:
    pairs = [("type", span.type)] * bool(span.type) + list(span.features)
    written = ",".join(
        '{}="{}"'.format(re.sub(r"\W", "_", key) or "_", _quoted(value)) for key, value in pairs
    )
    return written and f":{written}"
