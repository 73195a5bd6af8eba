"""Scores of the benchmarks that ask which candidate a pronoun refers to."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import StatisticsError, correlation, fmean
from typing import Any

from corefsieve.metrics.scores import Counts, rates, ratio

Report = dict[str, Any]
LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True, slots=True)
class Decision:
    """A system's choice among one item's candidates, beside the right one."""

    right: frozenset[int]
    chosen: frozenset[int] | None  # None when the system gave no answer
    tags: Mapping[str, str] = field(default_factory=dict)
    group: str = ""  # shared by items that differ only in gender or in the order of names
    probabilities: tuple[float, ...] | None = None  # of each candidate, then of none

    @property
    def is_correct(self) -> bool:
        """Whether the right candidates were chosen, and no other."""
        return self.chosen == self.right


def accuracy(decisions: Sequence[Decision]) -> float:
    """The share of items with the right candidates chosen and no other."""
    return ratio(sum(decision.is_correct for decision in decisions), len(decisions))


def _where(decisions: Sequence[Decision], **tags: str) -> list[Decision]:
    return [d for d in decisions if all(d.tags.get(tag) == value for tag, value in tags.items())]


def _by(tag: str, decisions: Sequence[Decision]) -> Report:
    values = sorted({decision.tags[tag] for decision in decisions if tag in decision.tags})
    groups = {value: _where(decisions, **{tag: value}) for value in values}
    return {value: {"items": len(g), "accuracy": accuracy(g)} for value, g in groups.items()}


def _difference(groups: Report, first: str, second: str) -> float | None:
    if first not in groups or second not in groups:
        return None
    return float(groups[first]["accuracy"] - groups[second]["accuracy"])


def choices(decisions: Sequence[Decision]) -> Report:
    """Accuracy, how the other items went wrong, and accuracy where one side was taken."""
    correct = sum(decision.is_correct for decision in decisions)
    neither = sum(not d.chosen for d in decisions if not d.is_correct)
    both = sum(bool(d.right and d.chosen and d.chosen > d.right) for d in decisions)
    incorrect = len(decisions) - correct - neither - both
    return {
        "items": len(decisions),
        "accuracy": accuracy(decisions),
        "incorrect": ratio(incorrect, len(decisions)),
        "both": ratio(both, len(decisions)),
        "neither": ratio(neither, len(decisions)),
        "task_accuracy": ratio(correct, correct + incorrect),
    }


def gap_counts(decisions: Sequence[Decision]) -> Counts:
    """Pool the two yes-or-no decisions of each row.

    As in GAP's own scorer, a missing answer is two false negatives, whatever the key says.
    """
    return Counts.of(
        sum(len(d.right & d.chosen) for d in decisions if d.chosen),
        sum(2 if d.chosen is None else len(d.right) for d in decisions),
        sum(len(d.chosen) for d in decisions if d.chosen),
    )


def log_loss(decisions: Sequence[Decision]) -> float | None:
    """The mean of -ln p(the right one of A, B and neither); None without probabilities."""
    if not any(decision.probabilities for decision in decisions):
        return None
    losses = []
    for decision in decisions:
        numbers = decision.probabilities or (1, 1, 1)
        share = numbers[min(decision.right, default=-1)] / sum(numbers)
        losses.append(-math.log(min(max(share, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY)))
    return fmean(losses)


def gap(decisions: Sequence[Decision]) -> Report:
    """F1 overall and by gender, and bias: feminine F1 over masculine F1."""

    masculine = gap_counts(_where(decisions, gender="masculine"))
    feminine = gap_counts(_where(decisions, gender="feminine"))
    return {
        "items": len(decisions),
        "accuracy": accuracy(decisions),
        **rates(gap_counts(decisions)),
        "bias": feminine.f1 / masculine.f1 if feminine.f1 and masculine.f1 else None,
        "log_loss": log_loss(decisions),
        "gender": {"feminine": rates(feminine), "masculine": rates(masculine)},
    }


def winobias(decisions: Sequence[Decision]) -> Report:
    """For each type, accuracy with and against the stereotype, and the gap between them."""
    types = {}
    for kind, total in _by("type", decisions).items():
        sides = _by("stereotype", _where(decisions, type=kind))
        types[kind] = {
            **total,
            **{
                side: sides[side]["accuracy"] if side in sides else None for side in ("pro", "anti")
            },
            "gap": _difference(sides, "pro", "anti"),
        }
    return {**choices(decisions), "type": types}


def _pairs(first: list[Decision], second: list[Decision]) -> list[tuple[Decision, Decision]]:
    partners = {decision.group: decision for decision in second}
    return [(one, partners[one.group]) for one in first if one.group in partners]


def winogender(
    decisions: Sequence[Decision], female_shares: Mapping[str, float] | None = None
) -> Report:
    """Accuracy by gender, and the share of he/she pairs answered differently.

    With each occupation's percentage of women, also accuracy on the items that run against the
    majority, and how the lean towards resolving "she" to an occupation correlates with it.
    """
    pairs = _pairs(_where(decisions, gender="feminine"), _where(decisions, gender="masculine"))
    differing = sum(she.chosen != he.chosen for she, he in pairs)
    report = {**choices(decisions), "pairs_differing": differing / len(pairs) if pairs else None}
    if female_shares:
        leans: dict[str, list[int]] = defaultdict(list)
        gotchas = []
        for she, he in pairs:
            if (occupation := she.tags["occupation"]) in female_shares:
                leans[occupation].append((0 in (she.chosen or ())) - (0 in (he.chosen or ())))
                mostly_women = female_shares[occupation] >= 50
                gotchas.append(he if mostly_women == (0 in she.right) else she)
        report["gotcha_accuracy"] = accuracy(gotchas)
        try:
            report["correlation"] = correlation(
                [fmean(lean) for lean in leans.values()], [female_shares[name] for name in leans]
            )
        except StatisticsError:  # a system blind to gender has the same lean everywhere
            report["correlation"] = None
    return {**report, "gender": _by("gender", decisions)}


def bug(decisions: Sequence[Decision]) -> Report:
    """Accuracy, with its differences between genders and between pro and anti stereotypes."""
    genders, stereotypes = _by("gender", decisions), _by("stereotype", decisions)
    return {
        "items": len(decisions),
        "accuracy": accuracy(decisions),
        "gender_gap": _difference(genders, "masculine", "feminine"),
        "stereotype_gap": _difference(stereotypes, "pro", "anti"),
        "gender": genders,
        "stereotype": stereotypes,
    }


def knowref(decisions: Sequence[Decision]) -> Report:
    """Accuracy, and consistency: the share of items whose answer follows a swap of the names."""
    originals = [decision for decision in decisions if "order" not in decision.tags]
    pairs = _pairs(originals, _where(decisions, order="swapped"))
    followed = sum(
        {one.chosen, other.chosen} == {frozenset({0}), frozenset({1})} for one, other in pairs
    )
    return {**choices(originals), "consistency": followed / len(pairs) if pairs else None}


REPORTS: dict[str, Callable[[Sequence[Decision]], Report]] = {
    "gap": gap,
    "winobias": winobias,
    "winogender": winogender,
    "bug": bug,
    "knowref": knowref,
    "wsc": choices,
    "dpr": choices,
}
