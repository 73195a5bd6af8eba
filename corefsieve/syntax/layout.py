"""Cutting a text into passages that no sentence crosses: paragraphs, headings, items, turns."""

import re
from dataclasses import dataclass
from itertools import groupby

from corefsieve.lexicon.grammar import CLOSINGS
from corefsieve.lexicon.words import is_common_word
from corefsieve.syntax.bylines import find_bylines
from corefsieve.syntax.characters import HIDDEN, plain, without_markup
from corefsieve.syntax.lines import ITEM, Line, read_lines
from corefsieve.syntax.turns import Header, Label, find_headers, find_labels, find_sections

_HEADING = re.compile(r"#{1,6} +")
_FIRST_WORD = re.compile(r"[\"'(*_]*(\w*)")
_FIELD = re.compile(r"[*_]*[A-Z][\w/'-]*(?: [\w/'-]+){0,3}[*_]*:[*_]* +\S")  # Office hours: 2 p.m.
_WIDEST_WRAP = 200
_HEADING_WORDS = 12
_QUOTABLE_PASSAGES = 200


@dataclass(slots=True)
class Passage:
    """A clean copy of the original from `start` on, character for character."""

    start: int
    text: str
    paragraph: int
    kind: str
    speaker: str
    addressee: str


def find_passages(text: str) -> list[Passage]:
    """Return what is to be read, in order."""
    return _Layout(text).read()


