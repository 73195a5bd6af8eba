"""What on a printed page is its body, and in which order that is read."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

LARGER = 1.08  # by this much, one size of type differs from another
FINISHED = re.compile(r"[.!?:…][\"'”’)\]\d⁰¹²³⁴-⁹]*$")
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?i:page|p\.) ?)?(\d{1,4}|[ivxl]{1,6})(?: ?(?:/|of) ?\d{1,4})?\W*"
)
_NOTE = re.compile(r"\d{1,3}\b|[*†‡§∗⁰¹²³⁴-⁹]")
_ROMAN = -(10**5)  # stands for any page number in Roman figures
_MARGIN = 0.16  # of a page's height
_MARGIN_ROWS = 3
_NEARBY_PAGES = 2  # left and right pages may have different heads


class Line(NamedTuple):
    """Words with no wide gap among them. Distances are in points, from the lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    size: float
    opens: bool = False  # whether it is a table's row or has a note's mark first

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.bottom - other.bottom) < 0.6 * max(self.size, other.size)


@dataclass
class Page:
    lines: list[Line]
    asides: list[list[Line]]  # notes, boxes and stamps
    height: float
    passed_over: list[str]


def arrange(pages: list[Page], body_size: float) -> None:
    """Leave in each page's `lines` the rows of its body, in order."""
    _drop_running_heads(pages, body_size)
    is_numbered = False
    for page in pages:
        is_numbered = _drop_line_numbers(page, is_numbered)
        page.lines = list(_rows(_by_columns(page.lines)))
        _set_notes_aside(page, body_size)
        _set_boxes_aside(page)
        page.asides = [list(_rows(lines)) for lines in page.asides if lines]


def _drop_running_heads(pages: list[Page], body_size: float) -> None:
    """Drop what repeats at the head or foot of nearby pages, but for the page's own number.

    Accepts: "Report, page 3" and "Report, page 4". Refuses: "We owe 4,200." and "We owe 9,750."
    """
    outer = [list(_outer_lines(page, body_size)) for page in pages]
    seen: defaultdict[Hashable, dict[int, float]] = defaultdict(dict)
    for number, lines in enumerate(outer, 1):
        for line in lines:
            for wording in _wordings(line.text, number):
                seen[wording][number] = line.bottom
    for number, (page, lines) in enumerate(zip(pages, outer, strict=True), 1):
        nearby = [
            n for n in range(number - _NEARBY_PAGES, number + _NEARBY_PAGES + 1) if n != number
        ]
        running = {
            line
            for line in lines
            for wording in _wordings(line.text, number)
            if wording == 0
            or any(
                n in seen[wording]
                and (isinstance(wording, int) or abs(seen[wording][n] - line.bottom) < 3)
                for n in nearby
            )
        }
        # Beside a head may stand the name of a section, which comes only once. But a row of a
        # table is no head for having a word in common with another.
        heads = [x for x in running if " " in x.text or _PAGE_NUMBER.fullmatch(x.text)]
        others = [x for x in page.lines if x in lines and x not in running]
        beside = [x for x in others if any(map(x.is_level_with, heads))]
        gone = {*heads, *beside, *(x for x in running if not any(map(x.is_level_with, others)))}
        page.asides.append(beside)
        page.lines = [line for line in page.lines if line not in gone]


def _wordings(text: str, page: int) -> Iterator[Hashable]:
    """A number that goes up with the pages is known by its distance from this page's."""
    if found := _PAGE_NUMBER.fullmatch(text):
        yield int(found[1]) - page if found[1].isdigit() else _ROMAN
    yield text
    for digits in re.finditer(r"(?<![\d,.])\d{1,4}(?![,.]?\d)", text[:200]):
        before = text[: digits.start()]
        if not FINISHED.search(text) or before.lower().endswith("page "):
            yield before, int(digits[0]) - page, text[digits.end() :]


def _outer_lines(page: Page, body_size: float) -> Iterator[Line]:
    """Yield the first and last rows of a page, and any further ones that a gap sets apart."""
    ordered = sorted(page.lines, key=lambda line: line.bottom)
    for lines in (ordered, ordered[::-1]):
        held: list[Line] = []
        rows = 0
        for line, inner in zip(lines, [*lines[1:], None], strict=False):
            if not page.height or _MARGIN < line.bottom / page.height < 1 - _MARGIN:
                break
            if line.size > 1.3 * body_size or rows == _MARGIN_ROWS or len(held) > 20:
                break
            held.append(line)
            rows += inner is None or not line.is_level_with(inner)
            if inner is None or abs(inner.bottom - line.bottom) > 1.5 * min(line.size, inner.size):
                yield from held
                held = []
            elif rows == 1 and len(held) < 4 and all(" " in each.text for each in held):
                yield from held


