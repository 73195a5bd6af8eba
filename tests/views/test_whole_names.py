"""What `rewrite` writes is a whole name, in a place where a name makes sense."""

import pytest

from corefsieve import resolve

WRITTEN = [
    ("Johnson & Johnson recalled the powder. It apologised.", "Johnson & Johnson apologised."),
    ("Will Turner signed the lease. He left.", "Will Turner left."),
    ("Her Majesty Queen Anne opened it. She left.", "Her Majesty Queen Anne left."),
    ('Henry "Hank" Fonda was an actor. He left.', "Henry Fonda left."),
    ("We met Samuel W. North, Jr., and his wife.", "Samuel W. North, Jr.'s wife."),
    ("Tom Lee was born to the printer Sam Cole, and his wife.", "Sam Cole's wife."),
    ("Mark Price signed the deal. A friend of his called.", "A friend of Mark Price's called."),
    ("For staff – People have chances that they never knew of.", "that people never knew of."),
]
LEFT = [
    "Dr. Kirby testified. A party may not appeal unless he objects.",
    "The database is odd. It will always work to use indexes.",
    "Some people will not register their opposition.",
    'James Stewart came. The paper announced him as "the best actor".',
    'Tom said, "[M]y whole family was nice." They avoided doctors.',
]


@pytest.mark.parametrize(("text", "ending"), WRITTEN)
def test_the_name_is_whole(text, ending):
    assert resolve(text).rewrite(threshold=0.3).endswith(ending)


@pytest.mark.parametrize("text", LEFT)
def test_the_pronoun_stays(text):
    assert resolve(text).rewrite(threshold=0) == text