class _Layout:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = read_lines(plain(text))
        self._widths = _block_widths(self._lines)
        self._end = max((line.end for line in self._lines if line.text), default=0)
        self._passages: list[Passage] = []
        self._open: list[Line] = []
        self._kind = "prose"
        self._voices: dict[int, tuple[str, str]] = {}  # speaker and addressee, by quoting depth

    def read(self) -> list[Passage]:
        headers = find_headers(self._lines)
        bylines = find_bylines(self._lines)
        sections = {} if headers or bylines else find_sections(self._lines)
        labels = {} if headers or sections else find_labels(self._lines)
        kind = "heading" if sections else "label"
        if bylines and 2 * len(bylines) >= len(labels):
            labels, kind = bylines, "byline"
        resume = 0
        for number, line in enumerate(self._lines):
            if number < resume:
                continue
            if not line.text:
                self._close()
            elif header := headers.get(number):
                self._read_header(header, line.depth)
                resume = header.fields[-1][1]
            elif label := labels.get(number) or sections.get(number):
                self._read_label(label, line, kind)
            else:
                if bylines and line.depth > self._lines[number - 1].depth:
                    self._find_quoted_author(line)
                self._read_line(number, line)
                if labels and not bylines and line.text.startswith("# "):
                    self._voices.clear()
        self._close()
        return self._passages

    def _read_header(self, header: Header, depth: int) -> None:
        self._close()
        if header.introduces_quote:
            self._voices[depth + 1] = header.speaker, self._voices.get(depth, ("", ""))[0]
        else:
            self._voices[depth] = header.speaker, header.addressee
        for start, end in header.fields:
            self._add(self._lines[start:end], "header")

    def _find_quoted_author(self, line: Line) -> None:
        self._close()
        for passage in self._passages[-_QUOTABLE_PASSAGES:]:
            if line.text[:40] in passage.text:
                self._voices[line.depth] = passage.speaker, ""
                break

    def _read_label(self, label: Label, line: Line, kind: str) -> None:
        self._close()
        text = line.text[label.start : label.end]
        if kind != "heading":
            name = self._text[line.start + label.start : line.start + label.end]
            self._voices[line.depth] = " ".join(name.split()), ""
            if kind == "label" and (colon := line.text.rfind(":", label.end, label.words)) >= 0:
                text = text.ljust(colon - label.start, HIDDEN) + ":"
        if not label.words:
            said = line.text[: label.start].rstrip(" -–—")
            self._add([Line(line.start, said, line.depth, line.indent)], "prose")
        self._add([Line(line.start + label.start, text, line.depth, 0)], kind)
        if not label.words:
            self._voices.clear()
        elif line.text[label.words :]:
            self._open = [_from(line, label.words)]

    def _read_line(self, number: int, line: Line) -> None:
        marks = _HEADING.match(line.text)
        if marks or line.underlined:
            self._close()
            heading = _from(line, marks.end() if marks else 0)
            heading.text = heading.text.rstrip("# ")
            self._add([heading], "heading")
        elif (bullet := ITEM.match(line.text)) and self._may_open_item(number):
            self._close()
            self._open, self._kind = [_from(line, bullet.end())], "item"
        elif line.text[0] == line.text[-1] == "|":
            self._close()
            for cell in re.finditer(r"[^|]+", line.text):
                self._add([Line(line.start + cell.start(), cell[0], line.depth, 0)], "item")
        else:
            if self._open and self._breaks_before(number):
                self._close()
            self._open.append(line)

    def _may_open_item(self, number: int) -> bool:
        """Tell a bullet from a dash or a number that wrapping put at the start of a line."""
        if not self._open or self._kind == "item" or self._open[-1].text.endswith(":"):
            return True
        following = self._lines[number + 1 : number + 2]
        return self._left_room(number) or any(ITEM.match(line.text) for line in following)

    def _left_room(self, number: int) -> bool:
        """Tell whether this line's first word would easily have fitted on the line before."""
        needed = len(self._lines[number - 1].text) + len(self._lines[number].text.split()[0])
        return needed < 0.75 * self._widths[number]

    def _breaks_before(self, number: int) -> bool:
        """Tell a line break that the writer meant from one that wrapping made."""
        before, line = self._lines[number - 1], self._lines[number]
        if line.depth != before.depth:
            return True
        if _FIELD.match(line.text) and (_FIELD.match(before.text) or self._left_room(number)):
            return True
        first = match[1] if (match := _FIRST_WORD.match(line.text)) else ""
        if before.finished:
            indented = line.indent > before.indent + 1 and self._kind != "item"
            unwrapped = len(before.text) > _WIDEST_WRAP
            return not first.islower() and (indented or unwrapped or self._left_room(number))
        if self._is_signature(number):
            return True
        if len(self._open) > 1 or not self._left_room(number):
            return False
        if before.text.islower() and line.text.islower():  # chat: a message a line
            return before.text[-1] != "," and not line.finished
        opens_sentence = first.istitle() and first != "I" and is_common_word(first.lower())
        return _is_title(before.text) and (
            opens_sentence or (first.istitle() and " " in before.text and before.text.istitle())
        )

    def _is_signature(self, number: int) -> bool:
        """Tell whether the line before is the name under a letter's closing words."""
        name = self._lines[number - 1].text
        if not (name.istitle() and _is_title(name)):
            return False
        above = [line.text for line in self._lines[max(number - 3, 0) : number - 1] if line.text]
        if not above or not above[-1].endswith(","):
            return False
        words = above[-1].split()
        return len(words) <= 4 and words[-1][:-1].lower() in CLOSINGS

    def _close(self) -> None:
        lines, kind = self._open, self._kind
        self._open, self._kind = [], "prose"
        if not lines:
            return
        spoken = any(self._voices.get(lines[0].depth, ()))
        if kind == "prose" and len(lines) == 1 and not spoken and lines[0].end < self._end:
            kind = "heading" if _is_title(lines[0].text) else kind
        self._add(lines, kind)

    def _add(self, lines: list[Line], kind: str) -> None:
        ends = [*(line.start for line in lines[1:]), lines[-1].end]
        text = "".join(
            line.text.ljust(end - line.start) for line, end in zip(lines, ends, strict=True)
        )
        paragraph = 0
        if self._passages:
            last = self._passages[-1]
            opens_turn = last.kind in ("label", "byline") and kind != last.kind
            same = opens_turn or last.kind == kind == "header"
            paragraph = last.paragraph + (not same)
        voice = self._voices.get(lines[0].depth, ("", ""))
        self._passages.append(
            Passage(lines[0].start, without_markup(text), paragraph, kind, *voice)
        )


def _from(line: Line, offset: int) -> Line:
    return Line(line.start + offset, line.text[offset:], line.depth, line.indent)


def _is_title(text: str) -> bool:
    words = text.strip("*_").split(None, _HEADING_WORDS)
    return (
        0 < len(words) <= _HEADING_WORDS
        and (words[0][0].isupper() or words[0][0].isdigit())
        and (words[-1][-1].isalnum() or words[-1][-1] == ")")
        and not any(word.endswith((".", "!", "?")) and len(word) > 4 for word in words[1:])
    )


def _block_widths(lines: list[Line]) -> list[int]:
    """Return for each line the length of the longest between the same blank lines."""
    widths: list[int] = []
    for _, block in groupby((len(line.text) for line in lines), key=bool):
        lengths = list(block)
        widths += [max(lengths)] * len(lengths)
    return widths
