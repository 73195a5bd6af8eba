"""Sieves propose, constraints veto, and one driver merges."""
