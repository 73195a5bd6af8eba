"""A plural whose members were mentioned apart."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.document.traits import SINGULAR
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.search import preceding

_PAIRS = frozenset(("both", "two", "pair", "couple"))
_ARGUMENTS = ("subject", "object", "indirect", "oblique")


class SplitAntecedent(Sieve):
    """Relate a plural that found no antecedent to two people who took part in one event.

    Accepts: [Clara] met [Joseph] at the station. [They] took a taxi.
    Refuses: [Clara] met [the twins] at the station. [They] took a taxi.
    """

    name = "split-antecedent"
    kind = "split-antecedent"
    window = 2
    precision = 0.5

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.noun_phrases:
            is_pair = mention.key in _PAIRS and mention.definiteness != "indefinite"
            if mention.family == "they" or (is_pair and mention.end == mention.head.index + 1):
                if discourse.cluster(mention).first is mention:
                    yield mention

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in preceding(anaphor, discourse, self.reach(discourse))
            if is_lone_person(mention, discourse)
        )

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        pair = partners(survivors, discourse)
        return [Candidate(pair[0], others=pair[1:])] if pair else []


def is_lone_person(mention: Mention, discourse: Discourse) -> bool:
    cluster = discourse.cluster(mention)
    return (
        mention.role in _ARGUMENTS
        and mention.traits.person == 3
        and cluster.number == SINGULAR
        and cluster.personhood >= 0.7
        and mention.definiteness != "quantified"
    )


def partners(people: Iterable[Mention], discourse: Discourse) -> tuple[Mention, ...]:
    """Return the first two different people who are arguments of one verb."""
    for one, other in combinations(list(people)[:8], 2):
        if one.governor is other.governor and discourse.cluster(one) is not discourse.cluster(
            other
        ):
            return one, other
    return ()
