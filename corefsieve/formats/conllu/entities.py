"""Reading the `Entity`, `SplitAnte` and `Bridge` attributes of CoNLL-U's last column."""

import re
from collections import defaultdict
from urllib.parse import unquote

from corefsieve.document.annotated import Origin, Span, SpanRelation
from corefsieve.document.offsets import Range
from corefsieve.document.spans import joined
from corefsieve.errors import InputError
from corefsieve.formats.table import Warn

DEFAULT_FIELDS: tuple[str, ...] = ("eid", "etype", "head", "other")
# Relations that CorefUD has no attribute for are written as a Bridge of this type.
# The validator allows only lower-case letters there.
OWN_RELATION = "x"
_OWN_KINDS = {"oneanaphora": "one-anaphora", "verbphrase": "verb-phrase"}
# Marks an entity that is there only because a relation needs one at each end.
RELATION_END = ("only", "relation")

_CHUNK = re.compile(r"(\(?)([^()]+)(\)?)|[()]")
_PIECE = re.compile(r"(.+)\[(\d{1,6})/(\d{1,6})\]")
_LINK = re.compile(r"([^<]+)<([^:]+)(?::(.*))?")


class Entities:
    """Gathers the mentions of one document, word by word."""

    def __init__(self, origin: Origin, fields: tuple[str, ...]) -> None:
        self.origin = origin
        self.fields = fields
        self.clusters: dict[str, list[Span]] = {}
        self.opened: dict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self.unfinished: dict[tuple[str, int], list[tuple[list[Range], list[str]]]] = {}
        self.links: list[tuple[int, str, str]] = []

    def add(self, misc: str, index: int) -> None:
        for attribute in misc.split("|"):
            key, _, value = attribute.partition("=")
            if key == "Entity":
                self._add_brackets(value, index)
            elif key in ("SplitAnte", "Split", "Bridge"):
                self.links += [(index, key, link) for link in value.split(",")]

    def finish(self, warn: Warn) -> tuple[list[list[Span]], list[SpanRelation]]:
        if unclosed := [(stack[0][0], name) for name, stack in self.opened.items() if stack]:
            index, name = min(unclosed)
            raise self._error(f"'({name}' is never closed", index)
        for (name, count), stack in self.unfinished.items():
            for pieces, _ in stack:
                raise self._error(f"{name} has {len(pieces)} of its {count} pieces", pieces[0][0])
        for cluster in self.clusters.values():
            cluster.sort(key=lambda span: span.pieces)
        clusters = [c for c in self.clusters.values() if c[0].features != (RELATION_END,)]
        return clusters, self._relations(warn) if self.links else []

    def _add_brackets(self, value: str, index: int) -> None:
        for opens, content, closes in _CHUNK.findall(value):
            if opens:
                values = content.split("-", len(self.fields) - 1) if "-" in content else [content]
                name = values[0].partition("-")[0]
                if self.fields[0] not in ("eid", "GRP"):
                    name = self._named_later(values)
                self.clusters.setdefault(name.partition("[")[0], [])
                if closes:
                    self._add_piece(name, (index, index + 1), values)
                else:
                    self.opened[name].append((index, values))
            elif not closes:
                raise self._error(f"cannot read the brackets of Entity={value}", index)
            elif stack := self.opened.get(content):
                start, values = stack.pop()
                self._add_piece(content, (start, index + 1), values)
            else:
                raise self._error(f"'{content})' closes no mention", index)

    def _named_later(self, values: list[str]) -> str:
        named = dict(zip(self.fields, values, strict=False))
        return named.get("eid") or named.get("GRP") or values[0]

    def _add_piece(self, name: str, piece: Range, values: list[str]) -> None:
        if name[-1:] != "]":
            self.clusters[name.partition("[")[0]].append(self._span(name, (piece,), values))
            return
        match = _PIECE.fullmatch(name)
        if not match or "[" in match[1]:
            raise self._error(f"cannot read '{name}' as a piece, such as e1[1/2]", piece[0])
        name, number, count = match[1], int(match[2]), int(match[3])
        stack = self.unfinished.setdefault((name, count), [])
        if number == 1:
            stack.append(([], values))
        waiting = next((entry for entry in reversed(stack) if len(entry[0]) == number - 1), None)
        if waiting is None:
            raise self._error(f"{match[0]} comes without piece {number - 1}", piece[0])
        waiting[0].append(piece)
        if number == count:
            stack.remove(waiting)
            self.clusters[name].append(self._span(name, joined(waiting[0]), waiting[1]))

    def _span(self, name: str, pieces: tuple[Range, ...], values: list[str]) -> Span:
        kind, head = "", None
        features: list[tuple[str, str]] = []
        for field, value in zip(self.fields, values, strict=False):
            if not value or field == "GRP" or field == "eid":
                continue
            if field == "etype" or field == "entity":
                kind = unquote(value)
            elif field == "head":
                head = self._head(value, pieces)
            elif field == "other":
                pairs = (pair.partition(":") for pair in value.split(","))
                features += [(unquote(key), unquote(setting)) for key, _, setting in pairs]
            else:
                features.append((field, unquote(value)))
        line = self.origin.word_lines[pieces[0][0]]
        return Span(pieces, head, kind, line=line, label=name, features=tuple(features))

    def _head(self, value: str, pieces: tuple[Range, ...]) -> int:
        remaining = int(value) - 1 if value.isdecimal() and len(value) < 10 else -1
        for start, end in pieces:
            if 0 <= remaining < end - start:
                return start + remaining
            remaining -= end - start
        cause = f"the head '{value}' is not the number of a word in the mention"
        raise self._error(f"{cause}; see that '# global.Entity' names the fields", pieces[0][0])

    def _relations(self, warn: Warn) -> list[SpanRelation]:
        found: dict[tuple[str, Span, str], list[Span]] = {}
        for index, key, link in self.links:
            match = _LINK.fullmatch(link)
            if not match or match[1] not in self.clusters or match[2] not in self.clusters:
                line = self.origin.word_lines[index]
                warn(f"{self.origin.path}, line {line}: left out {key}={link}: no such entities")
                continue
            anaphors, anchors = self.clusters[match[2]], self.clusters[match[1]]
            anaphor = next((s for s in reversed(anaphors) if s.start == index), anaphors[0])
            antecedent = next((s for s in reversed(anchors) if s.start <= index), anchors[0])
            kind = "bridging" if key == "Bridge" else "split-antecedent"
            subtype = unquote(match[3] or "")
            if subtype.startswith(OWN_RELATION):
                name = subtype.removeprefix(OWN_RELATION).removeprefix("_")
                kind, subtype = _OWN_KINDS.get(name, name), ""
            found.setdefault((kind, anaphor, subtype), []).append(antecedent)
        return [
            SpanRelation(kind, span, tuple(antecedents), subtype)
            for (kind, span, subtype), antecedents in found.items()
        ]

    def _error(self, cause: str, index: int) -> InputError:
        return InputError(cause, self.origin.path, self.origin.word_lines[index])
