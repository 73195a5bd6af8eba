"""Technical terms, which are found by their repetition since the parser often cuts them wrongly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.grammar import FIXED_PHRASES

_NOUNS = ("NOUN", "PROPN", "X")
_JOINTS = frozenset("-/–")
_ARTICLES = frozenset("the this these a an".split())
_LONGEST = 10  # tokens


class Terms(NamedTuple):
    whole: list[Range]  # each with its article
    inner: list[Range]  # those that modify a noun of a longer term
    abbreviations: list[tuple[Range, Range]]  # a term, and its short form in brackets


def spelling(words: Sequence[Token]) -> str:
    """Return a term's words without its article, hyphens, capitals and plural ending."""
    if len(words) > 1 and words[0].lower in _ARTICLES:
        words = words[1:]
    last = words[-1]
    is_plural_abbreviation = last.text[-1] == "s" and last.text[:-1].isupper()
    noun = last.lower[:-1] if is_plural_abbreviation else last.lemma.lower()
    return " ".join([*(word.lower for word in words[:-1] if word.text not in _JOINTS), noun])


def find_terms(document: Document) -> Terms:
    """Find the runs of modifiers and nouns that come more than once.

    Accepts: [Gene expression] fell. We measured [gene expression].
    Refuses: [Gene expression] fell. We measured the [gene expression] of the liver.
    """
    tokens = document.tokens
    runs = list(_runs(tokens))
    abbreviations = list(_abbreviations(runs, tokens))
    free = [run for run in runs if _stands_alone(*run, tokens)]
    uses = Counter(spelling(tokens[start:end]) for start, end in free)
    uses.update(spelling(tokens[slice(*part)]) for pair in abbreviations for part in pair)
    whole = [_with_article(run, tokens) for run in free if uses[spelling(tokens[slice(*run)])] > 1]
    inner = [part for run in runs for part in _known_parts(*run, tokens, uses)]
    pairs = [(_with_article(long, tokens), short) for long, short in abbreviations]
    return Terms(sorted({*whole, *(part for pair in pairs for part in pair)}), inner, pairs)


def _is_in_term(token: Token) -> bool:
    return (
        token.pos in (*_NOUNS, "ADJ", "NUM")
        or token.text in _JOINTS
        or (token.pos == "VERB" and token.relation in {"amod", "compound"})
        or _is_symbol(token)
    )


def _is_symbol(token: Token) -> bool:
    """Accepts: Bmp4, mRNA. Refuses: Then, 1990. The tagger gives such words any class."""
    text = token.text
    return text[0].isalpha() and any(c.isdigit() or c.isupper() for c in text[1:])


def _runs(tokens: list[Token]) -> Iterator[Range]:
    start = 0
    for end in range(len(tokens) + 1):
        inside = end < len(tokens) and _is_in_term(tokens[end])
        if inside and tokens[end].sentence == tokens[start].sentence:
            continue
        first, stop = start, end
        while first < stop and tokens[first].text in _JOINTS:
            first += 1
        while first < stop and not _can_end(tokens[first:stop][-2:]):
            stop -= 1
        if 0 < stop - first <= _LONGEST and (stop - first > 1 or len(tokens[first].text) > 1):
            yield first, stop
        start = end if inside else end + 1


def _can_end(words: Sequence[Token]) -> bool:
    last = words[-1]
    if last.pos == "NUM" and len(words) > 1 and words[0].pos in _NOUNS:
        return True  # "chromosome 10"
    return last.pos in _NOUNS or _is_symbol(last)


def _stands_alone(start: int, end: int, tokens: list[Token]) -> bool:
    if end < len(tokens) and tokens[end].lower == "of":
        return False
    if not start:
        return True
    before = tokens[start - 1]
    if (before.lower, tokens[start].lower) in FIXED_PHRASES and end - start == 1:
        return False
    if before.lower in {"both", "either"}:
        return True  # both BMP2 and BMP4
    return before.lower in _ARTICLES or (before.pos != "DET" and before.tag not in {"PRP$", "POS"})


def _with_article(run: Range, tokens: list[Token]) -> Range:
    start, end = run
    return start - (start > 0 and tokens[start - 1].lower in _ARTICLES), end


def _known_parts(start: int, end: int, tokens: list[Token], uses: Counter[str]) -> Iterator[Range]:
    """Yield the longest terms among the modifiers of a run's last word."""
    while start < end - 1:
        stops = range(end - 1, start, -1)
        stop = next((at for at in stops if uses[spelling(tokens[start:at])]), None)
        if stop is None or not _is_apart(start, stop, tokens):
            start += 1
        else:
            yield start, stop
            start = stop


def _is_apart(start: int, end: int, tokens: list[Token]) -> bool:
    """Accepts: [Bmp4] mutants. Refuses: [Figure] S4; non-[neuronal cell] lines."""
    if tokens[start].text in _JOINTS or (start and tokens[start - 1].tag == "HYPH"):
        return False
    return not any(c.isdigit() for c in tokens[end].text) or end - start > 1


def _abbreviations(runs: list[Range], tokens: list[Token]) -> Iterator[tuple[Range, Range]]:
    """Accepts: [lymph nodes] ([LNs]). Refuses: [lymph nodes] ([DAPI])."""
    for start, end in runs:
        short = tokens[start]
        if start < 2 or tokens[start - 1].text != "(" or not _is_symbol(short):
            continue
        if end == len(tokens) or tokens[end].text not in {")", ",", ";"}:
            continue
        letters = [c for c in spelling(tokens[start:end]) if c.isalnum()]
        for first in range(start - 2, max(start - 2 - _LONGEST, -1), -1):
            word = tokens[first]
            if word.sentence != short.sentence or (word.pos == "PUNCT" and word.tag != "HYPH"):
                break
            rest = iter("".join(token.lower for token in tokens[first : start - 1]))
            if word.lower[0] == letters[0] and all(letter in rest for letter in letters):
                yield (first, start - 1), (start, end)
                break
