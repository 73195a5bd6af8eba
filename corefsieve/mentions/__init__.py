"""Mentions, in three steps: `proposing` spans, `describing` them, and `reporting` some of them."""
