"""MUC's SGML: `<COREF ID="1">Ada</COREF> fed <COREF ID="2" REF="1">her</COREF> cat`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from html import escape, unescape
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, Origin, Span
from corefsieve.document.spans import all_spans, characters, map_spans
from corefsieve.errors import InputError
from corefsieve.formats.brackets import bracketed, crossing
from corefsieve.formats.layout import from_characters
from corefsieve.formats.links import IDENTITY, gather
from corefsieve.formats.output import Output
from corefsieve.formats.table import Warn

_ATTRIBUTE = re.compile(r"""\s*+([\w.-]++)\s*+=\s*+("[^"<]*+"|'[^'<]*+'|[^\s<>"']++)""")
_TAG = re.compile(rf"<(/?)([a-z]\w*+)((?:{_ATTRIBUTE.pattern})*+)\s*+>|</?coref\b", re.IGNORECASE)
_INLINE = frozenset(("coref", "s", "enamex", "timex", "numex"))  # any other tag parts paragraphs
_NAMES = ("docno", "docid")
_OWN = ("id", "ref", "type")


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    source = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    draft, position, line = _Draft(path, 1), 0, 1
    for tag in _TAG.finditer(source):
        draft.add(source[position : tag.start()])
        line += source.count("\n", position, tag.start())
        if not tag[2]:
            raise InputError("a COREF tag is broken; check its quotation marks", path, line)
        if tag[2].lower() == "doc":
            if tag[1] or draft.length or draft.name:
                yield draft.document(warn)
            draft = _Draft(path, line)
        else:
            draft.take(tag[2].lower(), bool(tag[1]), tag[3], line)
        position, line = tag.end(), line + tag[0].count("\n")
    draft.add(source[position:])
    if draft.length or draft.name or draft.opened:
        yield draft.document(warn)


def _unescaped(text: str) -> str:
    """Only a whole entity counts: "R&reg" is as it was typed."""
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text)


class _Draft:
    """One document, as far as it has been read."""

    def __init__(self, path: Path, line: int) -> None:
        self.path, self.line, self.name, self.is_naming = path, line, "", False
        self.parts: list[str] = []
        self.length, self.gap = 0, ""  # white space waits, in case a paragraph ends after it
        self.is_parted = True
        self.opened: list[tuple[int, int, dict[str, str]]] = []
        self.spans: dict[str, Span] = {}
        self.references: list[tuple[str, str, int]] = []

    def add(self, raw: str) -> None:
        text = _unescaped(raw)
        if self.is_naming:
            self.name = self.name or text.strip()
        elif not text.strip():
            self.gap += text
        else:
            words = text.rstrip()
            start = "\n\n" * bool(self.length) + words.lstrip()
            self.parts.append(start if self.is_parted else self.gap + words)
            self.length += len(self.parts[-1])
            self.gap, self.is_parted = text[len(words) :], False

    def take(self, tag: str, closes: bool, attributes: str, line: int) -> None:
        self.is_naming = tag in _NAMES and not closes
        self.is_parted |= tag not in _INLINE
        if tag == "coref" and not closes:
            pairs = _ATTRIBUTE.findall(attributes)
            values = {k.lower(): _unescaped(v[1:-1] if v[0] in "\"'" else v) for k, v in pairs}
            self.opened.append((self.length, line, values))
        elif tag == "coref":
            if not self.opened:
                raise InputError("</COREF> closes no mention", self.path, line)
            start, line, values = self.opened.pop()
            if not (name := values.get("id", "").strip()) or name in self.spans:
                raise InputError("each COREF needs an ID of its own", self.path, line)
            features = tuple(pair for pair in values.items() if pair[0] not in _OWN)
            self.spans[name] = Span(((start, self.length),), line=line, features=features)
            self.references += ((name, other, line) for other in values.get("ref", "").split())

    def document(self, warn: Warn) -> AnnotatedDocument:
        if self.opened:
            raise InputError("<COREF> is never closed", self.path, self.opened[-1][1])
        links = []
        for name, other, line in self.references:
            if other in self.spans:
                links.append((IDENTITY, name, other))
            else:
                warn(f"{self.path}, line {line}: REF={other!r} names no mention of this document")
        clusters = sorted(gather(self.spans, links)[0])
        text, origin = "".join(self.parts), Origin(str(self.path), self.line)
        draft = AnnotatedDocument(
            self.name or self.path.stem, text, [], [], clusters, origin=origin
        )
        document = from_characters(draft, warn)
        return map_spans(document, lambda span: _with_head(span, document))


def _with_head(span: Span, document: AnnotatedDocument) -> Span:
    """The last word of MIN, the least that a response must cover, stands for the head."""
    least = dict(span.features).get("min", "").partition("|")[0].split()
    pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, least)) + r"(?!\w)"
    ((start, end),) = characters(document, span)
    if not least or not (found := re.search(pattern, document.text[start:end])):
        return span
    words = range(span.start, span.end)
    return replace(
        span, head=next(n for n in words if document.words[n].end >= start + found.end())
    )


def render(document: AnnotatedDocument, output: Output) -> str:
    document = output.without(document, "mentions that cross", crossing(all_spans(document)))
    tags = []
    number = 0
    for cluster in document.clusters:
        for place, span in enumerate(sorted(cluster)):
            number += 1
            values = {"ID": str(number)}
            if place:
                values |= {"TYPE": "IDENT", "REF": str(number - 1)}
            if span.head is not None:
                values["MIN"] = document.words[span.head].text
            for key, value in span.features:
                key = re.sub(r"[^\w.-]", "_", key.lower()) or "_"
                values[(f"{key}_" if key in _OWN else key).upper()] = value
            attributes = " ".join(f'{key}="{escape(value)}"' for key, value in values.items())
            tags.append((*document.extent(span), f"<COREF {attributes}>", "</COREF>"))
    body = bracketed(document.text, tags, partial(escape, quote=False))
    return f"<DOC>\n<DOCNO>{escape(document.id)}</DOCNO>\n<TEXT>\n{body}\n</TEXT>\n</DOC>\n"
