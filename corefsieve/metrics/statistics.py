"""Intervals and a paired test, by seeded resampling of whole documents."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefsieve.metrics.scores import Blanc, Counts, Scores

METRICS = ("mentions", "muc", "bcubed", "ceaf_m", "ceaf_e", "blanc", "lea")
NAMES = (*METRICS, "conll")
SUMMED = tuple(field.name for field in fields(Scores) if field.name != "blanc")
TAILS = (2.5, 97.5)

Array = NDArray[np.float64]


class _Table:
    """Each document's counts as a row of numbers."""

    def __init__(self, documents: Sequence[Scores]) -> None:
        self.either_side = any(scores.blanc.either_side for scores in documents)
        self.rows: Array = np.array([self._row(scores) for scores in documents], dtype=float)

    @staticmethod
    def _row(scores: Scores) -> list[float]:
        counts = [getattr(scores, name) for name in SUMMED]
        counts += scores.blanc.coreference, scores.blanc.non_coreference
        return [number for metric in counts for number in astuple(metric)]

    def f1s(self, total: Array) -> Array:
        """The F1 of each of `NAMES`, from a sum of rows."""
        *counts, together, apart = (Counts(*four) for four in total.reshape(-1, 4).tolist())
        blanc = Blanc(together, apart, self.either_side)
        scores = Scores(blanc=blanc, **dict(zip(SUMMED, counts, strict=True)))
        return np.array([*(getattr(scores, name).f1 for name in METRICS), scores.conll])

    def resampled(self, samples: int, seed: int) -> Array:
        """The F1s of corpora drawn with replacement. One seed draws the same documents."""
        chance, size = np.random.default_rng(seed), len(self.rows)
        draws = (chance.integers(size, size=size) for _ in range(samples))
        return np.array([self.f1s(self.rows[draw].sum(axis=0)) for draw in draws])


def _bounds(values: Array) -> dict[str, dict[str, float]]:
    low, high = np.percentile(values, TAILS, axis=0).tolist()
    return {name: {"low": low[i], "high": high[i]} for i, name in enumerate(NAMES)}


def intervals(
    documents: Sequence[Scores], *, samples: int = 1000, seed: int = 0
) -> dict[str, dict[str, float]]:
    """The 95% percentile bootstrap interval of each metric's F1."""
    return _bounds(_Table(documents).resampled(samples, seed))


def paired_test(
    first: Sequence[Scores], second: Sequence[Scores], *, samples: int = 1000, seed: int = 0
) -> dict[str, dict[str, Any]]:
    """First F1 minus second on the same documents, with its 95% interval and a two-sided p-value.

    The p-value is by approximate randomisation: how often trading the two responses of each
    document at random gives a difference as large.
    """
    one, other = _Table(first), _Table(second)
    ours, theirs, changes = one.rows.sum(axis=0), other.rows.sum(axis=0), other.rows - one.rows
    observed = one.f1s(ours) - other.f1s(theirs)
    chance = np.random.default_rng(seed)
    as_large = np.zeros(len(NAMES))
    for _ in range(samples):
        traded = changes[chance.random(len(changes)) < 0.5].sum(axis=0)
        difference = one.f1s(ours + traded) - other.f1s(theirs - traded)
        as_large += np.abs(difference) >= np.abs(observed) - 1e-12
    bounds = _bounds(one.resampled(samples, seed) - other.resampled(samples, seed))
    return {
        name: {
            "difference": float(observed[index]),
            **bounds[name],
            "p_value": float((as_large[index] + 1) / (samples + 1)),
        }
        for index, name in enumerate(NAMES)
    }
