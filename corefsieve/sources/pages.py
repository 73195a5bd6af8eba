"""The prose of a web page, without its scripts, menus and footers."""

import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate, groupby
from typing import NamedTuple

from corefsieve.document.prose import Prose
from corefsieve.sources.drafting import Draft

_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_INLINE = frozenset(
    "a abbr acronym b bdi bdo big br cite code data del dfn em font i img input ins kbd label mark"
    " math nobr q rp rt ruby s samp script small span strike strong style sub sup svg time tt u var"
    " wbr".split()
)
_NEVER_READ = frozenset(
    "title script style template noscript svg math iframe object canvas select textarea button"
    " del rt rp".split()
)
_FURNITURE = frozenset("nav footer".split())
_FURNITURE_ROLES = frozenset("navigation contentinfo menu menubar search complementary".split())
_FURNITURE_NAME = re.compile(
    r"(?:(?:site|page|main|top|global|primary|sphinx)[-_]?)?"
    r"(?:nav|navigation|menu|footer|sidebar|breadcrumbs?|toc|cookies?)"
    r"(?:[-_]?(?:bar|links|header|footer|banner|notice))?|headerlink"
)
_HIDING = re.compile(r"display\s*:\s*none")
_CODE = frozenset("code kbd samp tt".split())
_KINDS = dict.fromkeys("h1 h2 h3 h4 h5 h6 caption summary".split(), "heading") | dict.fromkeys(
    "li dt dd td th".split(), "item"
)
# HTML lets writers leave these end tags out: each opening tag closes the elements beside it.
_CLOSES = {
    "li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "td": {"td", "th"}, "th": {"td", "th"},
    "tr": {"td", "th", "tr"},
}  # fmt: skip


class _Element(NamedTuple):
    """An open element, with what holds for the text in it."""

    tag: str = ""
    kind: str = ""
    hidden: bool = False
    furniture: bool = False
    article: bool = False
    link: bool = False
    quoted: bool = False
    code: bool = False
    preformatted: bool = False


class _Text(NamedTuple):
    """A range of the page, or else a mark that a tag stands for."""

    paragraph: int
    element: _Element
    start: int
    end: int
    mark: str = ""


def read_html(page: str) -> Prose:
    """Each heading, paragraph, list item and cell becomes a paragraph."""
    finder = _Finder(page)
    # The last tag flushes the text before it. What is never closed stays unread, as in a browser.
    finder.feed(page + "<br>")
    draft = Draft()
    for _, group in groupby(finder.texts, key=lambda text: text.paragraph):
        texts = list(group)
        if _is_prose(texts, page):
            _write(texts, page, draft)
    return draft.prose(page)


def _is_prose(texts: list[_Text], page: str) -> bool:
    """Accepts: "See <a>the map</a>." Refuses: "<a>Home</a> | <a>About us</a>", which is a menu."""
    written = [(text.element, unescape(page[text.start : text.end])) for text in texts]
    if texts[0].element.kind == "heading" or not any(element.link for element, _ in written):
        return any(words.strip() for _, words in written)
    return any(re.search(r"\w", words) for element, words in written if not element.link)


def _write(texts: list[_Text], page: str, draft: Draft) -> None:
    draft.gap("\n\n")
    start, element = draft.next, texts[0].element
    if element.quoted:
        draft.add(">")
        draft.gap(" ")
    for code, group in groupby(texts, key=lambda text: text.element.code):
        opening = draft.next
        for text in group:
            if text.mark == "\n":
                draft.gap(" " if element.quoted or element.kind == "heading" else "\n")
            elif text.mark:
                draft.add(text.mark)
            elif text.element.preformatted:
                draft.add(unescape(page[text.start : text.end]))
            else:
                draft.copy(page, text.start, text.end)
        if code:
            draft.mark(opening, "unread" if element.preformatted else "code")
    if element.kind:
        draft.mark(start, element.kind)


class _Finder(HTMLParser):
    """Lists the ranges of a page that a reader sees, each with the element around it."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.texts: list[_Text] = []
        self._page = page
        self._lines = [0, *accumulate(len(line) + 1 for line in page.split("\n"))]
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()
        self._paragraph = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _INLINE:
            self._paragraph += 1
            while self._open[-1].tag in {"p", *_CLOSES.get(tag, ())}:
                self._counts[self._open.pop().tag] -= 1
        if tag == "br":
            self._note(mark="\n")
        elif tag not in _VOID:
            values = {name: (value or "").lower() for name, value in attrs}
            self._open.append(_inside(self._open[-1], tag, values))
            self._counts[tag] += 1
            if tag == "q":
                self._note(mark="“")

    def handle_endtag(self, tag: str) -> None:
        self._paragraph += tag not in _INLINE
        if tag == "q":
            self._note(mark="”")
        closed = ""
        while self._counts[tag] and closed != tag:
            closed = self._open.pop().tag
            self._counts[closed] -= 1

    def handle_data(self, data: str) -> None:
        line, column = self.getpos()
        start = self._lines[line - 1] + column
        end = start + 1 if self._page.startswith("<", start) else self._page.find("<", start)
        self._note(start, end if end >= 0 else len(self._page))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read `<![if IE]>` and its kin as comments, as browsers do. The base class may raise."""
        return self.parse_bogus_comment(i)

    def _note(self, start: int = 0, end: int = 0, mark: str = "") -> None:
        element = self._open[-1]
        if not element.hidden and not element.furniture:
            self.texts.append(_Text(self._paragraph, element, start, end, mark))


def _inside(outer: _Element, tag: str, values: dict[str, str]) -> _Element:
    main = tag == "main" or values.get("role") == "main"
    article = outer.article or main or tag == "article"
    names = f"{values.get('class', '')} {values.get('id', '') if tag != 'section' else ''}".split()
    furniture = (
        tag in _FURNITURE
        or (tag == "aside" and not article)
        or values.get("role") in _FURNITURE_ROLES
        or (
            tag not in ("html", "body", "article")
            and _KINDS.get(tag) != "heading"
            and any(map(_FURNITURE_NAME.fullmatch, names))
        )
    )
    hidden = (
        tag in _NEVER_READ
        or "hidden" in values
        or values.get("aria-hidden") == "true"
        or (tag != "body" and bool(_HIDING.search(values.get("style", ""))))
    )
    return _Element(
        tag,
        kind="" if tag == "p" and outer.kind == "item" else _KINDS.get(tag, outer.kind),
        hidden=outer.hidden or hidden,
        furniture=not main and (outer.furniture or furniture),
        article=article,
        link=outer.link or (tag == "a" and "href" in values),
        quoted=outer.quoted or tag == "blockquote",
        code=outer.code or tag in _CODE or tag == "pre",
        preformatted=outer.preformatted or tag == "pre",
    )
