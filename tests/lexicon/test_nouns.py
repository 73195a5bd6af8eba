import pytest

from corefsieve.lexicon import nouns

TRAITS = [
    ("type", "person", "mechanic guard editor chief developer cleaner mover ceo co-owner"),
    ("type", "place", "house river town"),
    ("type", "organization", "company committee"),
    ("type", "object", "car computer printer"),
    ("type", "event", "war"),
    ("type", "time", "week"),
    ("type", "abstract", "idea"),
    ("type", "animal", "poodle fox"),
    ("type", "plant", "fern"),
    ("type", "substance", "water"),
    ("gender", "male", "king uncle"),
    ("gender", "female", "aunt waitress spokeswoman ex-wife"),
    ("gender", "", "chairman actor nurse secretary engineer midwife witness nanny"),
    ("collective", True, "committee team family police company"),
    ("collective", False, "doctor table"),
    ("category", "body", "elbow"),
    ("ace", "FAC", "house room road"),
    ("ace", "LOC", "river world"),
    ("ace", "GPE", "town"),
    ("ace", "ORG", "company army"),
    ("ace", "VEH", "ship"),
    ("ace", "WEA", "gun"),
    ("ace", "", "dog idea door"),
    ("relational", True, "mother owner roof side"),
    ("relational", False, "computer doctor"),
]


@pytest.mark.parametrize(("trait", "value", "lemmas"), TRAITS)
def test_noun_traits(trait, value, lemmas):
    assert [word for word in lemmas.split() if getattr(nouns.noun(word), trait) != value] == []


def test_personhood_is_high_for_people_and_low_for_things_and_groups():
    assert all(nouns.noun(word).personhood > 0.9 for word in ("cartographer", "farrier", "aunt"))
    assert all(nouns.noun(word).personhood < 0.2 for word in ("computer", "hand", "family"))


def test_relations_between_nouns():
    assert {"dog", "animal"} <= nouns.hypernyms("poodle")
    assert not {"entity", "object", "artifact"} & nouns.hypernyms("tool")
    assert "automobile" in nouns.synonyms("car")
    assert "gondola" not in nouns.synonyms("car")
    assert "firm" in nouns.synonyms("company")
    assert {"building", "house"} <= nouns.wholes("roof")
    assert "car" in nouns.wholes("engine") & nouns.wholes("wheel")


@pytest.mark.parametrize(
    ("a", "b", "opposed"),
    [("old", "new", True), ("husband", "wife", True), ("old", "red", False), ("red", "red", False)],
)
def test_antonyms_hold_both_ways(a, b, opposed):
    assert nouns.are_antonyms(a, b) is nouns.are_antonyms(b, a) is opposed


@pytest.mark.parametrize(
    ("word", "gender"),
    [("mr.", "male"), ("mrs", "female"), ("dr.", ""), ("senator", ""), ("table", None)],
)
def test_title_gender(word, gender):
    assert nouns.title_gender(word) == gender


@pytest.mark.parametrize(
    ("word", "kind"),
    [("inc.", "organization"), ("river", "place"), ("war", "event"), ("act", "abstract")],
)
def test_name_head_type(word, kind):
    assert nouns.name_head_type(word) == kind
