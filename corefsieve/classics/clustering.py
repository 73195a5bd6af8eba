"""Sieves that score every pair first, choose a partition, and then make its links."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from corefsieve.classics import partitions
from corefsieve.classics.base import table, tables
from corefsieve.classics.learnt import learnt, path, probability
from corefsieve.classics.pairs import FEATURES, Pairs, PairSystem
from corefsieve.classics.partitions import FORBIDDEN, UNSCORED, Groups, Log, Matrix
from corefsieve.constraints.registry import CONSTRAINTS, HARD_CONSTRAINTS
from corefsieve.discourse.state import Discourse
from corefsieve.document.groups import groups_of
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

# A partition is chosen for at most this many mentions at once. Some are from the piece before.
LARGEST_PIECE, _CARRIED = 24, 8
_PAIRS_SHOWN = 5

Method = Callable[[Matrix, Sequence[str], Log], Groups]
Scores = dict[Mention, dict[Mention, float]]


class Plan(NamedTuple):
    """What the method made of one mention."""

    mates: dict[Mention, float]  # the earlier members of its group, the likeliest first
    piece: list[Mention]
    log: Log


_ALONE = Plan({}, [], [])


class Clustering(PairSystem):
    """Link each phrase to the likeliest earlier member of the group that a method puts it in."""

    def __init__(self, method: Method) -> None:
        self.name, self.method = method.__name__.replace("_", "-"), method
        self.__doc__ = method.__doc__

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        mates = discourse.table(self._plans).get(anaphor, _ALONE).mates
        return dict.fromkeys((*mates, *super().candidates(anaphor, discourse)))

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        mates = discourse.table(self._plans).get(anaphor, _ALONE).mates
        # Every survivor is read, so that the trace has all that were scored.
        return [Candidate(m, precision=mates[m]) for m in survivors if m in mates][:1]

    def passed_over(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> str:
        chance = discourse.table(_scores).get(anaphor, {}).get(candidate)
        if chance is None or candidate in discourse.table(self._plans).get(anaphor, _ALONE).mates:
            return ""
        scored = f"gave the pair a probability of {max(chance, 0):.2f}"
        if chance > 0.5:
            return f"{scored}, but the other pairs overruled it and put the two in different groups"
        return f"{scored}, which is not over 0.5"

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        described = discourse.table(Pairs).described(anaphor)
        scores = discourse.table(_scores)[anaphor]
        likeliest = sorted(scores, key=lambda mention: -scores[mention])[:_PAIRS_SHOWN]
        pairs = [
            [m.index, f"{scores[m]:.2f}", path(learnt()["pair"], described[m], FEATURES)]
            if scores[m] != FORBIDDEN
            else [m.index, "0", "a hard constraint"]
            for m in likeliest
        ]
        _, piece, log = discourse.table(self._plans).get(anaphor, _ALONE)
        steps = [
            [[[piece[n].index for n in group] for group in groups if group], step, f"{figure:.3g}"]
            for step, groups, figure in log
            if any(piece[n] is anaphor for group in groups for n in group)
        ]
        return tables(
            table("The likeliest pairs", ("Candidate", "Probability", "Because"), pairs),
            table(f"Steps of {self.name}", ("Groups", "Step", "Figure"), steps),
        )

    def _plans(self, discourse: Discourse) -> dict[Mention, Plan]:
        scores, plans = discourse.table(_scores), {}
        for piece, known in _pieces(scores):
            p = np.full((len(piece), len(piece)), UNSCORED)
            for row, mention in enumerate(piece):
                p[row, :row] = p[:row, row] = [
                    scores[mention].get(m, UNSCORED) for m in piece[:row]
                ]
            log: Log = []
            types = ["pronoun" if m.kind == "pronoun" else m.traits.type for m in piece]
            for group in self.method(p, types, log):
                for n in (n for n in group if n >= known):
                    mates = sorted((p[n, other], other) for other in group if other < n)[::-1]
                    plans[piece[n]] = Plan({piece[o]: float(x) for x, o in mates}, piece, log)
        return plans


def _scores(discourse: Discourse) -> Scores:
    """Give each mention's candidates their probabilities. Every method reads the same ones."""
    pairs, tree = discourse.table(Pairs), learnt()["pair"]
    hard = [CONSTRAINTS[name] for name in HARD_CONSTRAINTS]
    return {
        anaphor: {
            candidate: probability(tree, values)
            if all(holds(anaphor, candidate, discourse) for holds in hard)
            else FORBIDDEN
            for candidate, values in pairs.described(anaphor).items()
        }
        for anaphor in pairs.mentions
    }


def _pieces(scores: Scores) -> Iterator[tuple[list[Mention], int]]:
    """Yield the mentions that pairs over 0.5 connect, and how many the piece before has placed."""
    likely = ((one, other) for one, row in scores.items() for other in row if row[other] > 0.5)
    for first, group in groups_of(scores, likely).items():
        if group[0] is first and group[1:]:
            members = sorted(group, key=lambda mention: mention.index)
            for start in range(0, max(len(members) - _CARRIED, 1), LARGEST_PIECE - _CARRIED):
                yield members[start : start + LARGEST_PIECE], _CARRIED if start else 0


CLUSTERINGS = (
    Clustering(partitions.aggressive_merge),
    Clustering(partitions.correlation_clustering),
    Clustering(partitions.graph_cut),
    Clustering(partitions.bell_tree),
    Clustering(partitions.integer_programme),
)
