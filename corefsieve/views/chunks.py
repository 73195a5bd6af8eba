"""Pieces of a document that can be read without the rest."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.views.locating import locate
from corefsieve.views.rewrite.edits import Edit, apply_edits
from corefsieve.views.rewrite.names import Name
from corefsieve.views.rewrite.rewriter import Replacement, Rewriter, without_overlaps

CHUNK_KINDS = ("pronouns", "descriptions", "surnames")


@dataclass(frozen=True, slots=True)
class Chunk:
    """The range from `start` up to `end` of the original. Its edits count from `start`."""

    start: int
    end: int
    text: str
    entities: tuple[str, ...]  # the names of those mentioned here, in order of appearance
    edits: tuple[Edit, ...]


def make_chunks(rewriter: Rewriter, pieces: Iterable[Range | str], rewrite: bool) -> list[Chunk]:
    """Cut out each piece and, if asked, name in it once each entity that it only alludes to."""
    names, text = rewriter.names, rewriter.document.text
    mentions = sorted(names.resolution.mentions, key=lambda mention: mention.head.index)

    @cache
    def name_of(mention: Mention) -> Name | None:
        if mention.form in ("title", "demonym") or mention.kind == "verb":
            return None
        unremarkable = mention.kind == "nominal" or mention.traits.type == "time"
        if unremarkable and mention not in names.cluster_of:
            return None
        return names.of_mention(mention, rewriter.threshold, rewriter.given)

    chunks = []
    for start, end in locate(text, pieces):
        low, high = (bisect_left(mentions, at, key=lambda m: m.head.start) for at in (start, end))
        inside = sorted(mentions[low:high], key=lambda mention: mention.index)
        chosen = _first_namings(rewriter, inside, start, end) if rewrite else ()
        rewriting = apply_edits(text, without_overlaps(chosen), start, end)
        called: dict[int | str, Name] = {}
        for mention in inside:
            if name := name_of(mention):
                entity = names.cluster_of.get(mention, name.text)
                if entity not in called or name.proper > called[entity].proper:
                    called[entity] = name
        entities = tuple(dict.fromkeys(name.text for name in called.values()))
        chunks.append(Chunk(start, end, rewriting.text, entities, rewriting.edits))
    return chunks


def _first_namings(
    rewriter: Rewriter, inside: list[Mention], start: int, end: int
) -> Iterator[Replacement]:
    """Yield each entity's first replacement, unless the chunk names it by that sentence."""
    names = rewriter.names
    named_in: dict[int | str, int] = {}
    for mention in inside:
        number = names.cluster_of.get(mention)
        if number is not None and mention not in rewriter.replacements:
            best, own = names.best(mention), names.phrases(mention).get(mention)
            if best and own and (own.proper or not best.proper):
                named_in.setdefault(number, mention.sentence)
    for mention in inside:
        replacement = rewriter.replacements.get(mention)
        if replacement is None or not all(
            start <= e.start < e.end <= end for e in replacement.edits
        ):
            continue
        entity = names.cluster_of.get(mention, replacement.name.text)
        if named_in.get(entity, mention.sentence + 1) > mention.sentence:
            named_in[entity] = mention.sentence
            yield replacement
