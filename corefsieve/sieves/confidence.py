"""How far to trust a link: its rule's measured precision, moved by its margin."""

from collections.abc import Sequence
from math import exp, log

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

POINTS = 100  # in one unit of log odds
_WIDEST_MARGIN = 600
_MOST_RIVALS, _SLIGHTEST = 4, 0.04


def margin_of(winner: Candidate, ranked: Sequence[Candidate]) -> float:
    """Return the winner's lead in points over all the others together; 0 if there are none."""
    others = [_points(candidate) for candidate in ranked if candidate is not winner]
    if not others:
        return 0.0
    best = max(others)
    together = best + POINTS * log(sum([exp((score - best) / POINTS) for score in others]))
    return max(-_WIDEST_MARGIN, min(_WIDEST_MARGIN, _points(winner) - together))


def likeliest(ranked: Sequence[Candidate]) -> list[tuple[Mention, float]]:
    """Return the few candidates that have a fair chance, each with that chance."""
    odds = [exp(min((_points(each) - _points(ranked[0])) / POINTS, 50)) for each in ranked]
    total = sum(odds)
    return [
        (each.mention, round(odd / total, 3))
        for each, odd in zip(ranked[:_MOST_RIVALS], odds, strict=False)
        if each.mention and odd > _SLIGHTEST * total
    ]


def _points(candidate: Candidate) -> float:
    return candidate.score if candidate.hook_score is None else POINTS * candidate.hook_score


def confidence(precision: float, slope: float, margin: float) -> float:
    """Return the precision at no margin, with `slope` added to its log odds per 100 points."""
    if slope and 0 < precision < 1:
        precision = 1 / (1 + (1 - precision) / precision * exp(-slope * margin / POINTS))
    return round(precision, 3)
