"""A text with what its file or conversation says about it, and the way back to that source."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from corefsieve.errors import InputError

T = TypeVar("T")


class Block(NamedTuple):
    """The characters from `start` up to `end`, which the source marks as a unit."""

    start: int
    end: int
    # heading, item, turn, label (the name before a turn), code, unread, fixed (read, but never
    # changed) or comment (kept out of chunks)
    kind: str
    speaker: str = ""


class Note(NamedTuple):
    """A footnote, text box or the like. These follow the body, each up to the next."""

    start: int
    page: int | None


class Run(NamedTuple):
    """Characters of the prose, and those of the source that they stand for."""

    start: int
    end: int
    source_start: int
    source_end: int


@dataclass(frozen=True, slots=True)
class Markup:
    """A page or a file of subtitles, with the place in it of each run of its prose."""

    source: str
    runs: tuple[Run, ...]
    escaped: bool = True  # whether it writes `&` and `<` as HTML does

    def place(self, start: int, end: int) -> tuple[int, int] | None:
        """Return where these characters of the prose stand, unless markup lies among them."""
        low = bisect_right(self.runs, start, key=lambda run: run.end)
        runs = self.runs[low : bisect_left(self.runs, end, key=lambda run: run.start)]
        if not runs or runs[0].start > start or runs[-1].end < end:
            return None
        if any(a.source_end != b.source_start for a, b in pairwise(runs)):
            return None
        first, last = runs[0], runs[-1]
        return first.source_start + start - first.start, last.source_end + end - last.end


class Content(NamedTuple):
    """Where the words of a message stand. `part` counts in a content that is a list."""

    message: int
    part: int | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Prose:
    """What a reader made of a file or a conversation. Resolve it as you would a text.

    What comes before `start` is context: it offers antecedents, and is never rewritten.
    """

    text: str
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    start: int = 0
    pages: tuple[int, ...] = field(default=(), repr=False)  # where each page begins
    # The offsets of these count from `start`.
    markup: Markup | None = field(default=None, repr=False)
    contents: tuple[Content, ...] = field(default=(), repr=False)
    messages: tuple[Mapping[str, Any], ...] | None = field(default=None, repr=False)
    notes: tuple[Note, ...] = field(default=(), repr=False)
    passed_over: tuple[str, ...] = field(default=(), repr=False)  # "a picture (page 2)"

    def page_at(self, offset: int) -> int | None:
        """Return the page of a character, counting from 1, if there are pages."""
        note = note_at(self, offset)
        return note.page if note else bisect_right(self.pages, offset) or None


def note_at(prose: Prose, offset: int) -> Note | None:
    passed = bisect_right(prose.notes, offset, key=lambda note: note.start)
    return prose.notes[passed - 1] if passed else None


def with_context(source: T, context: str | Prose | None) -> T | Prose:
    """Put earlier text before a text. A new paragraph begins unless white space joins them."""
    if context is None:
        return source
    if not isinstance(source, str | Prose) or not isinstance(context, str | Prose):
        raise InputError("context is a text, and goes before a text that is not yet tokenised")
    earlier = Prose(context) if isinstance(context, str) else context
    own = Prose(source) if isinstance(source, str) else source
    joined = not earlier.text or earlier.text[-1].isspace() or own.text[:1].isspace()
    opening = earlier.text if joined else f"{earlier.text}\n\n"
    shift = len(opening)
    moved = (
        block._replace(start=block.start + shift, end=block.end + shift) for block in own.blocks
    )
    return replace(
        own,
        text=opening + own.text,
        blocks=(*earlier.blocks, *moved),
        start=own.start + shift,
        pages=tuple(page + shift for page in own.pages),
        notes=tuple(Note(start + shift, page) for start, page in own.notes),
    )
