"""In a novel, one odd sentence must not join two characters or split one."""

import pytest

from corefsieve import Resolver
from tests.marking import joined


def often(*names):
    return " ".join(f"{name} smiled." for name in names * 6)


CASES = [
    ('"Are you sure of [me], [Martha]?" he asked.', False),
    ('"Hugh is [a fine man], [Martha]," he said.', False),
    ('"I thank [you], [Martha]," he said.', True),
    ('"[The cook, Tom Alder], is here. [He] is late," she said.', True),
    ("He spoke for [Mrs. Alder], [myself], and the children.", False),
    ("[Uriah Holt] left. [Holt V. Marsh] was heard on Monday.", False),
    ("[Miss Alder] sang. Miss Alder sat down. Mr. Alder came. [Alder] bowed.", False),
    ("Miss Alder sang. Miss Alder sat down. [Mr. Alder] came. [Alder] bowed.", True),
    (f"[Hugh Alder] came. {often('Hugh', 'Mr. Alder')} [Mr. Alder] left.", True),
    (f"[Clara Alder] came. {often('Clara', 'Mr. Alder')} [Mr. Alder] left.", False),
    (f"[Clara Alder] came. {often('Clara', 'Mr. Alder')} [Clara] left.", True),
    (f"Hugh Alder came. {often('Hugh', 'Mr. Alder')} [Mr. Alder] and [Hugh] left.", False),
    (f"{often('Hugh', 'Martin')} [Hugh] ([Martin]) left.", False),
    (f"{often('Hugh')} [Hugh] left. Who knocked? It was [Hugh]!", True),
]


@pytest.mark.parametrize(("marked", "together"), CASES)
def test_characters(marked, together):
    assert joined(marked) is together


@pytest.mark.parametrize("stray", ["the nurses", "the committee", "the waiter and his son"])
def test_one_wrong_link_does_not_change_what_a_heroine_is(stray):
    text = "Mrs. Orme sang. " * 9 + f"We saw {stray}. Mrs. Orme rose. They left. She slept."
    wrong = (0, 9), (text.index(stray), text.index(stray) + len(stray))
    clusters = Resolver().resolve(text, must_link=[wrong]).clusters
    words = {mention.text for mention in max(clusters, key=lambda c: len(c.mentions)).mentions}

    assert "She" in words and "They" not in words
