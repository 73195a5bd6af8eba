"""Fixed phrases that hold an "it"."""

from collections.abc import Container

from corefsieve.document.parsed import Token

_REACH = 3  # words on each side


def is_in_idiom(it: Token, tokens: list[Token], idioms: Container[str]) -> bool:
    """Tell whether the lemmas around an "it" are listed. In a list, "." is any edge of a clause.

    Accepts, given "make it .": We made [it]! Refuses: We made [it] from oak.
    """
    start = max(it.index - _REACH, 0)
    words = [_word(token, it) for token in tokens[start : it.index + _REACH + 1]]
    words, at = [".", *words, "."], it.index - start + 1
    firsts = range(at + 1) if start == 0 else range(1, at + 1)
    ends = range(at + 1, len(words) + (it.index + _REACH + 1 >= len(tokens)))
    return any(" ".join(words[first:end]) in idioms for first in firsts for end in ends)


def _word(token: Token, it: Token) -> str:
    is_edge = token.sentence != it.sentence or (token.pos == "PUNCT" and token.tag != "HYPH")
    return "." if is_edge else token.lemma
