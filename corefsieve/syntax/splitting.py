"""Cutting a run of characters without spaces into words, whichever tokeniser is in use."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from corefsieve.syntax.split_words import hyphenated_words

LONGEST_RUN = 200  # a tokeniser takes quadratic time on a run without spaces
Word = tuple[str, int, str]  # its text, its length in the run, and its norm
Split = Callable[[str], tuple[Word, ...]]
Tokeniser = Callable[[str], Iterable[tuple[str, str]]]  # gives each word with its norm, or ""
_ROUGH_WORD = re.compile(r"https?://.+|\w+|(.)\1*")
_GLUE = re.compile(
    r"(--+|[—―…]+|(?<!\d)–|(?<=[a-z]{2})[.!?](?=[A-Z][a-z]+\W*$)|(?<=^[a-z][A-Z])\.$)"
)


def splitter(tokenise: Tokeniser) -> Split:
    return lru_cache(1 << 13)(partial(_split, tokenise))


def _split(tokenise: Tokeniser, run: str) -> tuple[Word, ...]:
    if len(run) > LONGEST_RUN:
        return tuple((word[0], len(word[0]), "") for word in _ROUGH_WORD.finditer(run))
    is_whole = run.isalpha() or "://" in run or "@" in run
    words = [
        (word.replace("\xad", "") or "-", len(word), norm)
        for part in ([run] if is_whole else filter(None, _GLUE.split(run)))
        for word, norm in tokenise(part)
    ]
    for whole in reversed([*hyphenated_words([word[0] for word in words])] if "-" in run else ()):
        texts, lengths, _ = zip(*words[whole.start : whole.end], strict=True)
        words[whole.start : whole.end] = [("".join(texts), sum(lengths), "")]
    return tuple(words)
