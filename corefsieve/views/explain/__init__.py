"""Explanations, drawn from the resolver's own trace."""
