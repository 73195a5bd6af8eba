"""A document resolved around its corrections, with the questions that are still open."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, character_range
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Resolution
from corefsieve.document.sources import sources_of
from corefsieve.resolver import Resolver
from corefsieve.views.explain.records import first_line
from corefsieve.web.editor.corrections import Corrections

_WORTH_ASKING = 0.2  # the probability of a link that was not made
_MOST_OTHERS = 3


class Question(NamedTuple):
    """Does the anaphor mean the antecedent, or one of the others?"""

    sureness: float  # of the resolver's own answer, be that yes or no
    anaphor: Range
    antecedent: Range
    is_linked: bool
    reason: str
    others: list[Range]


class Answer(NamedTuple):
    entities: list[list[Range]]
    types: list[str]
    questions: list[Question]  # the least sure first

    def entity_of(self, span: Range) -> list[Range]:
        return next((spans for spans in self.entities if span in spans), [span])


def answer(document: Document, resolver: Resolver, corrections: Corrections) -> Answer:
    """Resolve with the edges that mentions first had, and show them with those they have now."""
    stand_ins, vacated = corrections.stand_ins, corrections.vacated()
    found = _resolved(document, resolver, corrections.moved(lambda s: stand_ins.get(s, s)))
    places = {stand_in: span for span, stand_in in stand_ins.items()}

    def shown(spans: list[Range]) -> list[Range]:
        return [place for span in spans if (place := places.get(span, span)) not in vacated]

    entities = [sorted(shown(spans)) for spans in found.entities]
    questions = [
        each._replace(anaphor=ends[0], antecedent=ends[1], others=shown(each.others))
        for each in found.questions
        if len(ends := shown([each.anaphor, each.antecedent])) == 2
    ]
    return Answer(list(filter(None, entities)), list(compress(found.types, entities)), questions)


def _resolved(document: Document, resolver: Resolver, corrections: Corrections) -> Answer:
    if corrections.settled:
        entities, questions = corrections.entities(), []
        types = [""] * len(entities)
    else:
        resolution = resolver.resolve(
            document,
            must_link=list(corrections.links()),
            cannot_link=sorted(corrections.bans),
            add=[*corrections.groups, *(span for pair in corrections.bans for span in pair)],
            remove=corrections.removed,
        ).resolution
        entities = [[_range(m, document) for m in cluster] for cluster in resolution.clusters]
        types, questions = resolution.types, sorted(_questions(resolution, resolver))
        kept = [
            (part, name)
            for spans, name in _with_fixed(entities, types, corrections)
            for part in _cut_at_openers(spans, corrections)
            if part[1:] or resolver.scheme.singletons or part[0] in corrections.groups
        ]
        entities, types = [spans for spans, _ in kept], [name for _, name in kept]
    chosen = corrections.types
    types = [
        next((chosen[span] for span in spans if span in chosen), usual)
        for spans, usual in zip(entities, types, strict=True)
    ]
    answered = {span for spans in corrections.entities() for span in spans[1:]}
    answered |= corrections.openers
    return Answer(entities, types, [each for each in questions if each.anaphor not in answered])


def _with_fixed(
    entities: list[list[Range]], types: list[str], corrections: Corrections
) -> list[tuple[list[Range], str]]:
    """Keep each group whole, though the scheme would set a predicate or an apposition apart."""
    homes: dict[int, list[Range]] = {}
    kept: list[tuple[list[Range], str]] = []
    for spans, name in zip(entities, types, strict=True):
        groups = [corrections.groups[span] for span in spans if span in corrections.groups]
        if home := next((homes[group] for group in groups if group in homes), None):
            home += spans
        else:
            kept.append((home := list(spans), name))
        homes |= dict.fromkeys(groups, home)
    return kept


def _cut_at_openers(spans: list[Range], corrections: Corrections) -> list[list[Range]]:
    """Begin a new entity where the person did, whatever else the resolver has found for it."""
    parts: list[list[Range]] = [[]]
    homes: dict[object, list[Range]] = {}
    for span in sorted(spans):
        if span in corrections.openers:
            parts.append([])
        homes.setdefault(corrections.groups.get(span, span), parts[-1]).append(span)
    return [part for part in parts if part]


def _range(mention: Mention, document: Document) -> Range:
    return character_range(document, mention.start, mention.end)


def _questions(resolution: Resolution, resolver: Resolver) -> Iterator[Question]:
    document, sources = resolution.document, sources_of(resolution)
    rules = {sieve.name: first_line(sieve) for sieve in resolver.sieves}
    home = {m: number for number, cluster in enumerate(resolution.clusters) for m in cluster}
    linked = {link.anaphor for link in resolution.links}

    def rivals(anaphor: Mention) -> list[tuple[Range, float]]:
        weighed = resolution.rivals.get(anaphor, ())
        apart = [(m, p) for m, p in weighed if home.get(m, -1) != home.get(anaphor)]
        return [(_range(m, document), p) for m, p in apart[:_MOST_OTHERS]]

    for anaphor, link in sources.items():
        if link.sieve != "given":
            ends = _range(anaphor, document), _range(link.antecedent, document)
            reason = f"{link.sieve}: {rules.get(link.sieve, 'the re-ranker chose it.')}"
            yield Question(link.confidence, *ends, True, reason, [s for s, _ in rivals(anaphor)])
    for anaphor in resolution.rivals.keys() - linked:
        if (found := rivals(anaphor)) and (chance := found[0][1]) >= _WORTH_ASKING:
            ends, others = (_range(anaphor, document), found[0][0]), [s for s, _ in found[1:]]
            reason = "Having no antecedent weighed more than this candidate."
            yield Question(round(1 - chance, 3), *ends, False, reason, others)
