"""Training a re-ranker on annotated documents."""

from corefsieve.evaluation.training.procedure import train

__all__ = ["train"]
