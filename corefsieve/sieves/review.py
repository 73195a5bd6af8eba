"""Linking a document again, on the opinions of a model that has read the rules' answer."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import exp, log

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Candidate, Link
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.mentions.finder import Found, Revision
from corefsieve.schemes.settings import RerankSettings
from corefsieve.sieves.advice import name_of
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.confidence import POINTS, PROBABLE, SLIGHT, of_entity, pronoun_class
from corefsieve.sieves.hooks import Opinion

_WORTH_A_SPAN = 0.05  # the probability of a link for which a span is added or resized
_FAR_NAME, _FAR_DESCRIPTION = 200, 600  # tokens
_SETTLED = ("given", "reflexive", "reciprocal")  # by the caller, or by grammar


class Review(Sieve):
    """Give each mention the entity that has most of the model's probability, or none.

    The constraints are those that no model may break.
    """

    constraints = (
        "principle-a", "principle-b", "principle-c", "in-scope", "not-inside", "pronouns-agree",
        "not-person-and-thing",
    )  # fmt: skip

    def __init__(
        self,
        reviewer: object,
        opinions: Sequence[Opinion],
        mentions: Collection[Mention],
        only_pronouns: bool = False,
    ) -> None:
        self.name, self._only_pronouns = name_of(reviewer), only_pronouns
        self.precision, self.slope = getattr(reviewer, "calibration", (0.5, 1.0))
        self.measured = getattr(reviewer, "confidences", {})
        present, by_span = set(mentions), {(m.start, m.end): m for m in mentions}
        about = [o.mention if o.mention in present else by_span.get(o.span) for o in opinions]
        self.alone = {m for m, opinion in zip(about, opinions, strict=True) if opinion.alone}
        self.chances = {
            mention: {other: p for n, p in opinion.antecedents.items() if (other := about[n])}
            for mention, opinion in zip(about, opinions, strict=True)
            if mention
        }

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        asked = (m for m in self.chances if m.kind == "pronoun" or not self._only_pronouns)
        return discourse.unresolved(m for m in asked if not _is_labelled(m, discourse))

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        if anaphor.kind != "pronoun" or anaphor.traits.person != 3 or not anaphor.family:
            return "other"
        return pronoun_class(anaphor)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        chances = self.chances[anaphor]
        if discourse.trace is None and anaphor.kind != "pronoun":
            if sum(chances.values()) < SLIGHT:  # no link, nor even a rival, can come of it
                return ()
        return sorted(chances, key=chances.__getitem__, reverse=True)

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
        ranked = [
            Candidate(mention, round(POINTS * odd), hook_score=odd, probability=exp(odd))
            for mention, odd in odds.items()
        ]
        ranked.sort(key=lambda each: -odds[each.mention])
        return ranked if entities else []


def _is_labelled(mention: Mention, discourse: Discourse) -> bool:
    """Tell an "I" whose speaker a label or a byline gives, which the model cannot better.

    Accepts: ANN: [I] left early. BEN: Why did you go?
    Refuses: "[I] left," said Ann.
    """
    return mention.family == "i" and bool(discourse.document.sentences[mention.sentence].speaker)


def barred(found: Found, document: Document) -> set[Range]:
    """Return the pronouns that the rules refuse for certain, which no model may bring back.

    Accepts: Thanks, got [it]. Tom read [His] Dark Materials. Refuses: [It] is easy to use.
    """
    return {
        (token.index, token.index + 1)
        for token in document.tokens
        if (entry := PRONOUNS.get(token.lower)) and entry.family in ("he", "she", "it", "they")
        if not (use := found.expletives.get(token)) or use.use == "idiom" or not use.is_empty
    }


def revision(
    opinions: Sequence[Opinion], settings: RerankSettings, singletons: bool, barred: set[Range]
) -> Revision:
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
        add={each.span for each in chosen if settings.add and not each.mention} - barred,
    )


def unseen(links: Iterable[Link], left_out: Mapping[Mention, str]) -> list[Link]:
    """Return the links that only pass on attributes, as from a predicate that is not reported."""
    return [link for link in links if link.kind != "identity" and link.anaphor in left_out]


def is_alone(anaphor: Mention, antecedent: Mention, discourse: Discourse) -> bool:
    return not discourse.cluster(anaphor).mentions[1:]


def joined(first: Discourse) -> list[Link]:
    """Return the appositions that the scheme counts as one mention, as the edges now stand.

    A model has seen only the whole of such a phrase, and never links its parts.

    Accepts: Our chief, [Ann Lee], spoke. Refuses: Our chief met [Ann Lee].
    """
    if first.scheme.links.apposition != "joined":
        return []
    return [k for k in first.links if k.kind == "apposition" and k.antecedent.contains(k.anaphor)]


def sure(first: Discourse, settings: RerankSettings, only_pronouns: bool) -> list[Link]:
    """Return the rules' links that the model may not undo, among them those of a narrator's "I"."""
    return [
        link
        for link in first.links
        if of_entity(link).confidence >= settings.undo_under
        or link.sieve in _SETTLED
        or _is_labelled(link.anaphor, first)
        or (link.anaphor.family == "i" and not first.speech.voices[link.anaphor.index].quotation)
        or (link.anaphor.kind != "pronoun" and only_pronouns)
    ]


def repetitions(first: Discourse, final: Discourse) -> Iterator[Link]:
    """Yield the rules' links between nouns that the model has given no reason to doubt.

    It reads a page at a time, and takes what comes back after many for something new. If it links
    a name to a nearer mention, it does not deny an earlier use. Nor can it tell namesakes apart.
    """
    for link in first.links:
        anaphor, antecedent = link.anaphor, link.antecedent
        distance, is_probable = abs(anaphor.start - antecedent.start), link.confidence >= PROBABLE
        if anaphor.kind == antecedent.kind == "name":
            is_same_in_full = anaphor.key == antecedent.key and " " in anaphor.key
            is_person = anaphor.traits.type == "person" and (is_probable or is_same_in_full)
            if distance > _FAR_NAME or is_person or (is_probable and anaphor in final.antecedents):
                yield link
        elif anaphor.kind != "pronoun" and distance > _FAR_DESCRIPTION and is_probable:
            yield link


def seems_new(anaphor: Mention, antecedent: Mention, discourse: Discourse) -> bool:
    """Tell that the model traced the anaphor's entity back less far than the rules did."""
    return discourse.cluster(anaphor).first.start > antecedent.start


def overruled(first: Discourse, final: Discourse) -> list[Link]:
    """Return the links of the rules whose two ends the review has left in different entities."""
    entity = dict(zip(final.mentions, final.clusters, strict=True))
    return [
        link
        for link in first.links
        if entity.get(link.anaphor, 0) is not entity.get(link.antecedent)
    ]
