"""Scores from clusters. Nothing here reads a file or imports spaCy."""

from corefsieve.metrics.clusters import score
from corefsieve.metrics.matching import Comparison, compare
from corefsieve.metrics.scores import Blanc, Counts, Scores

__all__ = ["Blanc", "Comparison", "Counts", "Scores", "compare", "score"]
