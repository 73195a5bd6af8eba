"""Hyphenated words that tokenisers cut up, though their last part is not simply their head."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefsieve.lexicon.grammar import BOUND_PREFIXES, PARTICLES
from corefsieve.lexicon.nouns import is_listed_noun
from corefsieve.lexicon.words import noun_lemma

_MOST_PARTS = 4  # jack-in-the-box


class SplitWord(NamedTuple):
    start: int
    end: int
    head: int


def hyphenated_words(words: Sequence[str]) -> Iterator[SplitWord]:
    """Yield each hyphenated word that is not a plain modifier followed by its head.

    Accepts: co-[founder]; [sisters]-in-law; [runner]-up. Refuses: dining-room; one-in-five.
    """
    end = 0
    for hyphen in range(1, len(words) - 1):
        if words[hyphen] != "-" or hyphen <= end:
            continue
        start, end = hyphen - 1, hyphen + 2
        while end + 1 < len(words) and words[end] == "-":
            end += 2
        parts = [word.lower() for word in words[start:end:2]]
        if len(parts) > _MOST_PARTS or not all(map(str.isalpha, parts)):
            continue
        if parts[0] in BOUND_PREFIXES:
            yield SplitWord(start, start + 3, start + 2)
        elif parts[1] in PARTICLES and _is_noun(parts):
            yield SplitWord(start, end, start)


def _is_noun(parts: list[str]) -> bool:
    singular = [noun_lemma(parts[0]), *parts[1:]]
    spellings = (joint.join(each) for joint in ("-", "") for each in (parts, singular))
    return any(is_listed_noun(noun_lemma(word)) for word in spellings)
