"""The passages of a text whose source marks its turns, headings and what is not to be read."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from corefsieve.document.prose import Block, Prose
from corefsieve.syntax.characters import HIDDEN, INLINE_CODE, plain
from corefsieve.syntax.layout import Passage, find_passages

_GUTENBERG = re.compile(r"\*{3} ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}")


def passages_of(source: str | Prose) -> list[Passage]:
    """Return what is to be read, in order."""
    if isinstance(source, str):
        if not (licence := tuple(_around_book(source))):
            return find_passages(source)
        source = Prose(source, licence)
    text = _without_unread(source)
    marked = [block for block in source.blocks if block.kind in ("heading", "item")]
    passages: list[Passage] = []
    for start, end, kind, speaker in _regions(source):
        last = passages[-1] if passages else None
        paragraphs = last.paragraph + (last.kind != "label") if last else 0
        if kind == "label":
            found = [Passage(0, plain(text[start:end]), 0, kind, "", "")]
        else:
            found = find_passages(text[start:end])
        for passage in found:
            passage.start += start
            passage.paragraph += paragraphs
            passage.speaker = passage.speaker or speaker
            before = bisect_right(marked, passage.start, key=lambda block: block.start)
            inside = before and passage.start < marked[before - 1].end
            if inside and passage.kind in ("prose", "heading", "item"):
                passage.kind = marked[before - 1].kind
        passages += found
    return passages


def _around_book(text: str) -> Iterator[Block]:
    """Project Gutenberg's header and licence are no part of the story."""
    if "PROJECT GUTENBERG" in text:
        for mark in _GUTENBERG.finditer(text):
            yield Block(
                *((0, mark.end()) if mark[1] == "START" else (mark.start(), len(text))), "unread"
            )
            if mark[1] == "END":
                return


def _without_unread(prose: Prose) -> str:
    pieces, done = [], 0
    for start, end, kind, _ in prose.blocks:
        if end <= done:
            continue
        if kind == "unread":
            start = max(start, done)
            lines = prose.text[start:end].split("\n")
            pieces += [prose.text[done:start], "\n".join(HIDDEN * len(line) for line in lines)]
            done = end
        elif kind == "code":
            pieces += [prose.text[done:start], INLINE_CODE * (end - start)]
            done = end
    return "".join([*pieces, prose.text[done:]])


def _regions(prose: Prose) -> Iterator[Block]:
    """Each turn is laid out alone, so that a code fence left open in one cannot hide the next."""
    done = 0
    for block in prose.blocks:
        if block.kind in ("turn", "label"):
            if prose.text[done : block.start].strip():
                yield Block(done, block.start, "")
            yield block
            done = block.end
    yield Block(done, len(prose.text), "")
