"""Scores from clusters. Nothing here reads a file or imports spaCy."""

from corefsieve.metrics.clusters import score
from corefsieve.metrics.matching import Comparison, compare
from corefsieve.metrics.scores import Blanc, Counts, Scores
from corefsieve.metrics.sums import arithmetic

__all__ = ["Blanc", "Comparison", "Counts", "Scores", "arithmetic", "compare", "score"]
