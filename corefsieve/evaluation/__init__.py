"""Scoring files, and running the resolver on annotated corpora and benchmarks."""
