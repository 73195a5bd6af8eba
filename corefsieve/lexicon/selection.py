"""What fills which places in unlabelled text: what leaks, what expires, what has provisions.

A *frame* is a place beside a word, such as "subject leak" or "owner provision". A *filler* is a
class of noun from WordNet, or "it", "this" or "they".
"""

from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from corefsieve.lexicon.tables import CACHE_SIZE, lookup

AGENTS = ("person", "group")
TOTAL = "*"
_SMOOTHING = 12  # a frame's counts are trusted as much as the average frame's at this many uses


class Frame(NamedTuple):
    """How much likelier than usual each filler is in one frame, in log odds."""

    classes: dict[str, float]
    agency: float  # for people and groups against all else
    vagueness: float  # for "it" and "this" against all else


def _counts(field: str) -> dict[str, int]:
    return {name: int(count) for name, _, count in (pair.partition(":") for pair in field.split())}


@cache
def _usual_shares(place: str) -> dict[str, float]:
    counts = _counts((lookup("frames", f"{place} {TOTAL}") or [""])[0])
    total = sum(counts.values())
    return {name: count / total for name, count in counts.items()}


@lru_cache(CACHE_SIZE)
def frame(key: str) -> Frame | None:
    """Return what is known of a frame, if it was seen in five documents or more."""
    if (row := lookup("frames", key)) is None:
        return None
    counts, usual = _counts(row[0]), _usual_shares(key.partition(" ")[0])
    total = sum(counts.values()) + _SMOOTHING

    def lift(*names: str) -> float:
        expected = sum(usual.get(name, 0) for name in names) or 1 / total
        seen = (sum(counts.get(name, 0) for name in names) + _SMOOTHING * expected) / total
        return log(seen / (1 - seen) * (1 - expected) / expected)

    return Frame({name: lift(name) for name in usual}, lift(*AGENTS), lift("it", "this"))


@lru_cache(CACHE_SIZE)
def topicality(lemma: str) -> float:
    """Return how much oftener than other nouns this one is a subject or an owner, in log odds."""
    row = lookup("topics", lemma)
    return int(row[0]) / 10 if row else 0.0
