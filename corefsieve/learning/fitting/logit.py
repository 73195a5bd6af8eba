"""Fitting a table of weights to choices: a conditional logit, held to its catalogue."""

from collections.abc import Container, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack

from corefsieve.schemes.factors import Catalogue, catalogues
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.weighing import Factors

# A change of fewer points than this is not worth a line.
SMALLEST_CHANGE = 15
_FIRM = 8
_DISORDER = 500.0  # the cost of a weight that passes the one that should be above it


class Choice(NamedTuple):
    options: list[Factors]
    right: list[bool]
    importance: float


class Likelihood:
    """How unlikely the right options are under a vector of weights, in units of log odds."""

    def __init__(self, choices: Sequence[Choice], names: Sequence[str]) -> None:
        column = {name: index for index, name in enumerate(names)}
        options = [
            {name: strength for name, strength in option.items() if name in column}
            for choice in choices
            for option in choice.options
        ]
        self.matrix = csr_matrix(
            (
                [float(strength) for option in options for strength in option.values()],
                [column[name] for option in options for name in option],
                np.cumsum([0, *map(len, options)]),
            ),
            shape=(len(options), len(names)),
        )
        self.sizes = np.array([len(choice.options) for choice in choices])
        self.starts = np.cumsum([0, *self.sizes[:-1]])
        self.right = np.array([is_right for choice in choices for is_right in choice.right])
        self.importance = np.array([choice.importance for choice in choices])

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the loss and its gradient."""
        loss, errors, _ = self.fit_of(weights)
        return loss, self.matrix.T @ errors

    def fit_of(self, weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """Return the loss, with its slope and curvature in the score of each option."""
        scores, starts, sizes = self.matrix @ weights, self.starts, self.sizes
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-200
        total, correct = np.add.reduceat(odds, starts), np.add.reduceat(odds * self.right, starts)
        chances, importance = odds / np.repeat(total, sizes), np.repeat(self.importance, sizes)
        errors = chances - odds * self.right / np.repeat(correct, sizes)
        loss = float(self.importance @ np.log(total / correct))
        return loss, errors * importance, chances * (1 - chances) * importance

    def extend(self, columns: list[csr_matrix]) -> None:
        """Add factors, each given as its strength in every option."""
        self.matrix = hstack([self.matrix, *columns], format="csr")


def fit_table(
    choices: Sequence[Choice],
    prior: Mapping[str, float] | None = None,
    stiffness: float = 2.0,
    table: str = "",
    sparsity: float = 0.0,
    firm: Container[str] = (),
) -> dict[str, float]:
    """Return the weights, in whole points, under which the right options are likeliest.

    Each weight is drawn towards its `prior`, or to zero, the harder the greater the `stiffness`.
    Signs and orders are those of the `table`'s catalogue. With `sparsity`, a weight leaves its
    prior only if that pays this much likelihood for each 100 points; the rest are then refitted.
    The `firm` priors are what a linguist is sure of, and take far more evidence to move.
    """
    prior = prior or {}
    known = catalogues().get(table, Catalogue())
    strict = sparsity > 0 and bool(known.entries)
    seen = (name for choice in choices for option in choice.options for name in option)
    # Where a table has a catalogue, only what is glossed gets a weight.
    usable = {name for name in set(seen) if not strict or known.find(name)} - known.circumstances
    names = sorted({*prior, *usable})
    likelihood = Likelihood(choices, names)
    centre = np.array([prior.get(name, 0) / POINTS for name in names])
    pull = stiffness * np.array([_FIRM if name in firm else 1 for name in names])
    signs = np.array([known.sign(name) for name in names])
    pairs = [pair for order in known.orders for pair in pairwise(n for n in order if n in names)]
    higher, lower = (np.array([names.index(p[side]) for p in pairs], int) for side in (0, 1))

    def loss(steps: np.ndarray, price: float) -> tuple[float, np.ndarray]:
        away = np.subtract(*steps.reshape(2, -1))  # a step up and a step down, neither negative
        weights = centre + away
        value, gradient = likelihood(weights)
        excess = np.maximum(weights[lower] - weights[higher], 0)
        np.add.at(gradient, lower, _DISORDER * excess)
        np.subtract.at(gradient, higher, _DISORDER * excess)
        gradient += pull * away
        value += (pull * away @ away + _DISORDER * excess @ excess) / 2 + price * steps.sum()
        return value, np.concatenate([price + gradient, price - gradient])

    def solve(free: np.ndarray, price: float) -> np.ndarray:
        up = np.where(signs < 0, np.maximum(-centre, 0), np.inf)
        down = np.where(signs > 0, np.maximum(centre, 0), np.inf)
        bounds = [(0, most) for most in np.where(np.tile(free, 2), [*up, *down], 0)]
        start, options = np.zeros(2 * len(names)), {"ftol": 1e-7}
        steps = minimize(loss, start, (price,), "L-BFGS-B", True, bounds=bounds, options=options).x
        return np.asarray(np.subtract(*steps.reshape(2, -1)))

    away = solve(np.ones(len(names), bool), sparsity)
    if sparsity:
        away = solve(abs(away) * POINTS >= SMALLEST_CHANGE / 3, 0)
    fitted: dict[str, float] = {
        name: round(weight * POINTS) for name, weight in zip(names, centre + away, strict=True)
    }
    for above, below in pairs:
        fitted[below] = min(fitted[below], fitted[above])
    return fitted
