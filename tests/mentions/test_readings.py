"""Words whose reading depends on the words around them."""

import pytest

import corefsieve


def phrase(text, word):
    return next(m for m in corefsieve.resolve(text).resolution.mentions if m.head.text == word)


@pytest.mark.parametrize(
    ("text", "word", "is_person"),
    [
        ("We met the head of the department.", "head", True),
        ("Alice Moore, the chair, resigned.", "chair", True),
        ("We painted the head of the bed.", "head", False),
        ("He rode at the head of the army.", "head", False),
    ],
)
def test_a_post_that_is_named_like_a_thing_is_a_person(text, word, is_person):
    assert (phrase(text, word).traits.personhood > 0.7) == is_person


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The WHO later withdrew it.", "name"),
        ("The report was written by WHO in 2004.", "name"),
        ("I know the man WHO did it.", "pronoun"),
    ],
)
def test_who_in_capitals_may_be_a_name(text, kind):
    assert phrase(text, "WHO").kind == kind


def test_a_title_and_a_name_pick_out_the_person():
    explanation = corefsieve.explain("Dr. Patel, the new head of the eye clinic, met Tom.")

    assert '"Dr."' not in " ".join(explanation.why_not("Tom", "Dr. Patel"))
