"""The turns of a conversation in which one party asks and the other answers."""

from itertools import accumulate, pairwise

from corefsieve.discourse.state import Discourse
from corefsieve.document.parsed import Sentence
from corefsieve.lexicon import WordClass

_ASKERS = WordClass("askers")


def is_asked(sentence: Sentence) -> bool:
    return sentence.kind != "label" and sentence.speaker.lower() in _ASKERS


def turn_numbers(discourse: Discourse) -> list[int]:
    """Number each sentence's turn from 0. A new paragraph of the asker's is a new question."""
    changes = (
        before.speaker != after.speaker
        or (is_asked(before) and before.paragraph != after.paragraph)
        for before, after in pairwise(discourse.document.sentences)
    )
    return list(accumulate(changes, initial=0))
