"""The lines of a text, without code blocks, rules and quoting marks."""

import re
from dataclasses import dataclass

from corefsieve.syntax.characters import HIDDEN

_MARGIN = re.compile(rf"[ {HIDDEN}]*(?:> *)*")
_FENCE = re.compile(r"(`{3,}|~{3,})[^`]*")
_RULE = re.compile(r"[-=*_~#|:+ ]{3,}")
_REFERENCE = re.compile(r"\[[^\]]{1,100}\]: +(?:https?:|[/#.])\S*(?: +\".*\")?")
_MARKDOWN = re.compile(rf"^{HIDDEN}?(?:#{{1,6}} |```)", re.MULTILINE)
# The settings at the top of a Markdown page: `key: value` lines and lists between two rules.
_FRONT_MATTER = re.compile(
    rf"{HIDDEN}?--- *\n[a-z][\w-]*:.*\n(?:(?:[\w-]+:|[ #-]).*\n|\n){{0,200}}?--- *(?:\n|$)"
)
_FINISHED = re.compile(r"(?<!\b[A-Z])(?<!\b[DMS][rst])(?<!\bMrs)[.!?…][\"')\]*_\d\[]{0,12}$")
ITEM = re.compile(r"(?:[-*+•◦▪‣·]|\d{1,3}[.)]) +(?:\[[ xX]\] +)?")


@dataclass(slots=True)
class Line:
    """A line's content. What is not to be read has none, like a blank line."""

    start: int
    text: str
    depth: int  # how many `>` marks stand before it
    indent: int
    underlined: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def finished(self) -> bool:
        """Whether it ends as a sentence does."""
        return bool(_FINISHED.search(self.text[-20:]))


def read_lines(text: str) -> list[Line]:
    """Cut a plain copy into lines."""
    lines: list[Line] = []
    position, fence = 0, ""
    if matter := _FRONT_MATTER.match(text):
        text = re.sub(".", " ", matter[0]) + text[matter.end() :]
    for row in text.split("\n"):
        margin = match[0] if (match := _MARGIN.match(row)) else ""
        content = row[len(margin) :].rstrip(" " + HIDDEN)
        depth = margin.count(">")
        line = Line(position + len(margin), "", depth, 0 if depth else margin.count(" "))
        if fence:
            if content.startswith(fence) and not content.strip(fence[0]):
                fence = ""
        elif opening := _FENCE.fullmatch(content):
            fence = opening[1]
        elif _RULE.fullmatch(content):
            if lines and content[0] in "=-" and not content.strip(content[0]):
                lines[-1].underlined = len(lines) < 2 or not lines[-2].text
        elif not _REFERENCE.fullmatch(content):
            line.text = content
        lines.append(line)
        position += len(row) + 1
    if _MARKDOWN.search(text):
        _drop_indented_code(lines)
    return lines


def _drop_indented_code(lines: list[Line]) -> None:
    """Only in Markdown is an indented block code; elsewhere it is a quotation or a verse."""
    in_list = in_paragraph = False
    for line in lines:
        if line.indent >= 4 and not in_list and not in_paragraph:
            line.text = ""
        elif line.text and line.indent < 2:
            in_list = bool(ITEM.match(line.text)) or (in_list and in_paragraph)
        in_paragraph = bool(line.text)
