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


def test_do_so_is_found_before_too():
    text = "Tom signed the letter, and Ann did so too."
    (relation,) = Resolver().resolve(text).relations

    assert [text[start:end] for start, end in relation.antecedents] == ["signed"]


def test_a_reflexive_can_take_the_one_who_is_talked_to():
    (cluster,) = Resolver().resolve("Mary talked to John about himself.").clusters

    assert [mention.text for mention in cluster.mentions] == ["John", "himself"]


def test_a_plural_object_is_not_the_members_of_its_own_subject():
    assert Resolver().resolve("John and Mary blamed them.").relations == []
