"""A result as the text of each output format of `resolve`."""

import io
import logging
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corefsieve import formats
from corefsieve.corpus.records import Record
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.files import json_line
from corefsieve.formats.brackets import bracketed
from corefsieve.formats.output import Output
from corefsieve.syntax.to_ud import with_parse
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.result import Cluster, Relation, Result


OMISSIBLE = (
    "text", "meta", "clusters", "quotations", "relations", "clusters.name", "clusters.type",
    "sentences", "mentions.bare_name",
    *(f"mentions.{name}" for name in "text head tokens kind antecedent sieve confidence".split()),
)  # fmt: skip
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_COLOURS = (36, 33, 35, 32, 34, 31)
_LONGEST_PHRASE = 200


def as_json(result: "Result", record: Record, omit: Collection[str] = ()) -> str:
    return json_line(without(result.to_dict(), omit) | {"id": record.id})  # it may be a number


def without(value: Any, omit: Collection[str], inside: str = "") -> Any:
    """Leave out top-level fields, such as `text`, and inner ones, such as `mentions.text`."""
    if isinstance(value, list) and omit:
        return [without(item, omit, inside) for item in value]
    if not isinstance(value, dict) or not omit or inside == "meta.":
        return value
    return {k: without(v, omit, f"{k}.") for k, v in value.items() if inside + k not in omit}


def as_text(result: "Result", record: Record, *, titled: bool, colour: bool) -> str:
    titled = titled or record.line is not None
    title = str(record.id) if titled else ""
    return show(result.text, result.clusters, result.relations, title=title, colour=colour)


def as_parsed(result: "Result", record: Record) -> AnnotatedDocument:
    """Add our parse, unless the input came with one."""
    document = result.to_annotated(record.annotated)
    if any(word.relation for word in document.words):
        return document
    return replace(document, words=with_parse(document.words, result.resolution.document))


def as_clusters_only(result: "Result", record: Record, *, format: str) -> str:
    """Write a format that has no place for relations."""
    stream = io.StringIO()
    formats.write([replace(result.to_annotated(record.annotated), relations=[])], stream, format)
    return stream.getvalue()


def numbered_conllu(document: AnnotatedDocument, entities: int) -> tuple[str, int]:
    """Write CoNLL-U, whose entity ids must be unique in the whole file."""
    entry = formats.FORMATS["conllu"]
    output = Output(entry, logging.getLogger("corefsieve").warning, entities)
    return entry.load().render(document, output), output.entities


def show(
    text: str,
    clusters: Sequence["Cluster"],
    relations: Sequence["Relation"] = (),
    *,
    title: str = "",
    colour: bool = False,
) -> str:
    """Bracket the mentions, and list clusters and relations. Only `colour` adds escape codes."""
    parts = [f"== {_phrase(title)} =="] if title else []
    if text.strip():
        parts.append(bracketed(text, _brackets(clusters, colour), printable).strip("\n") + "\n")
    width = len(str(max((cluster.id for cluster in clusters), default=0)))
    for cluster in clusters:
        label = _paint(f"{cluster.id:>{width}}  {_phrase(cluster.name)}", cluster.id, colour)
        kind = f" ({_phrase(cluster.type)})" if cluster.type else ""
        forms = Counter(_phrase(text[m.start : m.end]) for m in cluster.mentions)
        listed = (form if count == 1 else f"{form} ×{count}" for form, count in forms.items())
        parts.append(f"{label}{kind}: {' | '.join(listed)}")
    if not clusters:
        parts.append("No clusters.")
    for relation in relations:
        own, *others = (_phrase(text[a:b]) for a, b in (relation.anaphor, *relation.antecedents))
        parts.append(f"{relation.kind}: {own} → {' + '.join(others)}")
    return "\n".join(parts) + ("\n\n" if title else "\n")


def _brackets(clusters: Sequence["Cluster"], colour: bool) -> Iterator[tuple[int, int, str, str]]:
    for cluster in clusters:
        label = str(cluster.id).translate(_SUBSCRIPTS)
        opening, closing = (_paint(mark, cluster.id, colour) for mark in ("[", f"]{label}"))
        yield from ((mention.start, mention.end, opening, closing) for mention in cluster.mentions)


def _phrase(text: str) -> str:
    line = " ".join(text.split())
    return printable(line if len(line) <= _LONGEST_PHRASE else line[:_LONGEST_PHRASE] + "…")


def _paint(text: str, number: int, colour: bool) -> str:
    return f"\x1b[1;{_COLOURS[number % len(_COLOURS)]}m{text}\x1b[0m" if colour else text
