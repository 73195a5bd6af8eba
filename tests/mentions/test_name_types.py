import pytest

from corefsieve.document.traits import ANIMATE, FEMALE, INANIMATE, MALE, NEUTER, PLURAL
from tests.marking import analyse, joined, phrases


def traits(marked):
    return [mention.traits for mention in analyse(marked, ())[1]]


@pytest.mark.parametrize("name", "Tom John Peter Bob Jack Bill Harry Mark Grace Frank Will".split())
@pytest.mark.parametrize("frame", ["[{}] bought a canoe.", "We thanked [{}] for the canoe."])
def test_a_given_name_is_not_the_common_noun(name, frame):
    (found,) = traits(frame.format(name))

    assert (found.type, found.gender & NEUTER, found.animacy) == ("person", 0, ANIMATE)


@pytest.mark.parametrize(
    "marked",
    [
        "[Brightwell] came late. We thanked Mr. Brightwell.",
        "Ann Tarvik came. We saw [Tarvik] again.",
        "Show Monsieur Okonjo in. [Monsieur Okonjo] sat down.",
        "[Okonjo] said that she would come.",
    ],
)
def test_one_use_settles_the_others_as_a_person(marked):
    (found,) = traits(marked)

    assert (found.type, found.gender & NEUTER, found.animacy) == ("person", 0, ANIMATE)


@pytest.mark.parametrize(
    "marked",
    ["[Brightwell Inc.] grew.", "We live in [Portugal].", "Parliament passed [the Bill] in May."],
)
def test_firms_places_and_laws_are_settled_as_things(marked):
    (found,) = traits(marked)

    assert (found.gender, found.animacy) == (NEUTER, INANIMATE)


@pytest.mark.parametrize("marked", ["[Tarvik] is late.", "[Alexa] is a device."])
def test_an_unsure_name_stays_open(marked):
    (found,) = traits(marked)

    assert found.gender & NEUTER and found.animacy & ANIMATE


@pytest.mark.parametrize(
    "marked", ["[The Pruitts] admitted the leak.", "Ann Baker rang. We met [the Bakers] later."]
)
def test_a_plural_surname_is_several_people(marked):
    (found,) = traits(marked)

    assert (found.type, found.number) == ("person", PLURAL)


def test_two_titles_share_a_surname():
    text = "Mr. and Mrs. Bennet had five daughters."

    assert phrases(text)[:3] == ["Mr. and Mrs. Bennet", "Mr.", "Mrs. Bennet"]
    assert [t.gender for t in traits("[Mr.] and [Mrs. Bennet] came.")] == [MALE, FEMALE]
    assert joined("[Mr.] and Mrs. Bennet came. [Mr. Bennet] sat down.")


def test_a_surname_takes_no_gender_from_the_given_name_that_it_spells():
    text = "Maria Lewis founded the firm. [Lewis] said that [she] was proud."

    assert joined(text)
