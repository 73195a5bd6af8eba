"""The prose of a web page, without its scripts, menus and footers."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate, groupby
from typing import NamedTuple

from corefsieve import files
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.sources.drafting import Draft, raised

MAX_TAGS = 3_000_000
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# Any other tag, known or not, lies inside a paragraph.
_BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset"
    " figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main"
    " menu nav ol p pre search section summary table tbody td tfoot th thead tr ul".split()
)
_NEVER_READ = frozenset(
    "title script style template noscript svg math iframe object canvas select textarea button"
    " del rt rp".split()
)
_FURNITURE = frozenset("nav footer".split())
_FURNITURE_ROLES = frozenset("navigation contentinfo menu menubar search complementary".split())
_FURNITURE_NAME = re.compile(r"headerlink|cookies?[-_]?(?:bar|banner|notice|consent)")
# An element of such a class is a menu only if most of its words are links.
_MENU_NAME = re.compile(
    r"(?:(?:site|page|main|top|global|primary|sphinx)[-_]?)?"
    r"(?:nav|navigation|menu|footer|sidebar|breadcrumbs?|toc)(?:[-_]?(?:bar|links|header|footer))?"
)
_NAME_OR_SENTENCE = re.compile(r"\b[^\W\da-z]\S* (?:[a-z]+ ){0,2}[^\W\da-z]|(?:\w\S* ){4}")
_DECLARATION = re.compile(
    r"<!--(?s:.*?)(?:-->|$)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=[\s\"']*([\w.:-]+)",
    re.IGNORECASE,
)
_HEAD = 2**14  # characters in which a page's charset is sought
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
    link: str = ""  # the address that it leads to
    quoted: bool = False
    code: bool = False
    preformatted: bool = False
    raised: bool = False
    icon: bool = False  # whether a lone word in it is the name of a picture
    menu: int = 0  # the number of the outermost element that is called a menu


class _Text(NamedTuple):
    """A range of the page, or else a mark that a tag stands for."""

    paragraph: int
    element: _Element
    start: int
    end: int
    mark: str = ""


def decode_page(data: bytes, path: str | None, encoding: str = "") -> tuple[str, str]:
    """Return a page's text and its encoding: the one given, or else the one that it declares."""
    files.check_count(data.count(b"<"), MAX_TAGS, "tags", path)
    if not encoding and data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        encoding = "utf-16"
    elif not encoding and not data.startswith(BOM_UTF8):
        if declared := _declaration(data[:_HEAD].decode("latin-1")):
            try:
                encoding = files.codec_for(declared[1])
            except InputError as error:
                raise InputError(str(error), path) from None
            # What could be read as ASCII is not UTF-16, whatever it says.
            encoding *= "<a>".encode(encoding) == b"<a>"
    return files.decode(data, path, encoding=encoding or "utf-8"), encoding or "utf-8"


def declaring_utf8(page: str) -> str:
    declared = _declaration(page[:_HEAD])
    return f"{page[: declared.start(1)]}utf-8{page[declared.end(1) :]}" if declared else page


def _declaration(head: str) -> re.Match[str] | None:
    return next((found for found in _DECLARATION.finditer(head) if found[1]), None)


def read_html(page: str) -> Prose:
    """Each heading, paragraph, list item and cell becomes a paragraph."""
    finder = _Finder(page)
    # The last tag flushes the text before it. What is never closed stays unread, as in a browser.
    finder.feed(page + "<br>")
    draft = Draft()
    kept = (text for text in finder.texts if finder.linked[text.element.menu] <= 0)
    for _, group in groupby(kept, key=lambda text: text.paragraph):
        texts = list(group)
        if _is_prose(texts, page):
            _write(texts, page, draft)
    return draft.prose(page)


