"""Joining entities and events across documents."""

from corefsieve.linking.linker import link

__all__ = ["link"]
