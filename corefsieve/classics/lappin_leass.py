"""Lappin and Leass (1994): the Resolution of Anaphora Procedure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from corefsieve.classics.base import (
    PronounAlgorithm,
    best_first,
    is_noun_phrase,
    phrases_before,
)
from corefsieve.constraints.published import in_adjunct_domain, in_np_domain
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Candidate
from corefsieve.mentions.clauses import MOST_STEPS
from corefsieve.mentions.roles import VERBAL_POS, first_conjunct

WEIGHTS = {
    "recency": 100.0,
    "subject": 80.0,
    "existential": 70.0,
    "accusative": 50.0,
    "indirect": 40.0,
    "head-noun": 80.0,
    "non-adverbial": 50.0,
    "parallel-role": 35.0,
    "cataphora": -175.0,
    "threshold": 0.0,
}
_ROLE_FACTORS = {
    "subject": "subject",
    "existential": "existential",
    "object": "accusative",
    "indirect": "indirect",
}
# A parse does not tell a verb's complements from its adjuncts, so the preposition has to.
_COMPLEMENT_PREPOSITIONS = frozenset("to of about with from for into on upon by".split())
_SLOTS = ("subject", "agent", "object", "indirect", "oblique")  # highest first
_SEPARATORS = frozenset((",", ";", ":", "-", "--", "—", "–", "(", ")"))
_MOST_FOLLOWING = 20


@dataclass(slots=True)
class EquivalenceClass:
    """The coreferent mentions in reach, in text order, and their factors in each sentence."""

    mentions: list[Mention] = field(default_factory=list)
    factors: dict[int, dict[str, float]] = field(default_factory=dict)

    def salience(self, sentence: int) -> dict[str, float]:
        """Return what each factor is worth in this sentence, halved once for each before."""
        worth: dict[str, float] = {}
        for earned, factors in self.factors.items():
            if earned <= sentence:
                for name, weight in factors.items():
                    worth[name] = worth.get(name, 0) + weight * 0.5 ** (sentence - earned)
        return worth


class LappinLeass(PronounAlgorithm):
    """Give a pronoun the most salient equivalence class that passes the syntactic filter.

    Accepts: [Tom] showed the letter to Sam. [He] hid it.
    Refuses: Tom showed the letter to [Sam]. [He] hid it.
    """

    name = "lappin-leass"
    points = WEIGHTS
    constraints = (
        *PronounAlgorithm.constraints,
        "outside-adjunct-domain",
        "not-under-object",
        "outside-np-domain",
        "not-under-possessive",
    )
    window = 4

    def candidates(self, anaphor: Mention, discourse: Discourse) -> list[Mention]:
        """Return the latest mention of each class, the nearest first; of a reflexive, binders."""
        if anaphor.form == "reflexive":
            latest = list(binders(anaphor, discourse))
        else:
            in_reach = self._in_reach(anaphor, discourse)
            latest = list({discourse.cluster(m): m for m in in_reach}.values())
        return sorted(latest, key=lambda mention: abs(mention.head.index - anaphor.head.index))

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        weights = self.weights(discourse)
        classes = self._classes(anaphor, discourse, weights)
        ranked = []
        for mention in survivors:
            points = classes[discourse.cluster(mention)].salience(anaphor.sentence)
            points |= _adjustments(anaphor, mention, weights)
            if (value := sum(points.values())) >= weights["threshold"]:
                ranked.append(Candidate(mention, value, points))
        return best_first(ranked)

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        """Return the salience table as it stands when the pronoun is reached.

        `view` is "salience". `rows` has one entry for each `sentence` in reach and each `class`
        (the index of its first mention in reach) seen by then: its `mentions` so far, the value
        `carried` over after halving, the `factors` earned in this sentence, their sum as `value`,
        and, in the pronoun's sentence, the local `adjustments`, which `value` leaves out.
        """
        weights = self.weights(discourse)
        classes = self._classes(anaphor, discourse, weights)
        offered = {discourse.cluster(m): m for m in self.candidates(anaphor, discourse)}
        rows = []
        for sentence in reversed(self.sentences(anaphor, discourse)):
            for cluster, members in classes.items():
                seen = [m.index for m in members.mentions if m.sentence <= sentence]
                if not seen:
                    continue
                latest = offered.get(cluster) if sentence == anaphor.sentence else None
                rows.append(
                    {
                        "sentence": sentence,
                        "class": seen[0],
                        "mentions": seen,
                        "carried": sum(members.salience(sentence - 1).values()) / 2,
                        "factors": members.factors.get(sentence, {}),
                        "value": sum(members.salience(sentence).values()),
                        "adjustments": _adjustments(anaphor, latest, weights) if latest else {},
                    }
                )
        return {"view": "salience", "rows": rows}

    def _in_reach(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        for sentence in reversed(self.sentences(anaphor, discourse)):
            yield from phrases_before(anaphor, sentence, discourse)
        for mention in discourse.mentions[anaphor.index + 1 : anaphor.index + _MOST_FOLLOWING]:
            named = mention.kind in ("name", "nominal") and is_noun_phrase(mention)
            if named and mention.sentence == anaphor.sentence:
                yield mention

    def _classes(
        self, anaphor: Mention, discourse: Discourse, weights: dict[str, float]
    ) -> dict[Cluster, EquivalenceClass]:
        classes: dict[Cluster, EquivalenceClass] = {}
        for mention in self._in_reach(anaphor, discourse):
            members = classes.setdefault(discourse.cluster(mention), EquivalenceClass())
            members.mentions.append(mention)
            earned = members.factors.setdefault(mention.sentence, {})
            earned.update({name: weights[name] for name in salience_factors(mention, discourse)})
        return classes


def salience_factors(mention: Mention, discourse: Discourse) -> Iterator[str]:
    """Name the factors that cover a mention."""
    yield "recency"
    adverbial = _in_separated_adverbial(mention.head, discourse.document.tokens)
    if mention.role in _ROLE_FACTORS:
        yield _ROLE_FACTORS[mention.role]
    elif mention.role == "oblique" and not adverbial:
        preposition = first_conjunct(mention.head).head
        if preposition is not None and preposition.lower in _COMPLEMENT_PREPOSITIONS:
            yield "indirect"
    if mention.parent is None:
        yield "head-noun"
    if not adverbial:
        yield "non-adverbial"


def _in_separated_adverbial(word: Token, tokens: list[Token]) -> bool:
    """Accepts: In [the garden], Ann read. Refuses: Ann read in [the garden]."""
    for _ in range(MOST_STEPS):
        above = word.head
        if above is None:
            break
        if word.relation == "prep" and above.pos in VERBAL_POS:
            edges = (word.last, word.last + 1) if word.index < above.index else (word.first - 1,)
            if any(tokens[index].text in _SEPARATORS for index in edges):
                return True
        word = above
    return False


def _adjustments(
    pronoun: Mention, candidate: Mention, weights: dict[str, float]
) -> dict[str, float]:
    applies = {
        "parallel-role": candidate.role == pronoun.role,
        "cataphora": candidate.start > pronoun.start,
    }
    return {name: weights[name] for name, holds in applies.items() if holds}


def binders(reflexive: Mention, discourse: Discourse) -> Iterator[Mention]:
    """Yield the earlier phrases of the sentence that may bind a reflexive.

    Accepts: [Ann] hurt [herself]; [Ann]'s sketch of [herself]; [Ann] told a tale about [herself].
    Refuses: [Ann] said that Eve hurt [herself]; [Ann] saw Eve's sketch of [herself].
    """
    host, governor = reflexive, reflexive.governor
    if reflexive.role in ("complement", "apposition") and governor in discourse.phrases:
        owned = reflexive.role == "complement" and governor.child("poss") is not None
        host = reflexive if owned else discourse.phrases[governor]
    subject = discourse.subject_of(host.governor) if host.governor else None
    for other in phrases_before(reflexive, reflexive.sentence, discourse):
        if reflexive.role == "apposition":  # emphatic: "Ann herself"
            if other is host:
                yield other
        elif other is not host and (
            other is subject
            or (other.governor is host.governor and _slot(other) < _slot(host))
            or in_adjunct_domain(host, other)
            or in_np_domain(host, other)
        ):
            yield other


def _slot(mention: Mention) -> int:
    above = mention.head.head
    slot = "agent" if above is not None and above.relation == "agent" else mention.role
    return _SLOTS.index(slot) if slot in _SLOTS else len(_SLOTS)
