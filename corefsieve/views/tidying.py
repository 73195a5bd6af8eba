"""What a phrase must leave behind when it is said elsewhere: marks, and a heading's capitals."""

import re

from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.words import is_common_word, is_proper_word, proper_type
from corefsieve.mentions.noun_traits import FIRM_ROLES

BULLETS = frozenset("•◦▪▫‣⁃●○■□·*–—-")
_ITEM_NUMBER = re.compile(
    r"\(?(?:[a-zA-Z]|[ivxl]{1,5}|\d{1,2})\) |\d{1,2}(?:\.\d{1,2})*\.? (?=[A-Z])"
)
_LABEL = re.compile(r"[A-Z]\.|[\d.]+")  # D. Recipient shall pay
# After three letters, so that "m²", "A*" and "p53" stay whole.
_NOTE_MARK = re.compile(
    r"(?<=[^\W\d_]{3})(?:[⁰¹²³⁴-⁹]+(?:[,˒][⁰¹²³⁴-⁹]+)*|[†‡]+|(?<=[a-z])\*+|[.,]\d{1,3})(?= |$)"
    r"| ?\[\^?\d{1,3}(?:[,–-] ?\d{1,3})*\]?"
)
_REACH = 5000  # characters after a heading, in which its words are looked up


def after_list_mark(start: int, head: Token, document: Document) -> int:
    """Return where a phrase's words begin: • [Tenants]; (b) [Tenants]; but [2 tenants]."""
    tokens = document.tokens
    while start < head.index and tokens[start].text in BULLETS:
        start += 1
    if start < head.index and start == document.sentences[head.sentence].start:
        is_role = start + 1 == head.index and head.lower in FIRM_ROLES
        if is_role and _LABEL.fullmatch(tokens[start].text):
            return start + 1
    for word in tokens[start : head.index]:
        if document.text.startswith(" - ", word.start - 1):
            start = word.index + 1  # Tenants - [Tenants] pay rent.
    number = _ITEM_NUMBER.match(document.text, tokens[start].start)
    if number and not number[0].strip().isdigit():
        while start < head.index and tokens[start].start < number.end():
            start += 1
    return start


def without_notes(words: str) -> str:
    """Changes: Helen Marsh¹; Lee[3]. Keeps: Apollo 11; m²."""
    return _NOTE_MARK.sub("", words)


def in_running_case(words: str, tokens: list[Token], document: Document) -> str | None:
    """Spell words as a sentence would, or return None if their heading hides how.

    Changes: the heading "STORAGE TANKS"; "Storage Tanks", where the text speaks of tanks.
    Keeps: the heading "Storage Tanks", where the text writes it so too.
    """
    sentence = document.sentences[tokens[0].sentence]
    if words.isupper() and len(words) > 3:
        for token in tokens:  # as the parser read it, which knows "NASA" from "Tom"
            words = words.replace(token.text.upper(), token.text, 1)
    if sentence.kind != "heading" or proper_type(words.lower()):
        return words
    line = [token for token in document.tokens[sentence.start + 1 : sentence.end] if token.text[4:]]
    plain = all(is_common_word(t.lower) and not is_proper_word(t.lower) for t in tokens)
    if not plain or any(token.text.islower() for token in line) or words[1:].islower():
        return words
    end = document.tokens[sentence.end - 1].end
    below = document.text[end : end + _REACH]
    if words in below:
        return words
    return words.lower() if tokens[-1].lemma in below or tokens[-1].tag == "NNS" else None
