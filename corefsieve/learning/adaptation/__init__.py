"""Fitting a scheme to a few annotated documents."""

from corefsieve.learning.adaptation.procedure import Adaptation, adapt

__all__ = ["Adaptation", "adapt"]
