import inspect
import json
import pickle

import pytest

from corefsieve import Resolver
from corefsieve.chains import find_sieves
from corefsieve.classics import CHAINS, LEARNT
from corefsieve.constraints import published

STORY = "Ada lost her keys. She found them later. The clerk who had seen them blamed himself."
BY_RULE = [name for name in CHAINS if name not in {sieve.name for sieve in LEARNT}]
SIEVES = {
    sieve.name: sieve
    for sieve in find_sieves(CHAINS)
    if type(sieve).__module__.startswith("corefsieve.classics")
}


def examples(documented, *verdicts):
    for line in inspect.getdoc(documented).splitlines():
        verdict, _, text = line.partition(": ")
        if verdict in verdicts:
            yield text, verdict == verdicts[0]


@pytest.mark.parametrize(
    ("name", "text", "linked"),
    [
        (name, *example)
        for name, sieve in SIEVES.items()
        for example in examples(type(sieve), "Accepts", "Refuses")
    ],
)
def test_the_examples_of_each_sieve(joins, name, text, linked):
    assert joins(name, text) is linked


@pytest.mark.parametrize(
    ("constraint", "text", "allowed"),
    [
        (constraint, *example)
        for constraint in published.CONSTRAINTS
        for example in examples(constraint, "Allows", "Blocks")
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_the_examples_of_each_constraint(allows, constraint, text, allowed):
    assert allows(constraint, text) is allowed


@pytest.mark.parametrize("chain", CHAINS)
def test_every_chain_resolves_a_plain_story(traced, chain):
    run = traced(chain, STORY)

    clusters = [[run.words(mention) for mention in cluster] for cluster in run.resolution.clusters]
    assert ["Ada", "her", "She"] in clusters
    assert any(cluster[:2] == ["her keys", "them"] for cluster in clusters) or chain not in BY_RULE
    json.dumps([decision.notes for decision in run.resolution.trace])


@pytest.mark.parametrize("chain", BY_RULE)
def test_every_chain_obeys_a_disabled_constraint(joins, chain):
    text = "[The king] left. [She] was tired."

    assert not joins(chain, text)
    assert joins(chain, text, disable=("gender-agrees",))


@pytest.mark.parametrize("chain", CHAINS)
@pytest.mark.parametrize("text", ["", "It", "Himself!", "His, hers, theirs."])
def test_a_pronoun_with_nothing_to_refer_to_stays_alone(traced, chain, text):
    assert traced(chain, text).resolution.clusters == []


@pytest.mark.parametrize("chain", CHAINS)
def test_every_chain_can_be_pickled(chain):
    resolver = Resolver(sieves=chain)

    assert pickle.loads(pickle.dumps(resolver)).sieve_names == resolver.sieve_names


@pytest.mark.parametrize("chain", ["hobbs", "lappin-leass", "bfp", "lrc", "lrc-f"])
def test_workings_do_not_grow_with_the_text(traced, chain):
    trace = traced(chain, "Tom saw the dog. He smiled. " * 20).resolution.trace
    sizes = [len(json.dumps(d.notes)) for d in trace if d.notes]

    assert sizes[-1] < 1.2 * sizes[len(sizes) // 2]


@pytest.mark.parametrize(
    ("text", "pronoun", "rule"),
    [
        ("Tom left. Ann stayed. Rain fell. He returned.", "He", "unique-in-discourse"),
        ("Tom left. James said that Henry cut himself.", "himself", "reflexive"),
        ("Tom left. Sam stayed. Ann liked him.", "him", "unique-in-current-and-prior"),
        ("Tom lost his hat near Sam. Ann found his coat.", "his", "possessive"),
        ("Tom left. Sam said that he was late.", "he", "unique-in-current"),
        ("Tom met Sam. He waved.", "He", "unique-subject"),
        ("Tom sang. He met Sam. Ann waved to him.", "him", "backward-center"),
        ("Tom met Sam. Ann waved to him.", "him", "most-recent"),
    ],
)
def test_cogniac_names_the_rule_that_fired(traced, text, pronoun, rule):
    assert traced("cogniac-all", text).decision(pronoun).ranked[0].factors == {rule: 1}


def test_mitkov_adds_up_the_indicators(traced):
    run = traced("mitkov", "The manual describes a cable. Unplug the printer and move it.")

    assert {run.words(c.mention): c.factors for c in run.decision("it").ranked} == {
        "the printer": {"immediate-reference": 2, "distance": 2},
        "The manual": {"givenness": 1, "distance": 1},
        "a cable": {"indefinite": -1, "indicating-verb": 1, "distance": 1},
    }


def test_mitkov_counts_repetition_and_collocation(traced):
    run = traced("mitkov", "You press the key. The light is near the key. You press it again.")

    assert run.decision("it").ranked[0].factors == {
        "reiteration": 1,
        "prepositional": -1,
        "collocation": 2,
        "distance": 1,
    }


def test_mitkov_lets_a_collective_be_they(joins):
    assert joins("mitkov", "[The team] met. [They] agreed.")


def test_cocktail_moves_a_hit_to_the_nearest_of_its_chain(traced):
    run = traced("cocktail", "Tom lost his hat. He was cold.")

    assert run.antecedent("He") == "his"
    assert run.decision("He").ranked[0].factors == {"pronoun-to-name": 1}


def test_stanford_lets_no_indefinite_seek_a_head_match(joins):
    assert joins("stanford", "[A red car] braked. [The car] stopped.")
    assert not joins("stanford", "[A red car] braked. [A car] stopped.")
