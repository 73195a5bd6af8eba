"""The numbers that Word shows before clauses, such as "4.2" and "(b)", and does not store."""

import re
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_LEVELS = 9
_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip


class Numbering:
    """Counts the numbered paragraphs of a document, which must come in order."""

    def __init__(self, numbering: bytes | None, styles: bytes | None) -> None:
        root = fromstring(numbering or b"<none/>")
        self._lists = _by(root, "num", "numId")
        self._designs = _by(root, "abstractNum", "abstractNumId")
        self._styles = _by(fromstring(styles or b"<none/>"), "style", "styleId")
        self._counts: dict[str, dict[int, int]] = {}  # lists of one design count together
        self._begun: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> str:
        own, style = self._setting(paragraph, "numId"), _value(paragraph, "pPr/pStyle")
        design = _value(self._lists.get(own), "abstractNumId")
        if link := _value(self._designs.get(design), "numStyleLink"):
            linked = _value(self._styles.get(link), "pPr/numPr/numId")
            design = _value(self._lists.get(linked), "abstractNumId")
        if design not in self._designs:
            return ""
        overrides = _by(self._lists[own], "lvlOverride", "ilvl")
        levels = _by(self._designs[design], "lvl", "ilvl")
        for override in overrides.values():
            levels |= _by(override, "lvl", "ilvl")
        styled = (n for n, level in levels.items() if style and _value(level, "pStyle") == style)
        depth = int(self._setting(paragraph, "ilvl") or next(styled, "0"))
        level, counts = levels.get(str(depth)), self._counts.setdefault(design, {})
        if level is None or _value(level, "numFmt") == "bullet":
            return ""
        for above in range(min(depth, _LEVELS)):
            counts.setdefault(above, int(_value(levels.get(str(above)), "start") or 0))
        restart = _value(overrides.get(str(depth)), "startOverride")
        if restart and (own, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((own, depth))
        counts[depth] = counts.get(depth, int(restart or _value(level, "start") or 0) - 1) + 1
        for below in range(depth + 1, _LEVELS):
            if _value(levels.get(str(below)), "lvlRestart") != "0":
                counts.pop(below, None)

        def number(slot: re.Match[str]) -> str:
            at, is_legal = int(slot[1]) - 1, level.find(f"{W}isLgl") is not None
            form = "decimal" if is_legal else _value(levels.get(str(at)), "numFmt")
            return _written(counts.get(at, 1), form)

        return re.sub(r"%(\d)", number, _value(level, "lvlText")[:100])

    def _setting(self, paragraph: Element, name: str) -> str:
        """A paragraph's numbering is its own, its style's, or that of a style above that."""
        found, style = _value(paragraph, f"pPr/numPr/{name}"), _value(paragraph, "pPr/pStyle")
        for _ in range(_LEVELS):  # styles may go round in a circle
            if found or style not in self._styles:
                break
            found = _value(self._styles[style], f"pPr/numPr/{name}")
            style = _value(self._styles[style], "basedOn")
        return found


def _by(parent: Element, tag: str, key: str) -> dict[str, Element]:
    return {child.get(W + key, "0"): child for child in parent.findall(W + tag)}


def _value(element: Element | None, path: str) -> str:
    for tag in path.split("/"):
        element = None if element is None else element.find(W + tag)
    return "" if element is None else element.get(f"{W}val", "")


def _written(number: int, form: str) -> str:
    text = ""
    if form.endswith("Letter") and 0 < number < 800:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif form.endswith("Roman") and 0 < number < 4000:
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    elif form != "none":
        text = str(number).zfill(2 if form == "decimalZero" else 1)
    return text.upper() if form.startswith("upper") else text
