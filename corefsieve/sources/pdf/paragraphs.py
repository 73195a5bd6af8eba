"""Paragraphs from the lines of printed pages, with the notes after the body."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from corefsieve.document.prose import Prose
from corefsieve.sources.drafting import Draft
from corefsieve.sources.pdf.layout import FINISHED, LARGER, Line, Page, arrange

_BULLET = re.compile(r"[•◦▪‣·●○■*] ?\S|(?:[-–]|\d{1,2}[.)]) [A-Z]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_APART = 1.25  # by this much, the space between paragraphs exceeds that between lines
_MOST_BETWEEN = 6  # paragraphs that may interrupt a sentence where a page or a column ends


class _Row(NamedTuple):
    line: Line
    page: int
    is_short: bool  # whether it leaves room at its end


_Paragraph = list[_Row]


def prose_of(pages: list[Page], is_word: Callable[[str], bool]) -> Prose:
    """Join lines into paragraphs, also across columns and pages."""
    setting = _Setting(pages, is_word)
    arrange(pages, setting.size)
    draft = Draft()
    body: list[_Paragraph] = []
    notes: list[_Paragraph] = []
    for number, page in enumerate(pages, 1):
        for paragraph in setting.paragraphs(page.lines, number):
            if (broken := _broken_off(body, paragraph[0])) is None:
                body.append(paragraph)
            else:
                notes += body[broken + 1 :]
                del body[broken + 1 :]
                body[broken] += paragraph
        notes += [each for lines in page.asides for each in setting.paragraphs(lines, number)]
        for what in page.passed_over:
            draft.pass_over(what, number)
    for paragraph in body:
        setting.write(paragraph, draft)
    draft.pages += [draft.size] * (len(pages) - len(draft.pages))
    for paragraph in notes:
        draft.begin_note(paragraph[0].page)
        setting.write(paragraph, draft)
    return draft.prose()


def _broken_off(body: list[_Paragraph], row: _Row) -> int | None:
    """Find the paragraph that goes on in this row, past any note, caption or stray line.

    Accepts: "it was clear that", a note, and on the next page "she would go".
    Refuses: "you can type", a line of code, and on the same page "which lists the files".
    """
    line, has_turned, all_smaller = row.line, False, True
    following = row
    for number in reversed(range(len(body))[-_MOST_BETWEEN - 1 :]):
        last, is_next = body[number][-1], number == len(body) - 1
        has_turned |= last.page != following.page or following.line.bottom > last.line.bottom
        is_alike = _is_alike(last.line, line)
        is_open = not FINISHED.search(last.line.text)
        if has_turned and is_alike and not line.opens and not _BULLET.match(line.text):
            is_full = not last.is_short and (is_next or last.line.text.count(" ") > 2)
            if is_open and line.text[0].islower() and (is_next or is_full):
                return number
            if is_open and is_full and all_smaller and len(body[number]) > 1:
                return number
        if is_alike and len(body[number]) > 1:
            return None
        all_smaller &= last.line.size * LARGER < line.size
        following = body[number][0]
    return None


def _is_alike(one: Line, other: Line) -> bool:
    return max(one.size, other.size) <= LARGER * min(one.size, other.size)


class _Setting:
    """The size of the body's type, and the distance between its lines in units of that."""

    def __init__(self, pages: list[Page], is_word: Callable[[str], bool]) -> None:
        sizes: Counter[float] = Counter()
        steps: Counter[float] = Counter()
        self._is_word, self._known = is_word, set[str]()
        for page in pages:
            for line in page.lines:
                sizes[round(line.size, 1)] += len(line.text)
                # The first word of a line may be the end of a word, and the last its beginning.
                self._known.update(_WORD.findall(line.text.lower())[1:-1])
            for above, line in pairwise(page.lines):
                is_below = above.bottom - line.bottom > line.size / 2 > 0
                if is_below and not FINISHED.search(above.text):
                    steps[round((above.bottom - line.bottom) / line.size, 1)] += len(above.text)
        self.size = max(sizes, key=sizes.__getitem__, default=0)
        self._step = min(max(steps, key=steps.__getitem__, default=1.2), 2.5)

    def paragraphs(self, lines: list[Line], page: int) -> Iterator[_Paragraph]:
        edges: dict[int, float] = {}  # how far the lines reach that begin in or beside each band
        for line in lines:
            for band in range(round(line.left / 40) - 1, round(line.left / 40) + 2):
                edges[band] = max(edges.get(band, line.right), line.right)
        rows: _Paragraph = []
        for line in lines:
            if rows and self._parts(rows[-1], line):
                yield rows
                rows = []
            rows.append(_Row(line, page, edges[round(line.left / 40)] - line.right > 6 * line.size))
        if rows:
            yield rows

    def _parts(self, row: _Row, line: Line) -> bool:
        last = row.line
        finished, drop = bool(FINISHED.search(last.text)), last.bottom - line.bottom
        apart = drop > _APART * self._step * min(last.size, line.size)
        if drop < 0 or line.opens or (apart and (row.is_short or drop > 4 * line.size)):
            return True
        if line.text[0].islower() and not finished:
            return apart and not _is_alike(last, line)
        if apart or _BULLET.match(line.text) or row.is_short or not _is_alike(last, line):
            return True
        return finished and line.left - last.left > line.size / 2

    def write(self, rows: _Paragraph, draft: Draft) -> None:
        draft.gap("\n\n")
        start = draft.next
        for row, following in zip(rows, [*rows[1:], None], strict=True):
            draft.pages += [draft.next] * (row.page - len(draft.pages))
            text = row.line.text
            if following and re.search(r"\w[-–—]$", text[-2:]):
                draft.add(text[:-1] if self._only_ends_line(text, following.line.text) else text)
            else:
                draft.add(text)
                draft.gap(" ")
        if rows[-1].line.size > self.size * LARGER and draft.size - start < 200:
            draft.mark(start, "heading")

    def _only_ends_line(self, line: str, following: str) -> bool:
        """Accepts: "manu-" above "script". Refuses: "well-" above "known" or above "Known"."""
        first = re.search(r"[^\W\d_]+(?=-$)", line[-40:])
        second = re.match(r"[^\W\d_]+", following)
        if not first or not second:
            return False
        halves = first[0].lower(), second[0].lower()
        if "-".join(halves) in self._known:
            return False
        if (whole := "".join(halves)) in self._known:
            return True
        is_two_words = all(len(h) > 2 and (h in self._known or self._is_word(h)) for h in halves)
        is_in_compound = line[-40:][: first.start()].endswith("-") and self._is_word(halves[0])
        return second[0][0].islower() and (
            self._is_word(whole) or not (is_two_words or is_in_compound)
        )
