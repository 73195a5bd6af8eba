"""Refitting a scheme's tables of weights, each drawn towards the values that it has."""

from collections.abc import Mapping, Sequence

from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.logit import SMALLEST_CHANGE, Choice, fit_table
from corefsieve.learning.fitting.weights import reporting_choices
from corefsieve.report import TABLE
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme

# A missed mention costs its links too, so one is kept at somewhat under even odds.
_BENEFIT_OF_DOUBT = 40


def with_weights(
    scheme: Scheme,
    base: Scheme,
    choices: Mapping[str, Sequence[Choice]],
    stiffness: float,
    sparsity: float = 0.0,
    firmly: bool = False,
) -> Scheme:
    """Return the scheme with a table fitted to each list of choices, starting from `base`'s."""
    weights = dict(scheme.weights)
    for table, seen in sorted(choices.items()):
        prior = base.weights.get(table, {})
        firm = prior if firmly else ()
        fitted = fit_table(seen, prior, stiffness, table, sparsity, firm) if seen else {}
        if table == TABLE and fitted:
            fitted["constant"] += _BENEFIT_OF_DOUBT
        moved = {k: w for k, w in fitted.items() if abs(w - prior.get(k, 0)) >= SMALLEST_CHANGE}
        weights[table] = prior | moved
    return scheme.model_copy(update={"weights": weights})


def with_reporting(scheme: Scheme, base: Scheme, examples: Sequence[Example]) -> Scheme:
    """Return the scheme with weights for which phrases are marked at all."""
    resolver = Resolver(scheme)
    seen = [choice for example in examples for choice in reporting_choices(resolver, example)]
    return with_weights(scheme, base, {TABLE: seen}, 0.7)