def _is_prose(texts: list[_Text], page: str) -> bool:
    """Accepts: "See <a>a map</a>.", "<a>Peter Voss</a>". Refuses: "<a>Home</a> | <a>Map</a>"."""
    written = [(text.element, unescape(page[text.start : text.end])) for text in texts]
    runs = groupby(written, key=lambda pair: pair[0].link)
    links = [" ".join("".join(words for _, words in run).split()) for link, run in runs if link]
    first = texts[0].element
    if not links or first.kind == "heading" or first.article:
        return any(words.strip() for _, words in written)
    if any(re.search(r"\w", words) for element, words in written if not element.link):
        return True
    is_lone = len(links) == 1 and (first.kind != "item" or " " not in links[0])
    return is_lone or any(_NAME_OR_SENTENCE.search(words[:200]) for words in links)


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
            elif text.element.raised:
                words = re.sub(r"\s+", " ", unescape(page[text.start : text.end]))
                is_mark = "#" in text.element.link or words.strip() in ("[", "]")
                draft.add("" if is_mark and len(words) < 9 else raised(draft.ending, words))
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
        self._paragraph = self._tags = 0
        self.linked: Counter[int] = Counter()  # each menu's words in links, less its other words

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tags += 1
        if tag in _BLOCKS:
            self._paragraph += 1
            while self._open[-1].tag in {"p", *_CLOSES.get(tag, ())}:
                self._counts[self._open.pop().tag] -= 1
        if tag == "br":
            self._note(mark="\n")
        elif tag not in _VOID:
            values = {name: (value or "").lower() for name, value in attrs}
            self._open.append(_inside(self._open[-1], tag, values, self._tags))
            self._counts[tag] += 1
            if tag == "q":
                self._note(mark="“")

    def handle_endtag(self, tag: str) -> None:
        self._paragraph += tag in _BLOCKS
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
        element, words = self._open[-1], len(re.findall(r"\w+", data))
        if element.menu and not element.hidden:
            self.linked[element.menu] += words if element.link else -words
        if not element.icon or words > 1:
            self._note(start, end if end >= 0 else len(self._page))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read `<![if IE]>` and its kin as comments, as browsers do. The base class may raise."""
        return self.parse_bogus_comment(i)

    def _note(self, start: int = 0, end: int = 0, mark: str = "") -> None:
        element = self._open[-1]
        if not element.hidden and not element.furniture:
            self.texts.append(_Text(self._paragraph, element, start, end, mark))


def _inside(outer: _Element, tag: str, values: dict[str, str], number: int) -> _Element:
    main = tag == "main" or values.get("role") == "main"
    article = outer.article or main or tag == "article"
    names = f"{values.get('class', '')} {values.get('id', '') if tag != 'section' else ''}".split()
    if tag in ("html", "body", "article") or _KINDS.get(tag) == "heading":
        names = []
    furniture = (
        tag in _FURNITURE
        or (tag == "aside" and not article)
        or values.get("role") in _FURNITURE_ROLES
        or any(map(_FURNITURE_NAME.fullmatch, names))
    )
    hidden = (
        tag in _NEVER_READ
        or values.get("hidden", "until-found") != "until-found"
        or (tag != "body" and bool(_HIDING.search(values.get("style", ""))))
    )
    return _Element(
        tag,
        kind="" if tag == "p" and outer.kind == "item" else _KINDS.get(tag, outer.kind),
        hidden=outer.hidden or hidden,
        furniture=not main and (outer.furniture or furniture),
        article=article,
        link=outer.link or ((values["href"] or ".") if tag == "a" and "href" in values else ""),
        quoted=outer.quoted or tag == "blockquote",
        code=outer.code or tag in _CODE or tag == "pre",
        preformatted=outer.preformatted or tag == "pre",
        raised=tag == "sup" or (outer.raised and tag not in _BLOCKS),
        icon=tag in ("i", "span") and values.get("aria-hidden") == "true",
        menu=0 if main else outer.menu or number * any(map(_MENU_NAME.fullmatch, names)),
    )
