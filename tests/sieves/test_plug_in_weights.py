"""A scheme steers a plug-in as it steers a built-in sieve."""

import runpy
from pathlib import Path

import pytest

from corefsieve import Resolver
from corefsieve.schemes import changed

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "weighted_sieve.py"


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(EXAMPLE))


@pytest.mark.parametrize(
    ("changes", "antecedent"),
    [
        ({}, "A truck"),
        ({"weights": {"kind-of": {"object": 200}}}, "a car"),
        ({"weights": {"kind-of": {"no-antecedent": 200}}}, None),
        ({"sieve": {"kind-of": {"threshold": 100}}}, None),
        ({"sieve": {"kind-of": {"window": 0}}}, None),
    ],
)
def test_the_scheme_decides(example, changes, antecedent):
    resolver = Resolver(changed(example["resolver"].scheme, changes), [example["KindOf"]()])

    clusters = resolver.resolve("A truck hit a car. The vehicle drove on.").clusters

    found = [[mention.text for mention in cluster.mentions] for cluster in clusters]
    assert found == ([[antecedent, "The vehicle"]] if antecedent else [])


def test_the_explanation_shows_its_factors(example):
    explanation = example["resolver"].explain("A truck hit a car. The vehicle drove on.")

    assert "subject +100, distance -50" in str(explanation)


def test_the_manual_shows_the_example_as_it_is():
    page = (EXAMPLE.parents[1] / "docs" / "schemes.md").read_text("utf-8")

    assert "\n".join(EXAMPLE.read_text("utf-8").splitlines()[2:15]) in page