def _drop_line_numbers(page: Page, is_expected: bool) -> bool:
    """Accepts: 5, 10 and 15 in the margin of running text. Refuses: the numbers of list items."""
    words = [line for line in page.lines if not line.text.isdecimal()]
    wordy = [line for line in words if " " in line.text] or page.lines
    left, right = min((x.left for x in wordy), default=0), max((x.right for x in wordy), default=0)
    numbers = [line for line in page.lines if line.text.isdecimal() and len(line.text) < 6]
    for side in ([x for x in numbers if x.right < left], [x for x in numbers if x.left > right]):
        side.sort(key=lambda line: -line.bottom)
        steps = {int(below.text) - int(above.text) for above, below in pairwise(side)}
        beside = [line for line in words if any(map(line.is_level_with, side[:50]))]
        if steps == {1}:
            is_found = len(side) >= 20 or _is_running_text(beside)
        else:
            is_last = is_expected and len(side) == 1 and int(side[0].text) % 5 == 0
            is_found = is_last or (steps in ({5}, {10}) and _is_running_text(words))
        if is_found:
            gone = set(side)
            page.lines = [line for line in page.lines if line not in gone]
            page.passed_over.append("the numbers of the lines")
            return True
    return False


def _is_running_text(lines: list[Line]) -> bool:
    """Tell the lines of paragraphs from the cells of a table."""
    going_on = sum(
        not FINISHED.search(above.text) and above.text.count(" ") > 2 and line.text[0].islower()
        for above, line in pairwise(lines)
    )
    return going_on > 0 and 4 * going_on >= len(lines)


def _by_columns(lines: list[Line], most: int = 5) -> list[Line]:
    """Most programs write one column and then the next. Mend a page that went across them."""
    across: defaultdict[int, list[tuple[Line, Line]]] = defaultdict(list)
    for one, other in pairwise(lines):
        if other.left > one.right and abs(one.bottom - other.bottom) < 2 * one.size:
            across[round(other.left / 4)].append((one, other))
    for pairs in (across[place] for place in sorted(across) if most):
        if all(_is_running_text(list(column)) for column in zip(*pairs, strict=True)):
            gutter = min(other.left for _, other in pairs) - 1
            top, low = pairs[0][0], min(line.bottom for pair in pairs for line in pair)
            across_both = (x for x in lines if x.left < gutter - 2 * x.size < gutter < x.right)
            if any(low - 1.5 * x.size < x.bottom < top.bottom + 1.5 * x.size for x in across_both):
                continue  # one paragraph, which runs on both sides of a box or a picture
            done: list[Line] = []
            waiting: list[Line] = []
            for line in lines:
                is_above = line.bottom > top.bottom + 5 * top.size
                if line.left >= gutter and not is_above:
                    waiting.append(line)
                    continue
                if line.right > gutter or line.bottom < low - 5 * line.size:
                    done, waiting = done + _by_columns(waiting, most - 1), []
                done.append(line)
            return done + _by_columns(waiting, most - 1)
    return lines


def _rows(lines: list[Line]) -> Iterator[Line]:
    row = None
    for line in lines:
        if row and row.is_level_with(line) and line.left > row.right - row.size:
            main = max(row, line, key=lambda each: len(each.text))
            space = " " * (line.left - row.right > row.size / 8)
            opens = row.opens or (row.text.count(" ") < 3 and line.left - row.right > 3 * main.size)
            text = row.text + space + line.text
            row = Line(text, row.left, line.right, main.bottom, main.size, opens)
            continue
        if row:
            yield row
        row = line
    if row:
        yield row


def _set_notes_aside(page: Page, body_size: float) -> None:
    """Footnotes are in small type, with none of the body below them, and open with a mark."""
    lowest = _Floor()
    for line in page.lines:
        if line.size * LARGER > body_size:
            lowest.lay(line)
    small = [
        line
        for line in page.lines
        if line.size * LARGER <= body_size and line.bottom < lowest.under(line) < float("inf")
    ]
    first = next((n for n, line in enumerate(small) if _NOTE.match(line.text)), len(small))
    # What stands just above the first mark may be the rest of the last page's note.
    while (
        0 < first < len(small)
        and 0 < small[first - 1].bottom - small[first].bottom < 2 * small[first].size
    ):
        first -= 1
    _set_aside(page, small[first:])


def _set_boxes_aside(page: Page) -> None:
    """A text box is written after the body, and lies above lines that were written before it."""
    lowest, boxed = _Floor(), []
    for line in page.lines:
        if lowest.under(line) < line.bottom - 3 * line.size:
            boxed.append(line)
        else:
            lowest.lay(line)
    if 2 * len(boxed) < len(page.lines):
        _set_aside(page, boxed)


def _set_aside(page: Page, lines: list[Line]) -> None:
    page.asides.append(lines)
    gone = set(lines)
    page.lines = [line for line in page.lines if line not in gone]


class _Floor:
    """How far down some lines reach, in each strip of the page."""

    def __init__(self) -> None:
        self._strips: dict[int, float] = {}

    def lay(self, line: Line) -> None:
        for strip in self._strips_of(line):
            self._strips[strip] = min(self._strips.get(strip, line.bottom), line.bottom)

    def under(self, line: Line) -> float:
        found = (self._strips[strip] for strip in self._strips_of(line) if strip in self._strips)
        return min(found, default=float("inf"))

    @staticmethod
    def _strips_of(line: Line) -> range:
        return range(round(line.left / 8), round(line.right / 8))[:200]
