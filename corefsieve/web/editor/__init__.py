"""Correcting the resolver's answers by hand, on a local page."""
