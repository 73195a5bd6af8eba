"""The attributes of descriptions, numerals and coordinations."""

from collections.abc import Sequence
from functools import lru_cache

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import (
    ANIMATE,
    ANY_ANIMACY,
    ANY_GENDER,
    ANY_NUMBER,
    GENDERS,
    HUMAN_GENDERS,
    INANIMATE,
    NEUTER,
    PLURAL,
    SINGULAR,
    Traits,
    changed,
)
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MEASURE_NOUNS, PAIR_NOUNS
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.tables import CACHE_SIZE

EVENT = Traits(NEUTER, SINGULAR, INANIMATE, type="event", personhood=0.0, source="verb")
YEAR = Traits(NEUTER, SINGULAR, INANIMATE, type="time", personhood=0.0, source="date")
_SINGULAR_HEADS = frozenset("one each another either neither much little 1".split())
_ALWAYS_PLURAL = frozenset("people police cattle folk clergy personnel".split())
FIRM_ROLES = WordClass("roles-of-firms")
_POSTS = WordClass("posts-named-like-things")
_AT_TIMES = ("at", "until", "till")
_INFANTS = frozenset(("baby", "infant", "newborn"))  # who may be "it"
_EITHER_NUMBER = frozenset("data media staff series species fish sheep deer aircraft".split())
_COUNTING = MEASURE_NOUNS | PAIR_NOUNS | {"old", "one", "former", "latter"}
_shared = lru_cache(CACHE_SIZE)(Traits)  # many nouns are alike


def is_year(token: Token) -> bool:
    return len(token.text) == 4 and token.text.isdigit() and token.text[0] in "12"


def description_traits(head: Token) -> Traits:
    """Read the attributes off the head noun, or off the noun that a quantity word measures."""
    is_usual = head.pos in {"NOUN", "PROPN"} and head.lower not in _COUNTING and head.tag != "CD"
    if (not is_usual or is_year(head)) and (counted := _counted_traits(head)):
        return counted
    is_leader = head.lemma in _POSTS and _is_a_post(head)
    traits = _noun_traits("leader" if is_leader else head.lemma, head.tag[-1] == "S")
    if head.lemma in FIRM_ROLES:
        return changed(traits, gender=ANY_GENDER, animacy=ANY_ANIMACY)
    for child in head.children:
        if child.relation == "det":  # this Terms of Service
            return changed(traits, number=SINGULAR) if child.lower == "this" else traits
    return traits


def _is_a_post(word: Token) -> bool:
    """Accepts: the [head] of the clinic; Ann Lee, the [chair]. Refuses: the [head] of the bed."""
    if word.relation == "appos" and word.head and word.head.entity == "PERSON":
        return not word.child("poss") and (word.child("det", "prep") is not None)
    of = word.child("prep")
    body = of.child("pobj") if of and of.lower == "of" else None
    if body is None or (word.head and word.head.lower == "at"):  # at the head of an army
        return False
    entry = noun(body.lemma)
    return body.entity == "ORG" or (entry is not None and entry.type == "organization")


def _counted_traits(head: Token) -> Traits | None:
    """Describe a number, a quantity word or a phrase without a noun."""
    if is_year(head):
        return YEAR
    if head.tag == "CD" and not head.children and head.head and head.head.lower in _AT_TIMES:
        return YEAR  # at six
    if head.lower == "old" and any(child.lower == "year" for child in head.children):
        return _noun_traits("person", False)
    if head.lower == "one" and head.children and head.children[0].lower == "no":
        return _noun_traits("person", False)
    if head.lower in {"former", "latter"}:
        return _quantity_traits(0)
    if head.lower in PAIR_NOUNS and not head.child("prep"):
        return changed(_noun_traits(head.lemma, False), number=ANY_NUMBER)
    headless = head.pos not in {"NOUN", "PROPN"}
    if headless or head.lower in MEASURE_NOUNS:
        of = head.child("prep")
        whole = of.child("pobj") if of is not None and of.lower == "of" else None
        single = head.lower in _SINGULAR_HEADS and not _is_ratio(head)
        if whole is not None and whole.pos in {"NOUN", "PROPN"}:
            traits = _noun_traits(whole.lemma, whole.tag[-1] == "S" and not single)
            return traits if headless else changed(traits, number=traits.number | SINGULAR)
        if headless or head.text == "%":
            return _quantity_traits(SINGULAR if single else PLURAL if head.tag == "CD" else 0)
    return None


def _is_ratio(number: Token) -> bool:
    """Accepts: [one] in five workers. Refuses: [one] of five workers."""
    return any(child.lower in {"in", "out"} for child in number.children)


def _quantity_traits(number: int) -> Traits:
    return _shared(number=number or ANY_NUMBER, number_source="quantity word")


@lru_cache(CACHE_SIZE)
def _noun_traits(lemma: str, plural: bool) -> Traits:
    number = PLURAL if plural or lemma in _ALWAYS_PLURAL else SINGULAR
    entry = noun(lemma)
    is_field = plural and lemma.endswith(("ic", "ics"))  # ethics, but not critics
    if lemma in _EITHER_NUMBER or (is_field and not (entry and entry.personhood >= 0.9)):
        number = ANY_NUMBER
    if entry is None:
        return _shared(number=number, personhood=0.2, number_source="tag")
    gender, animacy = ANY_GENDER, ANY_ANIMACY
    if entry.personhood >= 0.9:
        gender, animacy = HUMAN_GENDERS, ANIMATE
    elif entry.personhood <= 0.04 and entry.type != "animal":
        gender, animacy = NEUTER, INANIMATE
    if lemma in _INFANTS:
        gender, animacy = ANY_GENDER, ANY_ANIMACY
    if entry.gender and entry.personhood > 0.5:
        gender = GENDERS[entry.gender]
    return _shared(
        gender,
        number,
        animacy,
        type=entry.type,
        personhood=entry.personhood,
        collective=entry.collective,
        source="noun table",
        gender_source="noun table",
        number_source="tag",
        certainty=0.9 if len(entry.types) == 1 or entry.personhood >= 0.9 else 0.5,
    )


def coordination_traits(conjuncts: Sequence[Mention], may_be_one: bool = False) -> Traits:
    """A coordination is plural, and takes the lowest person: "you and I" are "we"."""
    return changed(
        conjuncts[0].traits,
        gender=ANY_GENDER,
        number=ANY_NUMBER if may_be_one else PLURAL,
        person=min(conjunct.traits.person for conjunct in conjuncts),
        usual_gender=0,
        collective=False,
        gender_source="",
        number_source="coordination",
    )
