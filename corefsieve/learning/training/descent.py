"""Fitting a network by seeded gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer

from corefsieve.learning.training.lessons import Rows
from corefsieve.rerank.network import Array, Network

Indexes = NDArray[np.int64]
# From the outputs for some rows, those rows and the sizes of their groups, the loss's gradient.
Gradient = Callable[[Array, Indexes, Indexes], Array]

UNITS = 160
EPOCHS = 5
_BATCH = 64
_FEWEST_STEPS = 800
_RATE = 0.001
_DECAY = 0.05
_DROPOUT = 0.5
_RAREST = 5


def independent(targets: Array, counted: Array | None = None) -> Gradient:
    """The logistic loss of each output on its own."""

    def gradient(outputs: Array, rows: Indexes, sizes: Indexes) -> Array:
        error: Array = 1 / (1 + np.exp(-outputs.clip(-30, 30))) - targets[rows]
        return error if counted is None else error * counted[rows]

    return gradient


def competing(targets: Array, rule_scores: Array) -> Gradient:
    """The loss of a softmax over each group, where the outputs correct the rules' scores."""

    def gradient(outputs: Array, rows: Indexes, sizes: Indexes) -> Array:
        starts = np.cumsum(sizes) - sizes
        scores = outputs + rule_scores[rows]
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes, 0)) + 1e-20
        right = odds * targets[rows]
        shares = [part / np.add.reduceat(part, starts).repeat(sizes, 0) for part in (odds, right)]
        error: Array = shares[0] - shares[1]
        return error

    return gradient


def fit_network(rows: Rows, sizes: Indexes, gradient: Gradient, seed: int) -> Network:
    """Run Adam over batches of whole groups, and return the mean of the later weights."""
    vectoriser = DictVectorizer(dtype=np.float32)
    named = vectoriser.fit_transform(rows.named)
    common = np.flatnonzero(named.getnnz(axis=0) >= min(_RAREST, len(sizes)))
    named = named[:, common].tocsr()
    dense = np.concatenate(rows.vectors) if rows.vectors else np.zeros((len(rows.named), 0))
    dense = np.hstack([dense, np.ones((len(dense), 1))], dtype=np.float32)
    random = np.random.default_rng(seed)
    hidden = 0.1 * random.standard_normal((len(common) + dense.shape[1], UNITS), np.float32)
    hidden[len(common) :] *= 0.3
    output = 0.02 * random.standard_normal((UNITS + 1, len(rows.targets[0])), np.float32)
    optimisers = [_Adam(hidden), _Adam(output)]
    starts = np.cumsum(sizes) - sizes
    epochs = min(max(EPOCHS, _FEWEST_STEPS * _BATCH // len(sizes)), 4 * EPOCHS)
    for epoch in range(epochs):
        order = random.permutation(len(sizes))
        for groups in np.array_split(order, -(-len(order) // _BATCH)):
            counts = sizes[groups]
            chosen = (starts[groups] - np.cumsum(counts) + counts).repeat(counts)
            chosen += np.arange(len(chosen))
            sparse, vectors = named[chosen], dense[chosen]
            sums = sparse @ hidden[: len(common)] + vectors @ hidden[len(common) :]
            # The options of one question lose the same units, or the noise would choose.
            kept = (random.random((len(groups), UNITS), np.float32) > _DROPOUT).repeat(counts, 0)
            gates = (kept & (sums > 0)) / np.float32(1 - _DROPOUT)
            units = np.hstack([sums * gates, vectors[:, -1:]])
            error = gradient(units @ output, chosen, counts) / len(groups)
            inner = error @ output[:-1].T * gates
            slopes = [np.vstack([sparse.T @ inner, vectors.T @ inner]), units.T @ error]
            for optimiser, slope in zip(optimisers, slopes, strict=True):
                optimiser.step(slope, averaged=epoch >= epochs // 2)
    features = [vectoriser.feature_names_[column] for column in common]
    return Network(features, *(optimiser.mean for optimiser in optimisers))


class _Adam:
    def __init__(self, weights: Array) -> None:
        self._weights, self.mean = weights, weights.copy()
        self._speed, self._spread = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = self._averaged = 0

    def step(self, slope: Any, averaged: bool) -> None:
        self._steps += 1
        self._speed += 0.1 * (slope - self._speed)
        self._spread += 0.001 * (slope * slope - self._spread)
        rate = _RATE * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._weights *= 1 - _RATE * _DECAY
        self._weights -= rate * self._speed / (np.sqrt(self._spread) + 1e-4)
        if averaged:
            self._averaged += 1
            self.mean += (self._weights - self.mean) / self._averaged
