"""Sieves for third-person pronouns."""
