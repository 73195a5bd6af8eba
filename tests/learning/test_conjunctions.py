import random

from corefsieve import Resolver
from corefsieve.learning.fitting.logit import Choice
from corefsieve.schemes import changed, load_scheme
from corefsieve.schemes.factors import gloss
from tools.conjunctions import find_conjunctions


def test_a_pair_is_found_only_where_it_says_more_than_its_parts():
    chance, choices = random.Random(0), []
    for _ in range(600):
        factors = {name: 1 for name in "abcd" if chance.random() < 0.5}
        is_right = ("a" in factors) != ("b" in factors)
        choices.append(Choice([factors | {"always": 1}, {}], [is_right, not is_right], 1))

    assert find_conjunctions(choices, 5) == ["a & b"]


def test_a_conjunction_is_weighed_and_glossed():
    name = "role-object & when:subject"
    scheme = changed(load_scheme("ontonotes"), {"weights": {"he-she": {name: 900}}})
    result = Resolver(scheme).resolve("Tom met Sam. He left.")

    assert result.rewrite() == "Tom met Sam. Sam left."
    assert gloss("he-she", name) == "Its role is: object; and the pronoun is a subject"
