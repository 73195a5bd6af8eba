"""Phrases that name the person spoken to."""

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.lexicon import WordClass, noun

_GREETINGS = WordClass("greetings")
_BEFORE = frozenset((",", '"', "'", "--", "—", "you"))
_AFTER = frozenset((",", ".", "?", "!", '"', "'", "--", "—", ";", ":"))
_LOOSE_ROLES = ("adverbial", "fragment", "apposition")


def is_vocative(mention: Mention, document: Document) -> bool:
    """Accepts: [Hannah], can you come? Refuses: Hannah, [the clerk], came. [Hannah] came."""
    if mention.kind == "pronoun" or mention.traits.personhood < 0.5 or mention.conjuncts:
        return False
    tokens, sentence = document.tokens, document.sentences[mention.sentence]
    head = mention.head
    if mention.definiteness not in ("proper", "bare") and tokens[mention.start].lower != "my":
        return False
    opens = mention.start == sentence.start
    before = tokens[mention.start - 1].lower
    if not (opens or before in _BEFORE or before in _GREETINGS):
        return False
    if head.index + 1 < sentence.end and tokens[head.index + 1].text not in _AFTER:
        return False
    if head.relation == "appos":
        assert head.head is not None
        return head.head.lower == "you" or (
            head.head.pos == "NOUN"
            and head.index + 2 >= sentence.end
            and _has_you(mention, document)
        )
    if head.relation == "conj":
        return False
    if head.relation == "ROOT" and opens:
        return mention.end < sentence.end and tokens[mention.end].text in ("!", "?", ",")
    return mention.role in _LOOSE_ROLES or _has_you(mention, document)


def is_called(name: Mention, document: Document) -> bool:
    """In a story's dialogue, a character's name that is set off by marks needs no parse.

    Accepts: Go home, dear [Ann], and rest. Refuses: my aunt, [Ann], came; Tom, [Ann], and I.
    """
    tokens, head = document.tokens, name.head
    at = name.start - 1
    before, after = tokens[at], tokens[min(head.index + 1, len(tokens) - 1)]
    is_set_off = before.text in _BEFORE or before.text in ".?!;" or before.lower in _GREETINGS
    if not is_set_off or after.text not in _AFTER or name.conjuncts:
        return False
    if before.text == "," and tokens[at - 1].pos in ("NOUN", "PROPN"):
        entry = noun(tokens[at - 1].lemma)
        if tokens[at - 1].pos == "PROPN" or (entry and entry.personhood > 0.7):
            return is_vocative(name, document)
    return before.text == "," or after.text in ",!" or is_vocative(name, document)


def _has_you(mention: Mention, document: Document) -> bool:
    sentence = document.sentences[mention.sentence]
    nearby = document.tokens[
        max(sentence.start, mention.start - 12) : min(sentence.end, mention.end + 6)
    ]
    return any(token.lower in ("you", "your") for token in nearby)
