"""Cutting a run of characters without spaces into words, with a spaCy tokeniser."""

import re
from functools import lru_cache
from threading import Lock

from spacy.language import Language

from corefsieve.syntax.split_words import hyphenated_words

LONGEST_RUN = 200  # spaCy's tokeniser takes quadratic time on a run without spaces
_ROUGH_WORD = re.compile(r"https?://.+|\w+|(.)\1*")
_PLAIN_RUN = re.compile(r'([("]?)([A-Za-z][a-z]+)([,;!?.]?)("?)')
_GLUE = re.compile(
    r"(--+|[—―…]+|(?<!\d)–|(?<=[a-z]{2})[.!?](?=[A-Z][a-z]+\W*$)|(?<=^[a-z][A-Z])\.$)"
)


class Splitter:
    """Gives each word with its length in the run and its norm. The vocabulary never grows.

    With spaCy's own English rules (`is_stock`), a word with plain punctuation needs no tokeniser.
    """

    def __init__(self, nlp: Language, *, is_stock: bool) -> None:
        self._nlp, self._is_stock = nlp, is_stock
        self._special = frozenset(getattr(nlp.tokenizer, "rules", None) or ())
        self.lock = Lock()  # a memory zone frees the words of every thread
        self.split = lru_cache(1 << 14)(self._split)

    def _split(self, run: str) -> tuple[tuple[str, int, str], ...]:
        if len(run) > LONGEST_RUN:
            return tuple((word[0], len(word[0]), "") for word in _ROUGH_WORD.finditer(run))
        if self._is_stock and (plain := _PLAIN_RUN.fullmatch(run)):
            if plain[2] not in self._special and plain[2] + plain[3] not in self._special:
                return tuple((part, len(part), "") for part in plain.groups() if part)
        parts = [run] if "://" in run or "@" in run else filter(None, _GLUE.split(run))
        with self.lock, self._nlp.vocab.memory_zone():
            words = [
                (
                    word.text.replace("\xad", "") or "-",
                    len(word),
                    word.norm_ if word.norm != word.lex.norm else "",
                )
                for part in parts
                for word in self._nlp.tokenizer(part)
            ]
        for whole in reversed(list(hyphenated_words([word[0] for word in words]))):
            texts, lengths, _ = zip(*words[whole.start : whole.end], strict=True)
            words[whole.start : whole.end] = [("".join(texts), sum(lengths), "")]
        return tuple(words)
