"""What fills which places in unlabelled text: what leaks, what expires, what has provisions.

A *frame* is a place beside a word, such as "subject leak" or "owner provision". A *filler* is a
class of noun from WordNet, or "it", "this" or "they".
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import log
from operator import itemgetter, mul

from corefsieve.lexicon.tables import CACHE_SIZE, lookup

AGENTS = ("person", "group")
TOTAL = "*"
# A vector is written with one printable character for each of its numbers.
WIDTH, ZERO, STEP = 24, 79, 0.06
_SMOOTHING = 12  # a frame's counts are trusted as much as the average frame's at this many uses
_NUMBERS = [(code - ZERO) * STEP for code in range(128)]


@dataclass(slots=True)
class Frame:
    """The fillers that were seen in one frame, beside those of all frames of its place."""

    counts: str  # " person:12 it:3", as in the table: few of them are ever read
    total: int  # with the smoothing
    usual: dict[str, float]
    agency: float = 0.0  # the lift of people and groups

    def lift(self, *fillers: str) -> float:
        """Return how much likelier than usual these fillers are here, in log odds."""
        expected, seen = 0.0, 0.0
        for name in fillers:
            expected += self.usual.get(name, 0)
            seen += int(self.counts.partition(f" {name}:")[2].partition(" ")[0] or 0)
        expected = expected or 1 / self.total
        seen += _SMOOTHING * expected
        return log(seen / (self.total - seen) * (1 - expected) / expected)

    @property
    def vagueness(self) -> float:
        return self.lift("it", "this")


@cache
def _usual_shares(place: str) -> dict[str, float]:
    cells = (lookup("frames", f"{place} {TOTAL}") or [""])[0].split()
    counts = {name: int(count) for name, count in (cell.split(":") for cell in cells)}
    total = sum(counts.values())
    return {name: count / total for name, count in counts.items()}


@lru_cache(CACHE_SIZE)
def frame(key: str) -> Frame | None:
    """Return what is known of a frame, if it was seen in five documents or more."""
    if (row := lookup("frames", key)) is None:
        return None
    total = sum(map(int, row[0].replace(":", " ").split()[1::2]))
    known = Frame(f" {row[0]}", total + _SMOOTHING, _usual_shares(key.partition(" ")[0]))
    known.agency = known.lift(*AGENTS)
    return known


@lru_cache(CACHE_SIZE)
def topicality(lemma: str) -> float:
    """Return how much oftener than other nouns this one is a subject or an owner, in log odds."""
    row = lookup("topics", lemma)
    return int(row[0]) / 10 if row else 0.0


@lru_cache(CACHE_SIZE)
def _vector(key: str) -> tuple[float, ...]:
    row = lookup("selection", key)
    return itemgetter(*row[0].encode())(_NUMBERS) if row else ()


def fit_between(frame: str, *nouns: str) -> float:
    """Return how much likelier than usual the first known noun is in a frame, as a log ratio.

    "subject expire" gives "lease" about 3, and "committee" less than 0.
    """
    if of_frame := _vector(frame):
        for each in nouns:
            if of_noun := _vector(each):
                return sum(map(mul, of_frame, of_noun), 0.0) + of_frame[-1]
    return 0.0


def likeness(frame: str, other: str) -> float:
    """Return how far two frames take the same nouns: over 0 for "object sign", "subject expire"."""
    return sum(map(mul, _vector(frame)[:WIDTH], _vector(other)), 0.0)
