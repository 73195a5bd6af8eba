"""How far to trust a link: its rule's measured precision, moved by its margin."""

from collections.abc import Sequence
from math import exp, log

from corefsieve.document.resolution import Candidate

POINTS = 100  # in one unit of log odds
_WIDEST_MARGIN = 600


def margin_of(winner: Candidate, ranked: Sequence[Candidate]) -> float:
    """Return the winner's lead in points over all the others together; 0 if there are none."""
    others = [_points(candidate) for candidate in ranked if candidate is not winner]
    if not others:
        return 0.0
    best = max(others)
    together = best + POINTS * log(sum([exp((score - best) / POINTS) for score in others]))
    return max(-_WIDEST_MARGIN, min(_WIDEST_MARGIN, _points(winner) - together))


def _points(candidate: Candidate) -> float:
    return candidate.score if candidate.hook_score is None else POINTS * candidate.hook_score


def confidence(precision: float, slope: float, margin: float) -> float:
    """Return the precision at no margin, with `slope` added to its log odds per 100 points."""
    if slope and 0 < precision < 1:
        precision = 1 / (1 + (1 - precision) / precision * exp(-slope * margin / POINTS))
    return round(precision, 3)
