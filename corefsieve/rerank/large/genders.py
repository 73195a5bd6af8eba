"""A document in which the men are women and the women men, and all else is as it was."""

from copy import deepcopy
from functools import cache
from zlib import crc32

from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.tables import groups
from corefsieve.lexicon.words import given_name_gender, is_common_word, noun_lemma, proper_type

# The counterpart of each pronoun, standing alone and before a noun.
_PRONOUNS = {
    "he": ("she", "she"),
    "she": ("he", "he"),
    "him": ("her", "her"),
    "her": ("him", "his"),
    "his": ("hers", "her"),
    "hers": ("his", "his"),
    "himself": ("herself", "herself"),
    "herself": ("himself", "himself"),
}
_OTHER_GENDER = {"male": "female", "female": "male"}


def with_genders_swapped(document: Document) -> Document | None:
    """Return a copy with the same trees and offsets, or None if no pronoun has a gender.

    "Mr. Lee told his son" becomes "Ms. Lee told her daughter"; "the nurse" stays as it is.
    """
    if not any(token.lower in _PRONOUNS for token in document.tokens):
        return None
    swapped, names = deepcopy(document), _other_names(document)
    for token in swapped.tokens:
        if word := _counterpart(token, names):
            token.text = word.capitalize() if token.text[0].isupper() else word
            token.lower, token.lemma = word, noun_lemma(word) if token.tag == "NNS" else word
    return swapped


def _counterpart(token: Token, names: dict[str, str]) -> str | None:
    if token.lower in _PRONOUNS:
        return _PRONOUNS[token.lower][token.tag == "PRP$"]
    if token.text.istitle() and token.lower in names:
        return names[token.lower]
    return _nouns().get(token.lower) if token.pos in ("NOUN", "PROPN") else None


@cache
def _nouns() -> dict[str, str]:
    lists = groups("counterparts")
    pairs = [pair.split("/") for pair in sorted(lists["words"] | lists["titles"])]
    return {word: other for pair in pairs for word, other in (pair, pair[::-1])}


def _other_names(document: Document) -> dict[str, str]:
    """Give each given name one of the other gender that the document does not use."""
    taken = {token.lower for token in document.tokens}
    names: dict[str, str] = {}
    for token in document.tokens:
        before = document.tokens[token.index - 1]
        is_surname = token.index > 0 and before.pos == "PROPN" and token.relation != "compound"
        is_new = token.lower not in names and token.lower not in _nouns()
        if is_new and not is_surname and _may_name_a_person(token):
            gender = _OTHER_GENDER.get(given_name_gender(token.lower) or "")
            if gender and (free := sorted(groups("counterparts")[gender] - taken)):
                names[token.lower] = free[crc32(token.lower.encode()) % len(free)]
                taken.add(names[token.lower])
    return names


def _may_name_a_person(token: Token) -> bool:
    """The recogniser takes many a lone given name for a place or a firm."""
    is_plain = not is_common_word(token.lower) and proper_type(token.lower) in (None, "person")
    return token.text.istitle() and (token.entity == "PERSON" or is_plain)
