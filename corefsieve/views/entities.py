"""A table of a document's entities, as data and as rows for a spreadsheet."""

import csv
import io
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field
from typing import Any

from corefsieve.document.offsets import Range, character_range
from corefsieve.mentions.entity_types import type_of
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.options import THRESHOLD

JSON_VERSION = 1
CSV_HEADER = "document,id,name,aliases,type,pronouns,count,quotations,quoted_text,offsets\r\n"
_FORMULA_OPENERS = tuple("=+-@\t\r\n＝＋－＠")
_LONGEST_CELL = 32_000  # Excel holds 32,767 characters


@dataclass(frozen=True, slots=True)
class Entity:
    """What a text says of one cluster. Aliases and pronouns come the most frequent first."""

    id: int  # of the cluster
    name: str
    aliases: tuple[str, ...]
    type: str
    pronouns: tuple[str, ...]
    count: int
    quotations: tuple[str, ...]
    offsets: tuple[Range, ...] = field(default=(), compare=False)  # of its mentions


def entity_table(names: Names) -> list[Entity]:
    resolution, document = names.resolution, names.document
    said: defaultdict[int | None, list[str]] = defaultdict(list)
    for quotation in resolution.quotations:
        if quotation.speaker is not None:
            start, end = character_range(document, quotation.start, quotation.end)
            said[names.cluster_of.get(quotation.speaker)].append(document.text[start:end])
    entities = []
    for number, cluster in enumerate(resolution.clusters):
        name = names.of_cluster(number, THRESHOLD, {})
        aliases = Counter(phrase.text for phrase in names.phrases(cluster[0]).values())
        pronouns = Counter(mention.key for mention in cluster if mention.family)
        entities.append(
            Entity(
                number,
                name,
                tuple(alias for alias, _ in aliases.most_common() if alias not in (name, "")),
                resolution.types[number],
                tuple("I" if word == "i" else word for word, _ in pronouns.most_common()),
                len(cluster),
                tuple(said[number]),
                tuple(character_range(document, m.start, m.end) for m in cluster),
            )
        )
    return sorted(entities, key=lambda entity: -entity.count)


def singleton_table(names: Names) -> list[Entity]:
    """Their ids go on from those of the clusters."""
    resolution = names.resolution
    entities: list[Entity] = []
    linked = {end for link in resolution.links for end in (link.anaphor, link.antecedent)}
    for mention in resolution.mentions:
        if mention not in linked and mention not in names.cluster_of and not mention.conjuncts:
            if phrase := names.best(mention):
                number = len(resolution.clusters) + len(entities)
                place = character_range(names.document, mention.start, mention.end)
                entities.append(
                    Entity(number, phrase.text, (), type_of([mention]), (), 1, (), (place,))
                )
    return entities


def table_to_dict(entities: list[Entity]) -> dict[str, Any]:
    return {"version": JSON_VERSION, "entities": [asdict(entity) for entity in entities]}


def csv_rows(document: str, entities: list[Entity]) -> str:
    """Return the lines that go under `CSV_HEADER`."""
    stream = io.StringIO()
    csv.writer(stream).writerows(_row(document, entity) for entity in entities)
    return stream.getvalue()


def _row(document: str, entity: Entity) -> list[str | int]:
    quoted = " | ".join(" ".join(quotation.split()) for quotation in entity.quotations)
    return [
        cell(document),
        entity.id,
        cell(entity.name),
        cell(" | ".join(entity.aliases)),
        cell(entity.type),
        cell(" | ".join(entity.pronouns)),
        entity.count,
        len(entity.quotations),
        cell(quoted),
        cell(" ".join(f"{start}:{end}" for start, end in entity.offsets)),
    ]


def cell(text: str) -> str:
    """Keep a spreadsheet from running a text as a formula, or from spilling it into new rows."""
    if len(text) > _LONGEST_CELL:
        text = f"{text[:_LONGEST_CELL]} [cut here; the JSON form has the rest]"
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_OPENERS) else text
