"""Pages that need no network: the explanation, and a result in a notebook."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from corefsieve.document.offsets import Range

TEMPLATES = Path(__file__).with_name("templates")
# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b8a900")
_MOST_INLINE = 20_000  # characters


@cache
def _environment() -> Any:
    from jinja2 import Environment, FileSystemLoader

    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def render(template: str, data: dict[str, Any]) -> str:
    """Fill a page. The data goes in as JSON, and its scripts show it only as text."""
    if data.get("brief"):
        packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)
        data = {"id": data["id"], "packed": b64encode(packed).decode()}
    page: str = _environment().get_template(template).render(data=data, colours=_COLOURS)
    return page


def inline(text: str, clusters: Sequence[Sequence[tuple[Range, str]]]) -> str:
    """Return the text with its mentions coloured and numbered, each with a reason as its tip."""
    rest = "… (cut here)" if len(text) > _MOST_INLINE else ""
    body = "".join(_marked(text[:_MOST_INLINE], clusters))
    return f'<div style="white-space:pre-wrap;line-height:2.1">{body}{rest}</div>'


def _marked(text: str, clusters: Sequence[Sequence[tuple[Range, str]]]) -> Iterator[str]:
    spans = sorted(
        (start, -end, number, tip)
        for number, cluster in enumerate(clusters)
        for (start, end), tip in cluster
        if end <= len(text)
    )
    done = 0
    around: list[tuple[int, int]] = []
    for start, end, number, tip in [*spans, (len(text), 0, -1, "")]:
        while around and around[-1][0] <= start:
            close, label = around.pop()
            yield f"{escape(text[done:close])}<sub>{label}</sub></span>"
            done = close
        yield escape(text[done:start])
        done = start
        if number >= 0:
            colour = _COLOURS[number % len(_COLOURS)]
            style = f"border:1px solid {colour};background:{colour}30;border-radius:4px;padding:1px"
            yield f'<span title="{escape(tip)}" style="{style}">'
            around.append((min(-end, around[-1][0]) if around else -end, number))
