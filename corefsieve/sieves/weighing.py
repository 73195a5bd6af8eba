"""Sieves that add up the weights of named preferences, where no single rule decides."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.schemes.factors import AND
from corefsieve.sieves.base import Sieve

# The factors that hold, each with its strength: 1 unless it is a matter of degree.
Factors = dict[str, float]
Conjunction = tuple[str, str, str]  # its name, and its two parts
_SCORE = itemgetter(1)


class WeighingSieve(Sieve):
    """Scores each surviving cluster, and also the choice of linking to nothing.

    The weights are in the scheme's table `weights.<table>`; 100 points are one unit of log odds.
    """

    most_clusters = 12

    def table(self, anaphor: Mention) -> str:
        return self.name

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        """Describe each rival cluster, given as its surviving mentions in the order proposed."""
        raise NotImplementedError

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        """Describe the anaphor itself, for the choice of linking it to nothing."""
        return {}

    def must_answer(self, anaphor: Mention, discourse: Discourse) -> bool:
        return False

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return self.table(anaphor)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        clusters: dict[Cluster, list[Mention]] = {}
        settings = discourse.scheme.sieve.get(self.name)
        most = (settings and settings.rivals) or self.most_clusters
        for mention in survivors:
            cluster = discourse.clusters[mention.index]
            if cluster in clusters:
                clusters[cluster].append(mention)
            elif len(clusters) == most:
                break
            else:
                clusters[cluster] = [mention]
        if not clusters:
            return []
        rivals, table = [*clusters.values()], self.table(anaphor)
        if table not in discourse.lasting:
            weights = discourse.scheme.weights.get(table, {})
            discourse.lasting[table] = weights, conjunctions(weights)
        ranked, (weights, joint) = [], discourse.lasting[table]
        for mentions, factors in zip(rivals, self.factors(anaphor, rivals, discourse), strict=True):
            ranked.append(Candidate(mentions[0], weigh(conjoin(factors, joint), weights), factors))
        if not self.must_answer(anaphor, discourse):
            factors = self.factors_against(anaphor, discourse) | {"no-antecedent": 1}
            ranked.append(Candidate(None, weigh(conjoin(factors, joint), weights), factors))
        # The sort is stable, so a tie goes to the candidate proposed first.
        ranked.sort(key=_SCORE, reverse=True)
        return ranked


def conjunctions(names: Iterable[str]) -> list[Conjunction]:
    """Return those of these factors that are made of two others."""
    parts = [(name, *name.partition(AND)) for name in names if AND in name]
    return [(name, first, second) for name, first, _, second in parts]


def conjoin(factors: Factors, joint: Iterable[Conjunction]) -> Factors:
    """Add to the factors each conjunction whose two parts hold."""
    for name, first, second in joint:
        if first in factors and second in factors:
            factors[name] = factors[first] * factors[second]
    return factors


def weigh(factors: Factors, weights: dict[str, float]) -> float:
    total = 0.0
    for name, strength in factors.items():
        if name in weights:
            total += weights[name] * strength
    return total
