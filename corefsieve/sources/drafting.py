"""Putting prose together from the pieces that a reader finds."""

import re
from html import unescape

from corefsieve.document.prose import Block, Markup, Prose, Run

_PIECE = re.compile(
    r"(?P<space>[ \t\r\n\f]+)|(?P<reference>&#?\w{1,32};?)|(?:[^ \t\r\n\f&]| (?=\w))+|&"
)


def with_line_feeds(text: str) -> str:
    """Put a line feed for each lone carriage return, which moves no offset."""
    return re.sub("\r(?!\n)", "\n", text)


class Draft:
    """Prose as it grows. A gap is written only between two pieces of text, and the widest wins."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pages: list[int] = []
        self._runs: list[Run] = []
        self._pieces: list[str] = []
        self.size = 0
        self._gap = ""

    def gap(self, width: str) -> None:
        """Ask for a space, a line break or a blank line before the next piece."""
        self._gap = max(self._gap, width, key=("", " ", "\n", "\n\n").index)

    @property
    def next(self) -> int:
        """Where the next piece will begin."""
        return self.size and self.size + len(self._gap)

    def add(self, text: str, source: tuple[int, int] | None = None) -> None:
        if not text:
            return
        start = self.next
        self._pieces += [self._gap if self.size else "", text]
        self.size, self._gap = start + len(text), ""
        if source:
            self._runs.append(Run(start, self.size, *source))

    def copy(self, source: str, start: int, end: int, escaped: bool = True) -> None:
        """Take words over from markup, with single spaces and with `&amp;` as `&`."""
        for piece in _PIECE.finditer(source, start, end):
            if piece["space"]:
                self.gap(" ")
                continue
            if self._gap == " " and self._runs and self._runs[-1].end == self.size:
                last = self._runs[-1].source_end
                if source[last : piece.start()].isspace():
                    self._runs.append(Run(self.size, self.size + 1, last, piece.start()))
            reference = escaped and piece["reference"]
            self.add(unescape(reference) if reference else piece[0], piece.span())

    def mark(self, start: int, kind: str, speaker: str = "") -> None:
        """Make a block of what was added from `start` on."""
        if start < self.size:
            self.blocks.append(Block(start, self.size, kind, speaker))

    def prose(self, source: str | None = None, escaped: bool = True) -> Prose:
        markup = None if source is None else Markup(source, tuple(self._runs), escaped)
        blocks = tuple(sorted(self.blocks))
        return Prose("".join(self._pieces), blocks, pages=tuple(self.pages), markup=markup)
