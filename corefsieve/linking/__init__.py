"""Joining entities and events across documents."""

from corefsieve.linking.linker import link
from corefsieve.linking.referents import Join, Occurrence, Referent

__all__ = ["Join", "Occurrence", "Referent", "link"]
