"""What in a Markdown file is not prose: front matter, comments, code and HTML."""

import re
from collections.abc import Iterator

from corefsieve.document.prose import Block, Prose
from corefsieve.sources.drafting import with_line_feeds

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*+[\w\"'\[][^\n]*[:=\]])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|\Z)"
)
_LINE_END = re.compile("\n")
_CODE = "code|kbd|samp|tt|script|style"
_INLINE_HTML = re.compile(
    rf"""<!--.{{0,5000}}?--> | <({_CODE})\b[^<>]*>.{{0,2000}}?</\1>
    | <[a-z][\w-]*\s(?:[^<>"']|"[^"]{{0,2000}}"|'[^']{{0,2000}}')*+(?<=[\w"'/\s])>
    | <([a-z][\w-]*)/?>(?=.{{0,2000}}?</\2>) | </[a-z][\w-]*>""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def read_markdown(text: str) -> str | Prose:
    """The file is its own prose, so offsets count in it."""
    unread = tuple(Block(start, end, "unread") for start, end in _unread(with_line_feeds(text)))
    return Prose(text, unread) if unread else text


def _unread(text: str) -> Iterator[tuple[int, int]]:
    from markdown_it import MarkdownIt

    body = 0
    if front_matter := _FRONT_MATTER.match(text):
        yield front_matter.span()
        body = front_matter.end()
    if "<" not in text:
        return
    lines = [body, *(end.end() for end in _LINE_END.finditer(text, body)), len(text)]
    for token in MarkdownIt().disable("inline").parse(text[body:]):
        start, end = (lines[number] for number in token.map or (0, 0))
        if token.type == "html_block":
            yield start, end
        elif token.type == "inline":
            yield from (html.span() for html in _INLINE_HTML.finditer(text, start, end))
