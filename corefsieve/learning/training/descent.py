"""Fitting a network by seeded gradient descent."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from thinc.api import Adam, Linear, NumpyOps, Relu, chain, zero_init

from corefsieve.rerank.network import Array, Network
from corefsieve.sieves.weighing import Factors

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


def independent(targets: Array, counted: Array) -> Gradient:
    """The logistic loss of each output on its own."""

    def gradient(outputs: Array, rows: Indexes, sizes: Indexes) -> Array:
        error: Array = 1 / (1 + np.exp(-outputs.clip(-30, 30))) - targets[rows]
        return error * counted[rows]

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


def fit_network(rows: list[Factors], sizes: Indexes, gradient: Gradient, seed: int) -> Network:
    """Run Adam over batches of whole groups, and return the running mean of the weights."""
    vectoriser = DictVectorizer(dtype=np.float32)
    named = vectoriser.fit_transform(rows)
    common = np.flatnonzero(named.getnnz(axis=0) >= min(_RAREST, len(sizes)))
    named = named[:, common].tocsr()
    random = np.random.default_rng(seed)
    hidden: Any = Relu(UNITS, len(common), init_W=zero_init)
    output: Any = Linear(1, UNITS, init_W=zero_init)
    network: Any = chain(hidden, output).initialize()
    # Thinc would draw from NumPy's global generator, which is the caller's to seed.
    for layer, spread in ((hidden, 0.1), (output, 0.02)):
        layer.set_param("W", spread * random.standard_normal(layer.get_param("W").shape, "float32"))
        layer.ops = NumpyOps(use_blis=False)
    optimiser = Adam(_RATE, L2=_DECAY, eps=1e-4, grad_clip=0)
    starts = np.cumsum(sizes) - sizes
    epochs = min(max(EPOCHS, _FEWEST_STEPS * _BATCH // len(sizes)), 4 * EPOCHS)
    for _ in range(epochs):
        order = random.permutation(len(sizes))
        for groups in np.array_split(order, -(-len(order) // _BATCH)):
            counts = sizes[groups]
            chosen = (starts[groups] - np.cumsum(counts) + counts).repeat(counts)
            chosen += np.arange(len(chosen))
            inputs = named[chosen].toarray()
            # The options of one question lose the same units, or the noise would choose.
            kept = (random.random((len(groups), UNITS), np.float32) > _DROPOUT).repeat(counts, 0)
            gates = kept / np.float32(1 - _DROPOUT)
            units, through_hidden = hidden.begin_update(inputs)
            outputs, through_output = output.begin_update(units * gates)
            through_hidden(through_output(gradient(outputs, chosen, counts) / len(groups)) * gates)
            network.finish_update(optimiser)
    features = [vectoriser.feature_names_[column] for column in common]
    with network.use_params(optimiser.averages):
        layers = [
            np.vstack([each.get_param("W").T, each.get_param("b")]) for each in network.layers
        ]
    return Network(features, *layers)
