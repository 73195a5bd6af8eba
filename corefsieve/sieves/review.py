"""Linking a document again, on the opinions of a model that has read the rules' answer."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import log

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Link
from corefsieve.mentions.finder import Revision
from corefsieve.schemes.settings import RerankSettings
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Opinion

_WORTH_A_SPAN = 0.05  # the probability of a link for which a span is added or resized


class Review(Sieve):
    """Give each mention the entity that has most of the model's probability, or none.

    The constraints are those that no model may break.
    """

    constraints = (
        "principle-a", "principle-b", "principle-c", "in-scope", "not-inside", "pronouns-agree",
    )  # fmt: skip

    def __init__(
        self,
        name: str,
        calibration: tuple[float, float],
        opinions: Sequence[Opinion],
        mentions: Collection[Mention],
    ) -> None:
        self.name, (self.precision, self.slope) = name, calibration
        present, by_span = set(mentions), {(m.start, m.end): m for m in mentions}
        about = [o.mention if o.mention in present else by_span.get(o.span) for o in opinions]
        self.alone = {m for m, opinion in zip(about, opinions, strict=True) if opinion.alone}
        self.chances = {
            mention: {other: p for n, p in opinion.antecedents.items() if (other := about[n])}
            for mention, opinion in zip(about, opinions, strict=True)
            if mention
        }

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(self.chances)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        chances = self.chances[anaphor]
        return sorted(chances, key=lambda mention: -chances[mention])

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        chances = self.chances[anaphor]
        entities: dict[Cluster, list[Mention]] = {}
        for mention in survivors:
            entities.setdefault(discourse.cluster(mention), []).append(mention)
        odds: dict[Mention | None, float] = {
            mentions[0]: log(sum(chances[mention] for mention in mentions))
            for mentions in entities.values()
        }
        # What the model gave to refused candidates, or to the anaphor's own entity, stays a doubt.
        rest = 1 - sum(chances[mention] for mentions in entities.values() for mention in mentions)
        odds[None] = log(max(rest, 1e-4))
        ranked = [Candidate(m, round(POINTS * odd), None, (), odd) for m, odd in odds.items()]
        ranked.sort(key=lambda each: -odds[each.mention])
        return ranked if entities else []


def revision(opinions: Sequence[Opinion], settings: RerankSettings, singletons: bool) -> Revision:
    """Return the changes of span that the scheme allows, for mentions that may be reported."""
    wanted = {n for n, opinion in enumerate(opinions) if singletons and opinion.alone}
    for number, opinion in enumerate(opinions):
        if likely := [n for n, chance in opinion.antecedents.items() if chance > _WORTH_A_SPAN]:
            wanted.update((number, *likely))
    chosen = [opinions[number] for number in sorted(wanted)]
    return Revision(
        resize={
            each.mention: each.span
            for each in chosen
            if settings.resize and each.mention
            if each.span != (each.mention.start, each.mention.end)
        },
        add=[each.span for each in chosen if settings.add and not each.mention],
    )


def unseen(links: Iterable[Link], left_out: Mapping[Mention, str]) -> list[Link]:
    """Return the links that only pass on attributes, as from a predicate that is not reported."""
    return [link for link in links if link.kind != "identity" and link.anaphor in left_out]


def sure(links: Iterable[Link], settings: RerankSettings) -> list[Link]:
    return [
        link for link in links if link.confidence >= settings.undo_under or link.sieve == "given"
    ]


def overruled(first: Discourse, final: Discourse) -> list[Link]:
    """Return the links of the rules whose two ends the review has left in different entities."""
    entity = dict(zip(final.mentions, final.clusters, strict=True))
    return [
        link
        for link in first.links
        if entity.get(link.anaphor, 0) is not entity.get(link.antecedent)
    ]
