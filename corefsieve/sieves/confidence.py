"""How far to trust a link: its rule's measured precision, moved by its margin."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import exp, log

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Link
from corefsieve.lexicon.grammar import MEASURE_NOUNS

POINTS = 100  # in one unit of log odds
PROBABLE = 0.75  # the confidence at which even a tentative sieve's link is reported
_WIDEST_MARGIN = 600.0
SLIGHT = 0.04  # the chance under which a candidate is no rival
_MOST_RIVALS = 4
_WIDEST_ODDS = exp(_WIDEST_MARGIN / POINTS)
_THOUSANDTHS = [each / 1000 for each in range(1001)]  # shared, as a book has far more links

# These sieves are mostly measured on labels that say which entity a pronoun means. A confidence
# also doubts the antecedent's edges, which scales and shifts its log odds: so on OntoGUM train.
BY_ENTITY = ("agreement", "lappin-leass-pass")
_EDGES_SCALE, _EDGES_SHIFT = 0.83, -0.3


def pronoun_class(pronoun: Mention) -> str:
    """Name the class by which a third-person pronoun's links are weighed and measured."""
    return pronoun.family if pronoun.family in ("it", "they") else "he-she"


def odds_of(ranked: Sequence[Candidate]) -> list[float]:
    """Return each candidate's odds against the best."""
    points = [c.score if c.hook_score is None else POINTS * c.hook_score for c in ranked]
    best = max(points)
    return [exp((score - best) / POINTS) for score in points]


def margin_of(own: float, total: float) -> float:
    """Return the lead of the candidate with these odds over all the others together, in points."""
    others = total - own
    if own >= others * _WIDEST_ODDS:
        return _WIDEST_MARGIN
    return POINTS * log(own / others) if own * _WIDEST_ODDS > others else -_WIDEST_MARGIN


def likeliest(ranked: Sequence[Candidate], odds: list[float]) -> Sequence[tuple[Mention, float]]:
    """Return the few candidates that have a fair chance, each with that chance."""
    total, found = sum(odds), []
    for place, odd in enumerate(odds[:_MOST_RIVALS]):
        if odd > SLIGHT * total and (mention := ranked[place].mention):
            found.append((mention, _THOUSANDTHS[round(1000 * odd / total)]))
    return tuple(found)


def confidence(precision: float, slope: float, margin: float) -> float:
    """Return the precision at no margin, with `slope` added to its log odds per 100 points."""
    if slope and 0 < precision < 1:
        doubt = (1 - precision) / precision * exp(-slope * margin / POINTS)
        return _THOUSANDTHS[round(1000 / (1 + doubt))]
    return _rounded(precision)


@lru_cache(1024)
def _rounded(precision: float) -> float:
    return float(round(precision, 3))


def with_edges(precision: float, slope: float) -> tuple[float, float]:
    """Turn a line that was measured on entities into one for exact spans."""
    odds = (precision / (1 - precision)) ** _EDGES_SCALE * exp(_EDGES_SHIFT)
    return round(odds / (1 + odds), 3), round(slope * _EDGES_SCALE, 3)


def of_entity(link: Link) -> Link:
    """Give the link the chance that it leads to the right entity, whatever its edges."""
    if link.sieve not in BY_ENTITY or not 0 < link.confidence < 1:
        return link
    odds = (link.confidence / (1 - link.confidence) / exp(_EDGES_SHIFT)) ** (1 / _EDGES_SCALE)
    return replace(link, confidence=odds / (1 + odds))


def with_allies(
    link: Link, rivals: Sequence[tuple[Mention, float]], cluster_of: Callable[[Mention], object]
) -> Link:
    """Give the link back the doubt that went to allies: rivals that would give the same name."""
    winner = link.antecedent
    if link.anaphor.kind != "pronoun" or not rivals[1:] or rivals[0][0] is not winner:
        return link
    entity = cluster_of(winner)
    allied = sum(
        chance
        for other, chance in rivals[1:]
        if (entity is not None and cluster_of(other) == entity)
        or _is_ally(other, winner)
        or _is_ally(winner, other)
    )
    share = min(allied / (1.001 - rivals[0][1]), 0.99)
    return replace(link, confidence=link.confidence + (1 - link.confidence) * share)


def _is_ally(one: Mention, other: Mention) -> bool:
    """Accepts: [Kit], [Kit Carson]; [the longest river] is [the Volga]; [a pair of [gloves]].

    Refuses: [Kit Carson], [Ann Carson]; [a box of [gloves]].
    """
    if "pronoun" in (one.kind, other.kind):
        return False
    if one.name and other.name and one.traits.type == other.traits.type == "person":
        return set(one.key.split()) <= set(other.key.split())
    is_equated = (one.role, other.role) == (
        "subject",
        "predicate",
    ) and one.governor is other.governor
    is_measured = one.governor is other.head and other.head.lower in MEASURE_NOUNS
    return one.key == other.key or is_equated or is_measured
