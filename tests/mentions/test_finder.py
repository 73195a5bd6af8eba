import pytest

from corefsieve.document.traits import ANIMATE, FEMALE, HUMAN_GENDERS, MALE, PLURAL, SINGULAR
from tests.marking import analyse, phrases

FOUND = {
    "possessor with its marker": ("Napier's army crossed the river.", "Napier's"),
    "possessed phrase": ("Napier's army crossed the river.", "Napier's army"),
    "coordination": ("Clara and Joseph took a taxi.", "Clara and Joseph"),
    "first conjunct": ("Clara and Joseph took a taxi.", "Clara"),
    "list of three": ("We met Emma, Liam and Noah.", "Emma, Liam and Noah"),
    "relative clause": ("The bridge that fell was old.", "The bridge that fell"),
    "apposition": ("Ann Lee, the mayor, resigned.", "Ann Lee, the mayor"),
    "name as modifier": ("We booked the Lisbon flight.", "Lisbon"),
    "name in a name": ("Andy Warhol died. The Andy Warhol Foundation grew.", "Andy Warhol"),
    "it that helps someone": ("It will help them take care of you.", "It"),
    "it that is compared": ("It is much easier to prepare than rice.", "It"),
    "numbered label": ("The rates are shown in Table 2.", "Table 2"),
    "quantifier with of": ("She drank all of the milk.", "all of the milk"),
    "quantifier before a possessive": ("She sold both her horses.", "both her horses"),
    "day before its month": ("She left on 3 May 2020.", "3 May 2020"),
    "possessive of one": ("It is hard to keep one's temper.", "one's"),
    "name in a salutation": ("Dear Mr. Hobson,\n\nThank you for writing.", "Mr. Hobson"),
    "signature": ("See you soon.\n\nThanks,\nRita Moreno\nSenior Analyst", "Rita Moreno"),
    "field of a form": ("Instructor: Ada Okafor\nOffice Hours: by appointment", "Ada Okafor"),
}
NOT_FOUND = {
    "part of a place name": ("She lives in New York.", "New"),
    "given name": ("John Smith arrived.", "John"),
    "common-noun modifier": ("The stone bridge fell.", "stone"),
    "fixed phrase": ("Of course she came.", "course"),
    "weather it": ("It was raining hard.", "It"),
    "it of the day": ("It was Monday.", "It"),
    "it of the hour": ("It was nearly five o'clock.", "It"),
    "it of the outdoors": ("It is cold outside.", "It"),
    "it for a question": ("It remains unclear what caused the fire.", "It"),
    "it for a fact": ("It is not a coincidence that the loss occurred.", "It"),
    "it after seem": ("It didn't seem fair that we should wait.", "It"),
    "it of not until": ("It was not until 1896 that a doctor tried.", "It"),
    "complementiser": ("She said that he left.", "that"),
    "adverbial of time": ("She met her brother during the war.", "her brother during the war"),
}


@pytest.mark.parametrize(("text", "phrase"), FOUND.values(), ids=FOUND)
def test_finds(text, phrase):
    assert phrase in phrases(text)


@pytest.mark.parametrize(("text", "phrase"), NOT_FOUND.values(), ids=NOT_FOUND)
def test_leaves_out(text, phrase):
    assert phrase not in phrases(text)


@pytest.mark.parametrize(
    ("marked", "role", "definiteness"),
    [
        ("[The clerk] wrote a letter.", "subject", "definite"),
        ("The clerk wrote [a letter].", "object", "indefinite"),
        ("She gave [her brother] a book.", "indirect", "possessed"),
        ("She sat on [this bench].", "oblique", "demonstrative"),
        ("There are [holes] in the roof.", "existential", "bare"),
        ("[Ada's] keys were lost.", "possessor", "proper"),
        ("Ada is [a nurse].", "predicate", "indefinite"),
    ],
)
def test_role_and_definiteness(marked, role, definiteness):
    _, (mention,) = analyse(marked)

    assert (mention.role, mention.definiteness) == (role, definiteness)


@pytest.mark.parametrize(
    ("marked", "attribute", "value"),
    [
        ("[Mrs. Okoye] laughed.", "gender", FEMALE),
        ("[The king] laughed.", "gender", MALE),
        ("[The mechanic] laughed.", "gender", HUMAN_GENDERS),
        ("[The nurse] laughed.", "gender", HUMAN_GENDERS),
        ("[Lakshmi] laughed.", "usual_gender", FEMALE),
        ("[The engineers] laughed.", "number", PLURAL),
        ("[One of the engineers] laughed.", "number", SINGULAR),
        ("[Omar and I] laughed.", "person", 1),
        ("[The clerk] laughed.", "animacy", ANIMATE),
        ("[The committee] met.", "collective", True),
        ("She joined [Alder Holdings Inc.] in May.", "type", "organization"),
        ("Mr. Brightwell came in. Later she wrote to [Brightwell].", "type", "person"),
    ],
)
def test_attributes(marked, attribute, value):
    _, (mention,) = analyse(marked)

    assert getattr(mention.traits, attribute) == value


def test_name_is_split_into_parts():
    _, (mention,) = analyse("[Dr. Mary Ann Evans] spoke.")

    assert (mention.name.title, mention.name.given, mention.name.last) == (
        "dr",
        ("mary", "ann"),
        "evans",
    )
