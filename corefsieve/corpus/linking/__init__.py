"""Joining entities and events across documents."""

from corefsieve.corpus.linking.linker import link
from corefsieve.corpus.linking.referents import Join, Occurrence, Referent

__all__ = ["Join", "Occurrence", "Referent", "link"]
