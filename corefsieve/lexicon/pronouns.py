"""The English pronouns."""

from corefsieve.document.mention import Form, Pronoun
from corefsieve.document.traits import (
    ANIMATE,
    ANY_ANIMACY,
    ANY_GENDER,
    ANY_NUMBER,
    FEMALE,
    HUMAN_GENDERS,
    INANIMATE,
    MALE,
    NEUTER,
    PLURAL,
    SINGULAR,
    Traits,
)

EITHER = "he/she"  # the family of a person whose gender the writer leaves open


def _traits(person: int, number: int, gender: int) -> Traits:
    animacy = {ANY_GENDER: ANY_ANIMACY, NEUTER: INANIMATE}.get(gender, ANIMATE)
    return Traits(
        gender,
        number,
        animacy,
        person,
        type="person" if animacy == ANIMATE else "",
        personhood={ANIMATE: 1.0, INANIMATE: 0.0}.get(animacy, 0.5),
        source="pronoun table",
        gender_source="pronoun table",
        number_source="pronoun table",
    )


def paradigm(
    personal: str,
    possessive: str,
    reflexive: str,
    person: int = 3,
    number: int = SINGULAR,
    gender: int = HUMAN_GENDERS,
) -> dict[str, Pronoun]:
    """Make the entries of one family from its forms, the subject form first."""
    traits = _traits(person, number, gender)
    family = personal.split()[0]
    forms: dict[Form, str] = {
        "possessive": possessive,
        "reflexive": reflexive,
        "personal": personal,
    }
    return {
        word: Pronoun(family, form, traits)
        for form, words in forms.items()
        for word in words.split()
    }


def _entries(words: str, form: Form, number: int, gender: int) -> dict[str, Pronoun]:
    return dict.fromkeys(words.split(), Pronoun("", form, _traits(3, number, gender)))


PRONOUNS = {
    **paradigm("i me mine", "my", "myself", person=1),
    **paradigm("we us ours 's", "our", "ourselves ourself", 1, PLURAL, ANY_GENDER),
    **paradigm(
        "you yours u ya ye thou thee thine y'all",
        "your ur thy",
        "yourself yourselves thyself",
        person=2,
        number=ANY_NUMBER,
    ),
    **paradigm("he him", "his", "himself", gender=MALE),
    **paradigm("she her hers", "", "herself", gender=FEMALE),
    **paradigm("it", "its", "itself", gender=NEUTER),
    **paradigm("they them theirs 'em em", "their", "themselves themself", 3, PLURAL, ANY_GENDER),
    # Also written with "or" for the stroke.
    **paradigm(
        f"{EITHER} she/he s/he him/her her/him his/hers",
        "his/her her/his",
        "himself/herself herself/himself him/herself",
    ),
    **paradigm("one", "", "oneself"),
    **paradigm("xe xem xyrs", "xyr", "xemself xyrself"),
    **paradigm("ze zie hir zir hirs zirs", "", "hirself zirself"),
    **_entries("each/other one/another", "reciprocal", PLURAL, ANY_GENDER),
    "there": Pronoun("", "locative", Traits(type="place", personhood=0.0, source="pronoun table")),
    **_entries("this that", "demonstrative", SINGULAR, ANY_GENDER),
    **_entries("these those", "demonstrative", PLURAL, ANY_GENDER),
    **_entries("who whom", "relative", ANY_NUMBER, HUMAN_GENDERS),
    **_entries("which whose", "relative", ANY_NUMBER, ANY_GENDER),
    **_entries(
        "someone somebody anyone anybody everyone everybody nobody",
        "indefinite",
        SINGULAR,
        HUMAN_GENDERS,
    ),
    **_entries("something anything everything nothing", "indefinite", SINGULAR, NEUTER),
}

# Ordinary words or fragments unless the tagger says "pronoun".
NEEDS_TAG = frozenset("i us mine 's u ya ye ur em one".split())
