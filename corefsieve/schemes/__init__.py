"""Annotation schemes: what counts as a mention and as a link."""

from corefsieve.schemes.loading import changed, load_scheme
from corefsieve.schemes.settings import Scheme

__all__ = ["Scheme", "changed", "load_scheme"]
