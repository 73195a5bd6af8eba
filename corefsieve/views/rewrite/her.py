"""Whether "her" is an object or a possessive. The tagger guesses, so only the words decide."""

from typing import Literal

from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass, noun
from corefsieve.lexicon.grammar import DEICTIC_TIMES, WEEKDAYS
from corefsieve.lexicon.words import is_verb

Reading = Literal["object", "possessive", "either"]
_NEVER_AFTER_POSSESSIVE = frozenset("DET ADP PRON AUX SCONJ CCONJ PART".split())
_NEEDS_RECIPIENT = WordClass("verbs-with-recipient")
_TWO_OBJECTS = WordClass("verbs-with-two-objects")
_BARE_CLAUSE = WordClass("verbs-with-bare-clause")
_PARTICIPLE = WordClass("verbs-with-participle")
_RENAMING = WordClass("verbs-with-object-predicate")
_ALSO_ADVERBS = WordClass("nouns-that-are-adverbs")
_ORDINALS = WordClass("ordinals")
_COUNTED = ("artifact", "person", "body", "animal")


def reading_of(before: list[Token], after: list[Token], is_the_subject: bool | None) -> Reading:
    """Read "her" between these words. The subject of the word before may be her, or be unknown.

    Object: Tom phoned [her] again. Tom gave [her] a book.
    Possessive: Tom found [her] book. Ann made [her] move, where "her" is Ann.
    Either: The film made [her] cry. The panel awarded [her] costs. I saw [her] last night.
    """
    phrase = _noun_phrase(after)
    governor = before[-1] if before else None
    takes_object = governor is not None and governor.pos in ("VERB", "AUX", "ADP", "PART", "SCONJ")
    if not phrase:
        is_quoted = bool(after) and after[0].text in "\"'([" and after[0].end == _next_start(after)
        return "either" if is_quoted or not (takes_object or _is_listed(before)) else "object"
    if not (governor and takes_object) or phrase[0].lower == "own":
        return "possessive"
    if _is_time(phrase, governor.pos == "VERB" or "ago" in [word.lower for word in after]):
        return "either"
    if governor.pos != "VERB" or is_the_subject:
        # "Ann blamed her" cannot mean Ann, so "Ann made her cry" says nothing of Ann crying.
        return "possessive" if phrase[-1].pos != "ADV" else "object"
    return _after_verb(governor, phrase, after[len(phrase) :], is_the_subject is False)


def _after_verb(verb: Token, phrase: list[Token], rest: list[Token], by_other: bool) -> Reading:
    first, head = phrase[0], phrase[-1]
    if head.pos not in ("NOUN", "PROPN") or first.lower in _ALSO_ADVERBS:
        return "either"
    if verb.lemma in _BARE_CLAUSE and is_verb(first.lower):
        return "either"
    if first.lower.endswith("ing") and (verb.lemma in _BARE_CLAUSE or verb.lemma in _PARTICIPLE):
        return "either"
    entry = noun(head.lemma)
    is_person = head.pos == "PROPN" or bool(
        entry and entry.personhood > 0.6 and not entry.relational
    )
    if verb.lemma in _RENAMING and is_person:
        return "either"
    if verb.lemma not in _TWO_OBJECTS and verb.lemma not in _NEEDS_RECIPIENT:
        return "possessive"
    has_recipient = any(word.lower == "to" or word.pos == "DET" for word in rest[:1])
    needs_article = head.tag == "NN" and entry is not None and entry.category in _COUNTED
    if needs_article or (has_recipient and head.tag == "NN" and rest[0].pos != "PART"):
        return "possessive"
    is_whole = not rest or rest[0].pos == "PUNCT"
    return "object" if by_other and is_whole and verb.lemma in _NEEDS_RECIPIENT else "either"


def _noun_phrase(after: list[Token]) -> list[Token]:
    """Return the words that a possessive would belong to, up to their last noun."""
    words: list[Token] = []
    for word in after:
        has_noun = any(each.pos in ("NOUN", "PROPN") for each in words)
        is_closed = word.pos in _NEVER_AFTER_POSSESSIVE and word.lower != "every"
        if is_closed or (word.pos == "PUNCT" and word.tag != "HYPH"):
            break
        if has_noun and word.pos not in ("NOUN", "PROPN", "PUNCT"):
            break
        words.append(word)
    if words and words[0].tag in ("VBD", "VBZ") and words[-1].pos not in ("NOUN", "PROPN"):
        return []  # his bond with her remained close
    return (
        []
        if all(word.pos in ("ADV", "INTJ") or word.tag in ("VBD", "VBZ") for word in words)
        else words
    )


def _is_time(phrase: list[Token], may_be_bare: bool) -> bool:
    """Accepts: I saw her [last night]; I met her [years] ago. Refuses: her [last book]."""
    words = [word.lower for word in phrase]
    if words[0] in DEICTIC_TIMES or words[0] in WEEKDAYS:
        return True
    if words[1:] == ["thing"] and words[0] in _ORDINALS:
        return True  # I rang her first thing.
    entry = noun(phrase[-1].lemma)
    is_counted = words[0] in ("last", "next", "every") or phrase[0].pos == "NUM"
    is_stretch = phrase[-1].tag == "NNS" and (may_be_bare or len(phrase) == 1)
    return entry is not None and entry.type == "time" and (is_counted or is_stretch)


def _is_listed(before: list[Token]) -> bool:
    """Accepts: I met Tom and [her]. Refuses: [Her], I like."""
    return bool(before) and before[-1].tag == "CC"


def _next_start(after: list[Token]) -> int:
    return after[1].start if after[1:] else -1
