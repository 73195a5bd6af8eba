"""Classifiers that choose each antecedent by itself: a tree, stored examples, and a tournament."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from corefsieve.classics.base import best_first, room, table, tables
from corefsieve.classics.learnt import learnt, outline, path, probability
from corefsieve.classics.pairs import FEATURES, SOON, UNKNOWN, Pairs, PairSystem, Values, agrees
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

_NEIGHBOURS = 5
_MOST_CONTESTANTS = 8
_NOTES = room(list[Any])  # what `rank` leaves `workings` on the latest anaphor
TWIN_FEATURES = tuple(f"{which} {name}" for which in ("nearer", "further") for name in FEATURES)


class Soon(PairSystem):
    """Take the nearest phrase that a decision tree over twelve features accepts (Soon et al.).

    Accepts: [A storm] came. [The storm] passed.
    Refuses: [A storm] came. [The rain] passed.
    """

    name = "soon"

    def judge(self, values: Values) -> float:
        return probability(learnt()["soon"], values)

    def reason(self, values: Values) -> str:
        return path(learnt()["soon"], values, SOON)

    def model(self) -> dict[str, Any]:
        header = "Test", "Verdict", "Linked in training"
        return table("Soon's decision tree", header, outline(learnt()["soon"], SOON))

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        described = discourse.table(Pairs).described(anaphor)
        (tried := discourse.table(_NOTES)).clear()
        for mention in survivors:
            tried.append((mention, values := described[mention][: len(SOON)]))
            if (chance := self.judge(values)) > 0.5:
                return [Candidate(mention, precision=chance)]
        return []

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        notes = discourse.table(_NOTES)
        rows = [[m.index, f"{self.judge(v):.2f}", self.reason(v)] for m, v in notes]
        header = "Candidate", "Probability", "Because"
        tried = table("Nearest first, until one is over 0.5", header, rows)
        return tables(tried, self.model() | {"is_model": True})


class MemoryBased(Soon):
    """Take the nearest phrase whose likest stored pairs were mostly linked.

    Accepts: [A storm] came. [The storm] passed.
    Refuses: [A storm] came. [The rain] passed.
    """

    name = "memory-based"

    def judge(self, values: Values) -> float:
        return probability(list(_neighbours(values)[:2]), ())

    def reason(self, values: Values) -> str:
        linked, count, distance = _neighbours(values)
        said = [
            f"{name} {value:g}" if name == "sentences" else name + "?" * (value == UNKNOWN)
            for name, value in zip(SOON, values, strict=True)
            if value or name == "sentences"
        ]
        return f"{linked} of {count} linked within distance {distance:.2f} of: {', '.join(said)}"

    def model(self) -> dict[str, Any]:
        weights = zip(SOON, learnt()["memory"]["weights"], strict=True)
        rows = [[name, f"{weight:.3f}"] for name, weight in weights]
        return table("What a mismatch adds to the distance", ("Feature", "Gain ratio"), rows)


@cache
def _memory() -> Any:
    """Each distinct pair's values, how many such pairs were linked, and how many there were."""
    return np.array(learnt()["memory"]["pairs"], dtype=float)


@lru_cache(4096)
def _neighbours(values: Values) -> tuple[int, int, float]:
    """Count the nearest stored pairs, with all that tie with the last of them."""
    stored = _memory()
    distances = ((stored[:, :-2] != values) @ learnt()["memory"]["weights"]).round(6)
    order = distances.argsort(kind="stable")
    reach = distances[order[stored[order, -1].cumsum().searchsorted(_NEIGHBOURS)]]
    linked, count = stored[distances <= reach, -2:].sum(axis=0)
    return int(linked), int(count), float(reach)


class TwinCandidate(PairSystem):
    """Compare the candidates two at a time, and take the one with most wins (Yang et al.).

    Accepts: [The van] stood near a wall. [It] was red.
    Refuses: The van stood near [a wall]. [It] was red.
    """

    name = "twin-candidate"

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        described = discourse.table(Pairs).described(anaphor)
        (bouts := discourse.table(_NOTES)).clear()
        wins = dict.fromkeys(contestants({m: described[m] for m in survivors}), 0)
        for near, far in combinations(wins, 2):
            values = described[near] + described[far]
            winner = near if probability(learnt()["twin"], values) >= 0.5 else far
            wins[winner] += 1
            bouts.append((near, far, winner, values))
        return best_first(Candidate(mention, n, {"wins": n}) for mention, n in wins.items())

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        rows = [
            [*(mention.index for mention in three), path(learnt()["twin"], values, TWIN_FEATURES)]
            for *three, values in discourse.table(_NOTES)
        ]
        return tables(table("The tournament", ("Nearer", "Further", "Winner", "Because"), rows))


_THIRD_PERSON, _APART = FEATURES.index("third-person"), FEATURES.index("bound-apart")


def contestants(described: dict[Mention, Values]) -> list[Mention]:
    """Admit what agrees with a third-person pronoun. Any other anaphor needs a pair score."""

    def is_admitted(values: Values) -> bool:
        if values[_THIRD_PERSON]:
            return agrees(values) and not values[_APART]
        return probability(learnt()["pair"], values) > 0.5

    return list(islice((m for m in described if is_admitted(described[m])), _MOST_CONTESTANTS))
