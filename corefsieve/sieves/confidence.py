"""How far to trust a link: its rule's measured precision, moved by its margin."""

from collections.abc import Sequence
from functools import cache
from math import copysign, exp, log

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

POINTS = 100  # in one unit of log odds
_WIDEST_MARGIN = 600
_MOST_RIVALS, _SLIGHTEST = 4, 0.04
_shared = cache(float)  # a book has far more links than there are thousandths


def points_of(ranked: Sequence[Candidate]) -> list[float]:
    return [c.score if c.hook_score is None else POINTS * c.hook_score for c in ranked]


def margin_of(winner: int, points: list[float]) -> float:
    """Return the lead of the candidate at this place over all the others together."""
    others = points[:winner] + points[winner + 1 :]
    best, odds = max(others), 0.0
    for score in others:
        odds += exp((score - best) / POINTS)
    margin = points[winner] - (best + POINTS * log(odds))
    return margin if abs(margin) < _WIDEST_MARGIN else copysign(_WIDEST_MARGIN, margin)


def likeliest(ranked: Sequence[Candidate], points: list[float]) -> Sequence[tuple[Mention, float]]:
    """Return the few candidates that have a fair chance, each with that chance."""
    best = max(points)
    odds = [exp((score - best) / POINTS) for score in points]
    total, found = sum(odds), []
    for place, odd in enumerate(odds[:_MOST_RIVALS]):
        if odd > _SLIGHTEST * total and (mention := ranked[place].mention):
            found.append((mention, _shared(round(odd / total, 3))))
    return tuple(found)


def confidence(precision: float, slope: float, margin: float) -> float:
    """Return the precision at no margin, with `slope` added to its log odds per 100 points."""
    if slope and 0 < precision < 1:
        precision = 1 / (1 + (1 - precision) / precision * exp(-slope * margin / POINTS))
    return _shared(round(precision, 3))
