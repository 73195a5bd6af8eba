"""Words that are spelt like pronouns, and are parts of a name, a title, an acronym or a word."""

from collections.abc import Sequence

from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon import WordClass

_HONORIFICS = WordClass("honorifics-after-possessive")
_POSSESSIVES = ("his", "her", "its", "their")
_BREAKS = frozenset((".", "!", "?", ":", ";", '"', "'", "(", "[", "-", "--", "—", "–", "..."))
_LONGEST_TITLE = 10


def is_false_pronoun(word: Token, document: Document) -> bool:
    """Tell whether a form of he, she, it or they only looks like one.

    Accepts: the head of [IT]; [Her] Majesty; Tom read [His] Dark Materials; a [she]-wolf.
    Refuses: [Her] London flat is small. TOM LOST [HIS] HAT.
    """
    is_mended = document.text.endswith(("[t]", "[T]", "[s]", "[S]"), 0, word.start)  # "[T]he"
    if is_mended or _is_hyphenated(word, document.text):
        return True
    if word.text.islower():
        return False
    sentence = document.sentences[word.sentence]
    before = document.tokens[max(sentence.start, word.index - 2) : word.index]
    after = document.tokens[word.index + 1 : min(sentence.end, word.index + _LONGEST_TITLE)]
    if word.text.istitle() and before and before[-1].lower in {"the", "a", "an"}:
        return True  # the He gas
    if word.text.isupper():
        return not _is_shouted([*before, *after[:2]])
    return word.text.istitle() and _is_in_title(word, before, after)


def _is_hyphenated(word: Token, text: str) -> bool:
    """Accepts: do-[it]-yourself; [he]-man. Refuses: I saw [it]--twice; [it]-it broke."""
    if not text.startswith("-", word.end):
        return False
    rest = text[word.end + 1 : word.end + 1 + len(word.text)].lower()
    return rest[:1].isalpha() and rest != word.lower


def _is_shouted(neighbours: Sequence[Token]) -> bool:
    """Accepts: ACME AND [ITS] AGENTS. Refuses: the NHS [IT] budget."""
    cased = [word.text for word in neighbours if word.text.lower() != word.text.upper()]
    return bool(cased) and all(map(str.isupper, cased))


def _is_in_title(word: Token, before: list[Token], after: list[Token]) -> bool:
    leads_capital = bool(after) and after[0].text.istitle() and after[0].text != "I"
    if word.lower not in _POSSESSIVES and leads_capital:
        return True  # It Happened One Night
    if leads_capital and after[0].lower in _HONORIFICS:
        return True
    if before and before[-1].text not in _BREAKS and before[-1].text[0].isalpha():
        # A subject with a capital more often begins a sentence whose full stop is missing.
        ends_title = before[-1].text.istitle() and word.tag != "PRP$"
        is_free = word.relation not in {"nsubj", "nsubjpass"} or (
            before[-1].pos in {"VERB", "AUX"} and before[0].text.istitle() and len(before) > 1
        )
        return leads_capital or (ends_title and is_free)
    if not leads_capital:
        return False
    if before and before[-1].text in "\"'":
        closing = next((at for at, each in enumerate(after) if each.text == before[-1].text), 0)
        if closing and all(len(w.text) < 5 or w.text[0].isupper() for w in after[:closing]):
            return True
    return word.entity in {"WORK_OF_ART", "ORG"} or (bool(before) and before[-1].text == ",")
