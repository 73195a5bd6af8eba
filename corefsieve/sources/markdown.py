"""What in a Markdown file is not prose: front matter, comments, HTML and the labels of links."""

import re
from collections.abc import Iterator
from typing import Any

from corefsieve.document.prose import Block, Prose
from corefsieve.sources.drafting import with_line_feeds

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*+[\w\"'\[][^\n]*[:=\]])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|\Z)"
)
_LINE_END = re.compile("\n")
_COMMENT = re.compile(r"(`++)[^`]{1,500}\1|(?P<comment><!--(?s:.*?)(?=-->|\Z))")
_COMMENT_MARK = re.compile("(-->)|<!--")
# The words of a link that are also its address: [her][], [her] and [[her]], but not [her][1].
_LABEL = re.compile(r"(?P<wiki>\[\[[^\[\]]{1,999}\]\])|\[(?P<label>[^\[\]]{1,999})\](?!\(|\[[^\]])")
_CODE = "code|kbd|samp|tt|script|style"
_INLINE_HTML = re.compile(
    rf"""<({_CODE})\b[^<>]*>.{{0,2000}}?</\1>
    | <[a-z][\w-]*\s(?:[^<>"']|"[^"]{{0,2000}}"|'[^']{{0,2000}}')*+(?<=[\w"'/\s])>
    | <([a-z][\w-]*)/?>(?=.{{0,2000}}?</\2>) | </[a-z][\w-]*>""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def read_markdown(text: str) -> str | Prose:
    """The file is its own prose, so offsets count in it."""
    blocks = tuple(sorted(_blocks(with_line_feeds(text))))
    return Prose(text, blocks) if blocks else text


def _blocks(text: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt
    from markdown_it.common.utils import normalizeReference

    body = 0
    if front_matter := _FRONT_MATTER.match(text):
        body = front_matter.end()
        yield from _comment(0, body)
    if "<" not in text and "]:" not in text and "[[" not in text:
        return
    lines = [body, *(end.end() for end in _LINE_END.finditer(text, body)), len(text)]
    found: dict[str, Any] = {"references": {}, "duplicate_refs": []}
    tokens = MarkdownIt().disable("inline").parse(text[body:], found)
    for definition in (*found["references"].values(), *found["duplicate_refs"]):
        start, end = (lines[number] for number in definition["map"])
        if definition["href"] in ("#", ""):  # [//]: # (a comment)
            yield from _comment(start, end)
        elif not text[start:end].lstrip().startswith("[^"):
            yield Block(start, end, "unread")
    done = 0
    for token in tokens:
        start, end = (lines[number] for number in token.map or (0, 0))
        if token.type not in ("html_block", "inline"):
            continue
        for match in _COMMENT.finditer(text, max(start, done), end):
            # A comment may hold blank lines, which end the block that it began in.
            if match["comment"] and (mark := _COMMENT_MARK.search(text, match.end())) and mark[1]:
                yield from _comment(match.start(), done := mark.end())
            elif match["comment"] and token.type == "html_block":
                yield from _comment(match.start(), done := end)
        if token.type == "html_block":
            yield Block(start, end, "unread")
            continue
        yield from (Block(*x.span(), "unread") for x in _INLINE_HTML.finditer(text, start, end))
        for label in _LABEL.finditer(text, start, end):
            if label["wiki"] or normalizeReference(label["label"]) in found["references"]:
                yield Block(*label.span(), "fixed")


def _comment(start: int, end: int) -> Iterator[Block]:
    return (Block(start, end, kind) for kind in ("comment", "unread"))
