"""Paragraphs from the lines of printed pages, without running heads and page numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from corefsieve.document.prose import Prose
from corefsieve.sources.drafting import Draft

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?i:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|of) ?\d{1,4})?\W*"
)
_BULLET = re.compile(r"[•◦▪‣·●○■*] ?\S|(?:[-–]|\d{1,2}[.)]) [A-Z]")
_FINISHED = re.compile(r"[.!?:…][\"'”’)\]\d]*$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LARGER = 1.12  # by this much, one size of type differs from another
_APART = 1.25  # by this much, the space between paragraphs exceeds that between lines
_MARGIN_ROWS = 2


class Line(NamedTuple):
    """Distances are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float


def prose_of(pages: list[Page], is_word: Callable[[str], bool]) -> Prose:
    """Join lines into paragraphs, also across columns and pages."""
    setting = _Setting(pages)
    known = {word for page in pages for line in page.lines for word in _whole_words(line.text)}
    draft = Draft()
    last, start, short = None, 0, False
    waiting = ""  # the last line, whose hyphen may yet go
    for lines in _without_margins(pages, setting):
        edges = _right_edges(lines)
        for number, line in enumerate(lines):
            if last and setting.parts(last, line, short):
                draft.add(waiting)
                if last.size > setting.size * _LARGER and draft.size - start < 200:
                    draft.mark(start, "heading")
                draft.gap("\n\n")
                start = draft.next
            elif re.search(r"\w[-–—]$", waiting):
                broken = _only_ends_line(waiting, line.text, known, is_word)
                draft.add(waiting[:-1] if broken else waiting)
            else:
                draft.add(waiting)
                draft.gap(" ")
            if not number:
                draft.pages.append(draft.next)
            last, waiting = line, line.text
            short = edges[round(line.left / 40)] - line.right > 6 * line.size
        if not lines:
            draft.pages.append(draft.next + len(waiting))
    draft.add(waiting)
    # A word that is broken over a blank page would leave the pages out of order.
    draft.pages.sort()
    return draft.prose()


class _Setting:
    """The size of the body's type, and the distance between its lines in units of that."""

    def __init__(self, pages: list[Page]) -> None:
        sizes: Counter[float] = Counter()
        steps: Counter[float] = Counter()
        for page in pages:
            for line in page.lines:
                sizes[round(line.size, 1)] += len(line.text)
            for above, line in pairwise(page.lines):
                if line.size and above.bottom > line.bottom and not _FINISHED.search(above.text):
                    steps[round((above.bottom - line.bottom) / line.size, 1)] += len(above.text)
        self.size = max(sizes, key=sizes.__getitem__, default=0)
        self.step = min(max(steps, key=steps.__getitem__, default=1.2), 2.5)

    def apart(self, above: Line, below: Line) -> bool:
        return above.bottom - below.bottom > _APART * self.step * min(above.size, below.size)

    def parts(self, last: Line, line: Line, short: bool) -> bool:
        """Tell whether a paragraph ends between two lines. `short` says the first left room."""
        finished = bool(_FINISHED.search(last.text))
        if line.text[0].islower() and not finished and not (short and self.apart(last, line)):
            return False
        if self.apart(last, line) or _BULLET.match(line.text) or short:
            return True
        if max(last.size, line.size) > _LARGER * min(last.size, line.size):
            return True
        return finished and line.bottom < last.bottom and line.left - last.left > line.size / 2


def _right_edges(lines: list[Line]) -> dict[int, float]:
    """Return how far right the lines reach that begin in each band of 40 points, or beside it."""
    edges: dict[int, float] = {}
    for line in lines:
        for band in range(round(line.left / 40) - 1, round(line.left / 40) + 2):
            edges[band] = max(edges.get(band, 0), line.right)
    return edges


def _without_margins(pages: list[Page], setting: _Setting) -> Iterator[list[Line]]:
    """Drop page numbers, and what stands apart at the head or foot of several pages."""

    def wording(line: Line) -> tuple[int, str]:
        return round(line.bottom / 4), re.sub(r"\d+", "#", line.text)

    outer = [set(_outer_lines(page, setting)) for page in pages]
    counts = Counter(key for lines in outer for key in set(map(wording, lines)))
    running = Counter[int]()  # a head that names the section changes, but keeps its height
    for (height, _), count in counts.items():
        running[height] += count if count > 1 else 0
    for page, lines in zip(pages, outer, strict=True):
        rim = 0.04 * (page.top - page.bottom)
        dropped = {
            line
            for line in lines
            if counts[wording(line)] > 1
            or _PAGE_NUMBER.fullmatch(line.text)
            or running[wording(line)[0]] > len(pages) / 2
            or not page.bottom + rim < line.bottom < page.top - rim
        }
        yield [line for line in page.lines if line not in dropped]


def _outer_lines(page: Page, setting: _Setting) -> Iterator[Line]:
    """Yield the first and last rows of a page, where a gap parts them from its body."""
    ordered = sorted(page.lines, key=lambda line: line.bottom)
    margin = 0.16 * (page.top - page.bottom)
    for lines in (ordered, ordered[::-1]):
        held: list[Line] = []
        rows = 0
        for line, inner in zip(lines, [*lines[1:], None], strict=False):
            if page.bottom + margin < line.bottom < page.top - margin:
                break
            if line.size > setting.size * _LARGER or rows == _MARGIN_ROWS:
                break
            held.append(line)
            rows += inner is None or abs(inner.bottom - line.bottom) > line.size / 2
            if inner is None or setting.apart(line, inner) or setting.apart(inner, line):
                yield from held
                held = []


def _whole_words(line: str) -> list[str]:
    """The first word of a line may be the end of a word, and the last its beginning."""
    return _WORD.findall(line.lower())[1:-1]


def _only_ends_line(
    line: str, following: str, known: set[str], is_word: Callable[[str], bool]
) -> bool:
    """Accepts: "manu-" above "script". Refuses: "well-" above "known", "Anglo-" above "Saxon"."""
    first, second = re.search(r"[^\W\d_]+(?=-$)", line[-40:]), re.match(r"[^\W\d_]+", following)
    if not first or not second or not second[0].islower():
        return False
    halves = first[0].lower(), second[0]
    if "-".join(halves) in known:
        return False
    whole = "".join(halves)
    return whole in known or is_word(whole) or not all(len(h) > 2 and is_word(h) for h in halves)
