"""English spelling rules: which plain forms an inflected or accented word could have."""

import re
import unicodedata

_NOUN_SUFFIXES = (
    *(("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("oes", "o")),
    *(
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("children", "child"),
        ("s-in-law", "-in-law"),
    ),
)
_VERB_SUFFIXES = (
    *(("s", ""), ("ies", "y"), ("es", ""), ("ied", "y")),
    *(("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
)
_ADJECTIVE_SUFFIXES = (
    *(("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y")),
    *(("ly", ""), ("ily", "y")),
)
_NOT_INFLECTED = re.compile(r"^.{0,3}$|(ss|us|is|ics|'s)$")
_DOUBLED = re.compile(r"[^aeiou][aeiou]([bdgmnprt])\1$")
_LOST_E = re.compile(r"([cuv]|[iy][sz]|[^aeo]at|[bcdgkpt]l|[dr]g|^[^aeiou]+[aeiou][^aeiouwxy])$")


def _strip(word: str, suffixes: tuple[tuple[str, str], ...]) -> list[str]:
    return [
        word.removesuffix(suffix) + ending
        for suffix, ending in suffixes
        if word.endswith(suffix) and len(word) - len(suffix) + len(ending) > 1
    ]


def noun_stems(word: str) -> list[str]:
    """List the singulars that a plural could have, likeliest first."""
    return [] if word.endswith("ss") else _strip(word, _NOUN_SUFFIXES)


def verb_stems(word: str) -> list[str]:
    """List the infinitives that a verb form could have, likeliest first."""
    return [] if word.endswith("ss") else _strip(word, _VERB_SUFFIXES)


def adjective_stems(word: str) -> list[str]:
    """List the adjectives that a comparative, a superlative or an adverb could come from."""
    return _strip(word, _ADJECTIVE_SUFFIXES)


def guess_singular(word: str) -> str:
    """Take the -s off a word that no dictionary has: podcasts, cryptocurrencies, inboxes."""
    if not word.endswith("s") or _NOT_INFLECTED.search(word):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes")) else word[:-1]


def guess_infinitive(word: str) -> str:
    """Take the ending off a verb that no dictionary has: vlogged, tokenizing, gamified."""
    if word.endswith("ied") and len(word) > 4:
        return word[:-3] + "y"
    stem = re.sub("(?:ed|ing)$", "", word)
    if stem == word or len(stem) < 3:
        return guess_singular(word)
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _LOST_E.search(stem) else stem


def without_accents(text: str) -> str:
    """Spell a name as the tables do: josé -> jose."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
