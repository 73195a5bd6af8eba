"""Fitting the weights of the weighing sieves: a conditional logit over each choice they faced."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Decision
from corefsieve.evaluation.gold import Example
from corefsieve.mentions.reporting import choose
from corefsieve.mentions.reporting_factors import described
from corefsieve.resolver import Resolver
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.registry import find_sieves
from corefsieve.sieves.weighing import Factors, WeighingSieve


class Choice(NamedTuple):
    options: list[Factors]
    right: list[bool]
    importance: float


def collect_choices(
    resolver: Resolver, examples: Iterable[Example], importance: float = 1.0
) -> dict[str, list[Choice]]:
    """Resolve the examples and note each weighed choice, under the name of its table."""
    sieves = {s.name: s for s in find_sieves(resolver.sieve_names) if isinstance(s, WeighingSieve)}
    choices: defaultdict[str, list[Choice]] = defaultdict(list)
    for example in examples:
        recorder = _Recorder(example, sieves, choices, importance)
        resolver.resolve(example.document, observer=recorder.note)
    return choices


def reporting_choices(resolver: Resolver, example: Example) -> list[Choice]:
    """Note, for each phrase that the switches let through, whether the annotators marked it."""
    seen: list[Discourse] = []
    result = resolver.resolve(example.document, observer=lambda _, state: seen.append(state))
    if not seen:
        return []
    discourse, scheme = seen[0], resolver.scheme
    clusters = choose(scheme, discourse.entities(), discourse.links).clusters
    counted = {mention for cluster in clusters for mention in cluster}
    marked = example.exact_labels(result.resolution.mentions)
    return [
        Choice([factors, {}], [mention in marked, mention not in marked], 1.0)
        for mention, factors in described(discourse)
        if mention in counted
    ]


class _Recorder:
    def __init__(
        self,
        example: Example,
        sieves: Mapping[str, WeighingSieve],
        choices: defaultdict[str, list[Choice]],
        importance: float,
    ) -> None:
        self.example, self.sieves = example, sieves
        self.choices, self.importance = choices, importance
        self.labels: dict[Mention, int] | None = None

    def note(self, decision: Decision, discourse: Discourse) -> None:
        if decision.sieve not in self.sieves or not decision.ranked:
            return
        if self.labels is None:
            self.labels = self.example.labels(discourse.mentions)
        right = right_options(
            self.example, self.labels, decision.anaphor, decision.ranked, discourse
        )
        if any(right):
            options = [option.factors or {} for option in decision.ranked]
            table = self.sieves[decision.sieve].table(decision.anaphor)
            self.choices[table].append(Choice(options, right, self.importance))


def right_options(
    example: Example,
    labels: Mapping[Mention, int],
    anaphor: Mention,
    options: Sequence[Candidate],
    discourse: Discourse,
) -> list[bool]:
    """Mark the right options. None is marked where the annotation cannot tell."""
    wanted = labels.get(anaphor)
    if wanted is None and discourse.scheme.singletons:
        return []  # no mention at all, which says nothing of its antecedent
    if not example.complete and (wanted is None or anaphor.kind != "pronoun"):
        return []

    def label_of(mention: Mention) -> int | None:
        """A mention that the annotators left out stands for the nearest one linked to it."""
        if mention in labels:
            return labels[mention]
        known = [other for other in discourse.cluster(mention).mentions if other in labels]
        nearest = min(known, key=lambda m: abs(m.index - mention.index), default=None)
        return labels[nearest] if nearest else None

    right = [
        wanted is not None and option.mention is not None and label_of(option.mention) == wanted
        for option in options
    ]
    if any(right) or not example.complete:
        return right
    return [option.mention is None for option in options]


def fit_table(
    choices: Sequence[Choice], prior: Mapping[str, float] | None = None, stiffness: float = 2.0
) -> dict[str, float]:
    """Return the weights, in whole points, under which the right options are likeliest.

    Each weight is drawn towards its `prior`, or to zero, the harder the greater the `stiffness`.
    """
    prior = prior or {}
    options = [option for choice in choices for option in choice.options]
    names = sorted({*prior, *(name for option in options for name in option)})
    column = {name: index for index, name in enumerate(names)}
    matrix = csr_matrix(
        (
            [float(strength) for option in options for strength in option.values()],
            [column[name] for option in options for name in option],
            np.cumsum([0, *map(len, options)]),
        ),
        shape=(len(options), len(names)),
    )
    sizes = [len(choice.options) for choice in choices]
    starts = np.cumsum([0, *sizes[:-1]])
    right = np.array([is_right for choice in choices for is_right in choice.right])
    importance = np.array([choice.importance for choice in choices])
    centre = np.array([prior.get(name, 0) / POINTS for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-200
        total, correct = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        shares = odds / np.repeat(total, sizes) - odds * right / np.repeat(correct, sizes)
        away = weights - centre
        return (
            importance @ np.log(total / correct) + stiffness * away @ away / 2,
            matrix.T @ (shares * np.repeat(importance, sizes)) + stiffness * away,
        )

    fitted = minimize(loss, centre, jac=True, method="L-BFGS-B").x
    return {name: round(weight * POINTS) for name, weight in zip(names, fitted, strict=True)}
