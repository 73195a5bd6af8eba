"""Measuring how often each class of link is right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Decision, Link
from corefsieve.document.sources import sources_of
from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.weights import right_options
from corefsieve.resolver import Resolver
from corefsieve.sieves.confidence import BY_ENTITY, POINTS, with_edges

Table = dict[str, dict[str, tuple[float, float]]]


def fit_confidence(resolver: Resolver, examples: Iterable[Example], fewest: int = 1) -> Table:
    """Return the scheme's `confidence` table. A link is right if both ends are in one gold cluster.

    Links that the scheme does not report cannot be judged, and keep their sieve's default.
    """
    return fit_held_out(((resolver, example) for example in examples), fewest)


def fit_held_out(runs: Iterable[tuple[Resolver, Example]], fewest: int = 1) -> Table:
    """As `fit_confidence`, where each example has a resolver that was fitted without it."""
    outcomes: defaultdict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)
    is_by_entity = False
    for resolver, example in runs:
        is_by_entity |= not example.complete
        judge = _reported_links if example.complete else _labelled_pronouns
        for decision, right in judge(resolver, example):
            outcomes[decision.sieve, decision.case].append((decision.margin, right))
    table: Table = {}
    for (sieve, case), seen in sorted(outcomes.items()):
        if len(seen) >= fewest:
            line = fit_line(seen)
            is_lenient = is_by_entity and sieve in BY_ENTITY
            table.setdefault(sieve, {})[case] = with_edges(*line) if is_lenient else line
    return table


def _reported_links(resolver: Resolver, example: Example) -> Iterator[tuple[Decision, bool]]:
    resolution = resolver._run(example.document, trace=True, tentative=True)[0]
    labels, reported = example.exact_labels(resolution.mentions), sources_of(resolution)
    for decision in resolution.trace or ():
        link = reported.get(decision.anaphor)
        if isinstance(decision.made, Link) and link and link.sieve == decision.sieve:
            yield decision, labels.get(link.anaphor, -1) == labels.get(link.antecedent)


def _labelled_pronouns(resolver: Resolver, example: Example) -> list[tuple[Decision, bool]]:
    """Judge each link as it is made, since an unlabelled antecedent is known by its cluster."""
    judged: list[tuple[Decision, bool]] = []
    labels: dict[Mention, int] = {}

    def note(decision: Decision, discourse: Discourse) -> None:
        pronoun, link = decision.anaphor, decision.made
        if isinstance(link, Link) and pronoun.kind == "pronoun":
            labels.update({} if labels else example.labels(discourse.mentions))
            if pronoun in labels or (pronoun.start, pronoun.end) in example.unlinked:
                chosen = [Candidate(link.antecedent)]
                right = right_options(example, labels, pronoun, chosen, discourse)
                judged.append((decision, any(right)))

    resolver.resolve(example.document, observer=note)
    return judged


def fit_line(seen: list[tuple[float, bool]]) -> tuple[float, float]:
    margins, right = np.array(seen, dtype=float).T

    def loss(line: np.ndarray) -> float:
        odds = line[0] + line[1] * margins / POINTS
        # The penalty keeps a class with few links away from certainty.
        return float(np.sum(np.logaddexp(0, odds) - right * odds) + line @ line / 4)

    intercept, slope = minimize(loss, np.zeros(2), method="L-BFGS-B").x
    return round(float(expit(intercept)), 3), round(max(0.0, float(slope)), 2)
