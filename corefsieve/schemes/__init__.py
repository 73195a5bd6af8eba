"""Annotation schemes: which mentions and links count, and how the sieves are set."""

from corefsieve.schemes.loading import load_scheme
from corefsieve.schemes.settings import Scheme

__all__ = ["Scheme", "load_scheme"]
