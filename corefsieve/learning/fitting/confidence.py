"""Measuring how often each class of link is right."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link
from corefsieve.document.sources import sources_of
from corefsieve.evaluation.gold import Example
from corefsieve.resolver import Resolver
from corefsieve.sieves.confidence import POINTS

Table = dict[str, dict[str, tuple[float, float]]]


def fit_confidence(resolver: Resolver, examples: Iterable[Example], fewest: int = 1) -> Table:
    """Return the scheme's `confidence` table. A link is right if both ends are in one gold cluster.

    Links that the scheme does not report cannot be judged, and keep their sieve's default.
    """
    outcomes: defaultdict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)
    for example in examples:
        resolution = resolver._run(example.document, trace=True, tentative=True)[0]
        labels = (example.exact_labels if example.complete else example.labels)(resolution.mentions)
        reported = sources_of(resolution)
        for decision in resolution.trace or ():
            link = reported.get(decision.anaphor)
            if not (isinstance(decision.made, Link) and link and link.sieve == decision.sieve):
                continue
            if example.complete or _is_judged(link.anaphor, labels, example):
                right = labels.get(link.anaphor, -1) == labels.get(link.antecedent)
                outcomes[decision.sieve, decision.case].append((decision.margin, right))
    table: Table = {}
    for (sieve, case), seen in sorted(outcomes.items()):
        if len(seen) >= fewest:
            table.setdefault(sieve, {})[case] = fit_line(seen)
    return table


def _is_judged(anaphor: Mention, labels: Mapping[Mention, int], example: Example) -> bool:
    is_labelled = anaphor in labels or (anaphor.start, anaphor.end) in example.unlinked
    return anaphor.kind == "pronoun" and is_labelled


def fit_line(seen: list[tuple[float, bool]]) -> tuple[float, float]:
    margins, right = np.array(seen, dtype=float).T

    def loss(line: np.ndarray) -> float:
        odds = line[0] + line[1] * margins / POINTS
        # The penalty keeps a class with few links away from certainty.
        return float(np.sum(np.logaddexp(0, odds) - right * odds) + line @ line / 4)

    intercept, slope = minimize(loss, np.zeros(2), method="L-BFGS-B").x
    return round(float(expit(intercept)), 3), round(max(0.0, float(slope)), 2)
