"""Rewritten text, explanations and other views of a resolution."""
