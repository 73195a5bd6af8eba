import tomllib
from pathlib import Path

import pytest

import corefsieve
from corefsieve import formats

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
