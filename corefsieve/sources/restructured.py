"""What in a reStructuredText file is not prose: code, directives, comments and targets."""

import re
from collections.abc import Iterator

from corefsieve.document.prose import Block, Prose
from corefsieve.sources.drafting import with_line_feeds

_LINE = re.compile(r"^([ \t]*+)(\S(?:.*\S)?)", re.MULTILINE)
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}")
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?([\w:-]+?) ?::(?: |$)")
_NOTE = re.compile(r"\.\. +\[[^\]]+\]")
_OPTION = re.compile(r":[\w -]+:(?: |$)")
_BULLET = re.compile(r"(?:[-*+]|\d+[.)]|#\.) +")
# What stands under these is code or data. Under any other directive it is prose.
_LITERAL = re.compile(
    r"code|include|math|raw|literal|test|python|graph|uml|toctree|index|productionlist|csv-table"
    r"|autosummary|image|meta|console|highlight|plot|mermaid|execute|output"
)
_SPOKEN = frozenset(
    "note warning tip hint important caution attention danger error seealso".split()
)
_INLINE = re.compile(
    r"``.{1,500}?``|(?::[\w:.+-]{1,40}:)?`[^`]{1,500}`_{0,2}|\|\w[^|]{0,80}\w\|", re.S
)


def read_restructured(text: str) -> Prose:
    """The file is its own prose, so offsets count in it."""
    lines, blocks, done = with_line_feeds(text), [], 0
    for block in (*_blocks(lines), Block(len(text), len(text), "unread")):
        if block.kind == "unread":
            blocks += [Block(*x.span(), "code") for x in _INLINE.finditer(lines, done, block.start)]
            done = block.end
        blocks.append(block)
    return Prose(text, tuple(sorted(blocks)))


def _blocks(text: str) -> Iterator[Block]:
    outer, is_comment = None, False  # lines that are indented further than `outer` are not read
    has_options = in_session = False
    above = Block(0, 0, "heading")
    for line in _LINE.finditer(text):
        indent, words = len(line[1].expandtabs()), line[2]
        follows = text.count("\n", above.end, line.start()) < 2
        in_session = words.startswith(">>>") or (in_session and follows)
        has_options = follows and has_options
        start, end = line.span(2)
        if outer is None or indent <= outer:
            outer, is_comment = None, False
        if outer is not None or in_session or (has_options and _OPTION.match(words)):
            yield Block(line.start(), end, "unread")
        elif _ADORNMENT.fullmatch(words):
            yield from [above] * follows
            yield Block(start, end, "unread")
        elif note := _NOTE.match(words):
            yield Block(start, start + note.end(), "unread")
        elif directive := _DIRECTIVE.match(words):
            has_options, name = True, directive[1].lower()
            outer = indent if _LITERAL.search(name) else None
            yield Block(start, start + directive.end() if name in _SPOKEN else end, "unread")
        elif words.split()[0] in ("..", "__"):
            outer, is_comment = indent, not words.lstrip(". ").startswith("_")
            yield Block(start, end, "unread")
        elif words.endswith("::"):
            outer = indent + (bullet.end() if (bullet := _BULLET.match(words)) else 0)
        if is_comment:
            yield Block(start, end, "comment")
        above = Block(start, end, "heading")
