"""Putting prose together from the pieces that a reader finds."""

import re
from html import unescape
from itertools import groupby

from corefsieve.document.prose import Block, Markup, Note, Prose, Run

_PIECE = re.compile(
    r"(?P<space>[ \t\r\n\f]+)|(?P<reference>&#?\w{1,32};?)|(?:[^ \t\r\n\f&]| (?=\w))+|&"
)
_RAISED = str.maketrans(
    "0123456789+-−–=().abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾˙ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)
_NOTE_MARK = re.compile(
    r",|,? ?[\[(]?(?:\d{1,3}|[a-z]|[ivx]+|[*†‡§∗]+)(?:[,–-] ?[\w*†‡§∗]{1,3})*[\])]?"
)
_ENDS_WORDS = re.compile(r"(?:[^\W\d_]{2}|[.,;:!?'\"’”])\)?$")
_TAKES_POWERS = re.compile(
    r"(?<![^\W\d_])(?:[kcdmnµμ]m|ft|in|yd|mi|mc|sec|sin|cos|tan|log|chi|inch|met(?:re|er)s?)$"
)


def raised(before: str, text: str) -> str:
    """Write a superscript so that it cannot run into what stands before it. A note's mark goes.

    Gives: "10⁶", "5 km²", "2nd", and "Helen Marsh" for a name with a raised 1.
    """
    mark, before = text.strip(), before[-12:]
    is_apart = not before[-1:].strip() and not mark.isdecimal()
    if not mark or is_apart or mark in ("st", "nd", "rd", "th", "®", "™"):
        return text
    if _NOTE_MARK.fullmatch(mark) and _ENDS_WORDS.search(before):
        new = "" if not _TAKES_POWERS.search(before) else mark.translate(_RAISED)
    elif re.search("[A-Za-z0-9]", new := mark.translate(_RAISED)):
        new = "™" if mark == "TM" else f"^({mark})"
    return text.replace(mark, new)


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
        self._notes: list[Note] = []
        self._passed_over: dict[tuple[str, str], dict[int, None]] = {}

    def gap(self, width: str) -> None:
        """Ask for a space, a line break or a blank line before the next piece."""
        self._gap = max(self._gap, width, key=("", " ", "\n", "\n\n").index)

    @property
    def next(self) -> int:
        """Where the next piece will begin."""
        return self.size and self.size + len(self._gap)

    @property
    def ending(self) -> str:
        """The last few characters."""
        return "".join(self._pieces[-24:])[-12:] + self._gap

    def begin_note(self, page: int | None) -> None:
        self.gap("\n\n")
        self._notes.append(Note(self.next, page))

    def pass_over(self, what: str, number: int, unit: str = "page") -> None:
        self._passed_over.setdefault((what, unit), {})[number] = None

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
        passed_over = tuple(
            f"{what} ({unit}{'s' * (len(numbers) > 1)} {_listed(sorted(numbers))})"
            for (what, unit), numbers in self._passed_over.items()
        )
        return Prose(
            "".join(self._pieces), blocks, pages=tuple(self.pages), markup=markup,
            notes=tuple(self._notes), passed_over=passed_over,
        )  # fmt: skip


def _listed(numbers: list[int]) -> str:
    """Write 1, 2, 3 and 7 as "1-3, 7"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
