"""Rule-based coreference resolution for English."""

__version__ = "0.1.0"
