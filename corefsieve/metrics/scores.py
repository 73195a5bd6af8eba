"""Scores kept as counts, so that documents add up before anything is divided."""

from dataclasses import dataclass, fields
from typing import Any


def ratio(numerator: float, denominator: float) -> float:
    """Divide, where a zero denominator scores 0."""
    return numerator / denominator if denominator else 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    """The numerators and denominators of one metric's recall and precision."""

    recall_numerator: float = 0
    recall_denominator: float = 0
    precision_numerator: float = 0
    precision_denominator: float = 0

    @classmethod
    def of(cls, shared: float, key: float, response: float) -> "Counts":
        """The counts of a metric whose two numerators are the same."""
        return cls(shared, key, shared, response)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.recall_numerator + other.recall_numerator,
            self.recall_denominator + other.recall_denominator,
            self.precision_numerator + other.precision_numerator,
            self.precision_denominator + other.precision_denominator,
        )

    def __bool__(self) -> bool:
        return bool(self.recall_denominator or self.precision_denominator)

    @property
    def recall(self) -> float:
        return ratio(self.recall_numerator, self.recall_denominator)

    @property
    def precision(self) -> float:
        return ratio(self.precision_numerator, self.precision_denominator)

    @property
    def f1(self) -> float:
        return ratio(2 * self.precision * self.recall, self.precision + self.recall)

    def to_dict(self) -> dict[str, Any]:
        return {
            **rates(self),
            "recall_counts": [self.recall_numerator, self.recall_denominator],
            "precision_counts": [self.precision_numerator, self.precision_denominator],
        }


@dataclass(frozen=True, slots=True)
class Blanc:
    """The mean over coreference and non-coreference links. Its F1 is a mean of two F1s.

    The CoNLL scorer leaves out a kind of link that the key lacks. The CorefUD scorer leaves it out
    only when the response lacks it too, which `either_side` asks for.
    """

    coreference: Counts = Counts()
    non_coreference: Counts = Counts()
    either_side: bool = False

    def __add__(self, other: "Blanc") -> "Blanc":
        return Blanc(
            self.coreference + other.coreference,
            self.non_coreference + other.non_coreference,
            self.either_side or other.either_side,
        )

    def _mean(self, value: str) -> float:
        values = [
            getattr(links, value)
            for links in (self.coreference, self.non_coreference)
            if links.recall_denominator or (self.either_side and links)
        ]
        return ratio(sum(values), len(values))

    @property
    def recall(self) -> float:
        return self._mean("recall")

    @property
    def precision(self) -> float:
        return self._mean("precision")

    @property
    def f1(self) -> float:
        return self._mean("f1")

    def to_dict(self) -> dict[str, Any]:
        return {
            **rates(self),
            "coreference": self.coreference.to_dict(),
            "non_coreference": self.non_coreference.to_dict(),
        }


def rates(metric: Counts | Blanc) -> dict[str, float]:
    return {"precision": metric.precision, "recall": metric.recall, "f1": metric.f1}


@dataclass(frozen=True, slots=True)
class Scores:
    """Every cluster metric. Add those of several documents with `+` or `sum(scores, Scores())`."""

    mentions: Counts = Counts()
    muc: Counts = Counts()
    bcubed: Counts = Counts()
    ceaf_m: Counts = Counts()
    ceaf_e: Counts = Counts()
    ceaf_phi1: Counts = Counts()
    ceaf_phi2: Counts = Counts()
    blanc: Blanc = Blanc()
    lea: Counts = Counts()

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @property
    def pairwise(self) -> Counts:
        """Pairs of mentions that corefer."""
        return self.blanc.coreference

    @property
    def conll(self) -> float:
        """The mean F1 of MUC, B³ and CEAF-e."""
        return (self.muc.f1 + self.bcubed.f1 + self.ceaf_e.f1) / 3

    @property
    def avg_f(self) -> float:
        """The mean F1 of MUC, B³, CEAF-e and BLANC, as used for events."""
        return (self.muc.f1 + self.bcubed.f1 + self.ceaf_e.f1 + self.blanc.f1) / 4

    def to_dict(self) -> dict[str, Any]:
        """The object that `score --json` prints; all values run from 0 to 1."""
        names = [*(f.name for f in fields(self)), "pairwise"]
        return {
            **{name: getattr(self, name).to_dict() for name in names},
            "conll": {"f1": self.conll},
            "avg_f": {"f1": self.avg_f},
        }
