import pytest

from corefsieve import Resolver

GUM = Resolver("gum")


def clusters(text):
    return [[mention.text for mention in each.mentions] for each in GUM.resolve(text).clusters]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Our aim is to cut costs.", ["Our aim", "to cut costs"]),
        ("It is hard to grow lemons in a cold place.", ["It", "to grow lemons in a cold place"]),
        (
            "The river has flooded twice since May. This means that we must move.",
            ["The river has flooded twice since May.", "This"],
        ),
        (
            "But last year, the river flooded twice in a month. This means that we must move.",
            ["the river flooded twice in a month", "This"],
        ),
    ],
)
def test_a_linked_clause_is_reported_without_its_ties(text, pair):
    assert pair in clusters(text)


def test_a_plan_is_not_the_person_who_has_it():
    assert ["The mayor"] in clusters("The mayor is to cut costs.")


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("She has many pupils, including Ann and Tom.", ["Ann", "Tom"]),
        ("She has many pupils, and Ann and Tom teach too.", []),
    ],
)
def test_listed_members_depend_on_their_set(text, members):
    relations = [each for each in Resolver().resolve(text).relations if each.kind == "bridging"]

    assert [text[slice(*each.anaphor)] for each in relations] == members
    assert all(text[slice(*each.antecedents[0])].startswith("many pupils") for each in relations)
