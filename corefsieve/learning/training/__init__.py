"""Training a re-ranker on annotated documents."""

from corefsieve.learning.training.procedure import train

__all__ = ["train"]
