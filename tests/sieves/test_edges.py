"""A pronoun's confidence doubts the antecedent's edges, and a name's does not."""

from dataclasses import replace

import pytest

from corefsieve import resolve
from corefsieve.sieves.confidence import confidence, of_entity, with_edges


@pytest.mark.parametrize("margin", [-100, 0, 150, 400])
def test_the_doubt_about_edges_can_be_taken_back(margin):
    (link,) = resolve("Ada ran. She won.").resolution.links
    of_span = confidence(*with_edges(0.6, 0.8), margin)

    assert of_span < confidence(0.6, 0.8, margin)
    restored = of_entity(replace(link, confidence=of_span)).confidence
    assert restored == pytest.approx(confidence(0.6, 0.8, margin), abs=0.002)
