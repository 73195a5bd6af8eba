"""Finding the pairs of factors that say more together than their two weights add up to."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.optimize import minimize

from corefsieve.learning.fitting.logit import Choice, Likelihood
from corefsieve.schemes.factors import AND
from corefsieve.sieves.weighing import conjoin, conjunctions

_AT_A_TIME = 8
_STIFFNESS = 3.0
_CAUTION = 10.0  # added to a pair's curvature, so that a handful of cases cannot earn it a place
_LEAST_GAIN = 3.5  # twice the likelihood that a pair must promise


def with_conjunctions(choices: Sequence[Choice], names: Iterable[str]) -> list[Choice]:
    """Return the choices with these conjunctions among their factors, and no others."""
    joint = conjunctions(names)
    return [
        choice._replace(
            options=[
                conjoin({name: each for name, each in option.items() if AND not in name}, joint)
                for option in choice.options
            ]
        )
        for choice in choices
    ]


def find_conjunctions(
    choices: Sequence[Choice], most: int, is_usable: Callable[[str], object] = bool
) -> list[str]:
    """Add, a few at a time, the pairs that best explain what the weights so far get wrong."""
    seen = {name for choice in choices for option in choice.options for name in option}
    names = sorted(name for name in seen if AND not in name and is_usable(name))
    likelihood = Likelihood(choices, names)
    single, weights = likelihood.matrix, np.zeros(len(names))
    squares, found = single.multiply(single), list[str]()
    # A product of two matters of degree says nothing that a person could check.
    is_graded = np.asarray((squares != single).sum(0)).ravel() > 0
    is_readable = np.triu(~np.outer(is_graded, is_graded), 1)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = likelihood(weights)
        return value + _STIFFNESS * weights @ weights / 2, gradient + _STIFFNESS * weights

    while len(found) < most:
        weights = minimize(loss, weights, (), "L-BFGS-B", True, options={"ftol": 1e-5}).x
        _, errors, curvatures = likelihood.fit_of(weights)
        slopes = (single.T @ single.multiply(errors[:, None])).toarray()
        bends = (squares.T @ squares.multiply(curvatures[:, None])).toarray()
        pairs = _best_pairs(is_readable * slopes**2 / (bends + _CAUTION), names, found)
        if not pairs:
            break
        found += [names[first] + AND + names[second] for first, second in pairs]
        likelihood.extend([single[:, [a]].multiply(single[:, [b]]) for a, b in pairs])
        weights = np.append(weights, np.zeros(len(pairs)))
    return found[:most]


def _best_pairs(gains: np.ndarray, names: list[str], found: list[str]) -> list[tuple[int, int]]:
    """Pairs that share a factor often mend one fault, so a round takes only the first of them."""
    pairs: list[tuple[int, int]] = []
    for place in np.argsort(-gains, axis=None, kind="stable"):
        first, second = divmod(int(place), len(names))
        if gains[first, second] < _LEAST_GAIN or len(pairs) == _AT_A_TIME:
            break
        is_new = names[first] + AND + names[second] not in found
        if is_new and not any(first in pair or second in pair for pair in pairs):
            pairs.append((first, second))
    return pairs
