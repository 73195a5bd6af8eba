"""The former home of these names, which are now in `describing`."""

from corefsieve.mentions.describing import noun_mention, verb_mention

__all__ = ["noun_mention", "verb_mention"]
