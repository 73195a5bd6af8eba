"""Pieces of a document that can be read without the rest."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, character_range
from corefsieve.mentions.entity_types import type_of
from corefsieve.views.cutting import without_comments
from corefsieve.views.locating import locate
from corefsieve.views.notable import is_notable
from corefsieve.views.originals import allowed
from corefsieve.views.rewrite.edits import Edit, apply_edits
from corefsieve.views.rewrite.names import Name, Names
from corefsieve.views.rewrite.rewriter import Replacement, Rewriter, without_overlaps

JSON_VERSION = 1
# Descriptions are replaced less precisely than pronouns at every threshold, so they stay.
CHUNK_KINDS = ("pronouns", "surnames")


@dataclass(frozen=True, slots=True)
class ChunkEntity:
    """An entity that a chunk mentions. Its `id` is the same in every chunk of the document."""

    id: str
    name: str
    type: str
    cluster: int | None  # none for a name that is in no cluster
    mentions: tuple[Range, ...]  # those in this chunk, as ranges of the original text


@dataclass(frozen=True, slots=True)
class Chunk:
    """The range from `start` up to `end` of the original. Its edits count from `start`."""

    start: int
    end: int
    text: str
    entities: tuple[str, ...]  # the names of those mentioned here, in order of appearance
    edits: tuple[Edit, ...]
    entity_details: tuple[ChunkEntity, ...] = ()
    page: int | None = None  # on which it begins, if the source has pages


def chunk_records(document: str | float, chunks: Iterable[Chunk]) -> list[dict[str, Any]]:
    """Return the JSON form of a document's chunks."""
    return [
        {
            "version": JSON_VERSION,
            "id": f"{document}#{index}",
            "document": document,
            "index": index,
            "start": chunk.start,
            "end": chunk.end,
            **({"page": chunk.page} if chunk.page else {}),
            "text": chunk.text,
            "entities": list(map(asdict, chunk.entity_details)),
            "edits": list(map(asdict, chunk.edits)),
        }
        for index, chunk in enumerate(chunks)
    ]


def make_chunks(rewriter: Rewriter, pieces: Iterable[Range | str], rewrite: bool) -> list[Chunk]:
    """Cut out each piece and, if asked, name in it once each entity that it only alludes to."""
    text, replacements = without_comments(rewriter.document), allowed(rewriter) if rewrite else {}
    mentions = sorted(rewriter.names.resolution.mentions, key=lambda mention: mention.head.index)
    register = _Register(rewriter)
    chunks = []
    for start, end in locate(rewriter.document.text, pieces):
        low, high = (bisect_left(mentions, at, key=lambda m: m.head.start) for at in (start, end))
        inside = sorted(mentions[low:high], key=lambda mention: mention.index)
        chosen = _first_namings(rewriter.names, replacements, inside, start, end)
        rewriting = apply_edits(text, without_overlaps(chosen), start, end)
        details = tuple(register.entities(inside))
        names = tuple(dict.fromkeys(entity.name for entity in details))
        page = prose.page_at(start) if (prose := rewriter.document.prose) else None
        chunks.append(Chunk(start, end, rewriting.text, names, rewriting.edits, details, page))
    return chunks


class _Listed(NamedTuple):
    entity: int | str  # a cluster's number, or a name that is in no cluster
    name: Name


class _Register:
    """The entities that chunks list, each with an id.

    An id is made of the document's id, the name, and how many entities had that name before. So
    it outlasts another way of cutting, and changes to the text that leave those three alone.
    """

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter, self._names = rewriter, rewriter.names
        self._listed: dict[Mention, _Listed] = {}
        self._ids: dict[tuple[int | str, str], str] = {}
        document = rewriter.document
        scope = _digest(str(document.id) or document.text)
        self._trivial = {
            number
            for number, cluster in enumerate(self._names.resolution.clusters)
            if number not in rewriter.given
            and not is_notable(cluster)
            and not all(mention.kind == "pronoun" for mention in cluster)  # a label may name it
        }
        namesakes: Counter[str] = Counter()
        for mention in self._names.resolution.mentions:
            if name := self._name(mention):
                entity = self._names.cluster_of.get(mention, name.text)
                self._listed[mention] = _Listed(entity, name)
                if (entity, name.text) not in self._ids:
                    self._ids[entity, name.text] = _digest(scope, name.text, namesakes[name.text])
                    namesakes[name.text] += 1

    def entities(self, mentions: list[Mention]) -> Iterator[ChunkEntity]:
        groups: dict[int | str, list[Mention]] = {}
        for mention in mentions:
            if listed := self._listed.get(mention):
                groups.setdefault(listed.entity, []).append(mention)
        for entity, group in groups.items():
            name = max((self._listed[m].name for m in group), key=lambda name: name.proper).text
            cluster = entity if isinstance(entity, int) else None
            types = self._names.resolution.types
            kind = type_of(group) if cluster is None else types[cluster]
            ranges = tuple(character_range(self._names.document, m.start, m.end) for m in group)
            yield ChunkEntity(self._ids[entity, name], name, kind, cluster, ranges)

    def _name(self, mention: Mention) -> Name | None:
        if mention.form in ("title", "demonym") or mention.kind == "verb":
            return None
        number = self._names.cluster_of.get(mention)
        if number is None and mention.kind != "pronoun" and not is_notable([mention]):
            return None
        if number in self._trivial:
            return None
        return self._names.of_mention(mention, self._rewriter.threshold, self._rewriter.given)


def _digest(*parts: str | int) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def _first_namings(
    names: Names,
    replacements: dict[Mention, Replacement],
    inside: list[Mention],
    start: int,
    end: int,
) -> Iterator[Replacement]:
    """Yield each entity's first replacement, unless the chunk names it by that sentence."""
    named_in: dict[int | str, int] = {}
    for mention in inside:
        number = names.cluster_of.get(mention)
        if number is not None and mention not in replacements:
            best, own = names.best(mention), names.phrases(mention).get(mention)
            if best and own and (own.proper or not best.proper):
                named_in.setdefault(number, mention.sentence)
    for mention in inside:
        replacement = replacements.get(mention)
        if replacement is None or not all(
            start <= e.start < e.end <= end for e in replacement.edits
        ):
            continue
        entity = names.cluster_of.get(mention, replacement.name.text)
        if named_in.get(entity, mention.sentence + 1) > mention.sentence:
            named_in[entity] = mention.sentence
            yield replacement
