"""Quotations, who speaks them and to whom, and a story's cast."""
