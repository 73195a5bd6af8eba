import json
import tomllib
from pathlib import Path

import pytest

import corefsieve
from corefsieve import formats
from corefsieve.schemes import changed, load_scheme

FLEET = list(formats.read(Path(__file__).parents[2] / "examples/fleet"))


def test_order_does_not_matter_and_changes_carry_evidence():
    steps = []
    adapted = corefsieve.adapt(FLEET, ["ontonotes"], progress=lambda *step: steps.append(step))

    assert adapted == corefsieve.adapt(FLEET[::-1], ["ontonotes"])
    assert adapted.gain_interval[0] <= adapted.after - adapted.before <= adapted.gain_interval[1]
    assert "have one mention\nsingletons = true" in adapted.text
    assert steps[-1][0] == steps[-1][1]


def test_the_preset_is_kept_when_nothing_is_better():
    own = [corefsieve.resolve(document.text, scheme="gum").to_annotated() for document in FLEET]
    adapted = corefsieve.adapt(own, ["gum", "ontonotes"])

    assert tomllib.loads(adapted.text) == {"version": 1, "extends": "gum"}
    assert adapted.before == 1


def test_one_document_is_too_few():
    with pytest.raises(corefsieve.InputError, match="at least 2 documents"):
        corefsieve.adapt(FLEET[:1])


def tales(sentences):
    """Each is a text, followed by the phrases of its one entity."""
    lines = [
        json.dumps({"id": n, "text": text, "clusters": [[
            [text.index(phrase), text.index(phrase) + len(phrase)] for phrase in phrases
        ]]})
        for n, (text, *phrases) in enumerate(sentences)
    ]  # fmt: skip
    return list(formats.parse(lines, "json:"))


def test_nouns_that_take_he_are_learnt_and_a_persons_name_is_not():
    ends = ("laughed", "wept", "sang", "slept")
    kettles = [(f"The kettle woke up. He {end}.", "The kettle", "He") for end in ends]
    boys = [(f"Hans came. The boy {end}.", "Hans", "The boy") for end in ends]
    adapted = corefsieve.adapt(tales(kettles + boys), ["ontonotes"])

    assert '"kettle" takes "he" or "she".' in adapted.lessons
    assert "hans" not in adapted.text


def test_a_phrase_can_be_said_never_to_refer():
    scheme = changed(load_scheme("ontonotes"), {"lexicon": {"non_referring": ["the Bridge"]}})
    text = "The bridge and the mill fell. The bridge was old."

    assert corefsieve.resolve(text).clusters
    assert not corefsieve.resolve(text, scheme=scheme).clusters
