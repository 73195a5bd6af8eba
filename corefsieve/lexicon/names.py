"""What the name tables say when they are read together. Every argument is in lower case."""

from functools import lru_cache

from corefsieve.lexicon.tables import NAME_CACHE_SIZE
from corefsieve.lexicon.words import given_name_gender, name_counts

_MOSTLY = 0.7


@lru_cache(NAME_CACHE_SIZE)
def is_usual_given_name(word: str) -> bool:
    """Tell whether names that begin so are mostly people's. Accepts bill. Refuses mercedes."""
    counts = name_counts(f"{word} !") if given_name_gender(word) else None
    return counts is not None and counts[0] + counts[1] >= _MOSTLY
