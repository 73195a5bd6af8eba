"""The readable view: the text with its mentions in brackets, then the clusters."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Protocol

# Control characters, and those that reorder a line, could redraw a terminal or disguise a text.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_COLOURS = (36, 33, 35, 32, 34, 31)
_LONGEST_PHRASE = 200


class _Mention(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class _Cluster(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def type(self) -> str: ...
    @property
    def mentions(self) -> Sequence[_Mention]: ...


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey. Tabs and line breaks stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\r\n?", "\n", text))


def show(text: str, clusters: Sequence[_Cluster], *, title: str = "", colour: bool = False) -> str:
    """Lay out one document. `colour` adds the only escape codes that the view can hold."""
    parts = [f"== {_phrase(title)} =="] if title else []
    if text.strip():
        parts.append("".join(_bracketed(text, clusters, colour)).strip("\n") + "\n")
    width = len(str(max((cluster.id for cluster in clusters), default=0)))
    for cluster in clusters:
        label = _paint(f"{cluster.id:>{width}}  {_phrase(cluster.name)}", cluster.id, colour)
        kind = f" ({_phrase(cluster.type)})" if cluster.type else ""
        forms = Counter(_phrase(text[m.start : m.end]) for m in cluster.mentions)
        listed = (form if count == 1 else f"{form} ×{count}" for form, count in forms.items())
        parts.append(f"{label}{kind}: {' | '.join(listed)}")
    if not clusters:
        parts.append("No clusters.")
    return "\n".join(parts) + ("\n\n" if title else "\n")


def _bracketed(text: str, clusters: Sequence[_Cluster], colour: bool) -> Iterator[str]:
    # At one place, brackets close before others open, and the longer mention stays outside.
    marks = []
    for cluster in clusters:
        closing = "]" + str(cluster.id).translate(_SUBSCRIPTS)
        for mention in cluster.mentions:
            marks.append((mention.start, 1, -mention.end, _paint("[", cluster.id, colour)))
            marks.append((mention.end, 0, -mention.start, _paint(closing, cluster.id, colour)))
    done = 0
    for place, _, _, mark in sorted(marks):
        yield printable(text[done:place]) + mark
        done = place
    yield printable(text[done:])


def _phrase(text: str) -> str:
    line = " ".join(text.split())
    return printable(line if len(line) <= _LONGEST_PHRASE else line[:_LONGEST_PHRASE] + "…")


def _paint(text: str, number: int, colour: bool) -> str:
    return f"\x1b[1;{_COLOURS[number % len(_COLOURS)]}m{text}\x1b[0m" if colour else text
