"""Every reason for keeping two phrases apart is true, and none is left out."""

import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corefsieve
from corefsieve.constraints.registry import CONSTRAINTS, HARD_CONSTRAINTS
from corefsieve.sieves.pronouns.search import PRONOUN_CONSTRAINTS
from corefsieve.views.explain.pairs import Reasons

RESOLVER = corefsieve.Resolver()


def why_not(text, one, other):
    return RESOLVER.explain(text).why_not(one, other)


@pytest.mark.parametrize(
    ("text", "one", "other", "reason"),
    [
        (
            "Ada blamed her.",
            "her",
            "Ada",
            'B: a plain pronoun must be free in its domain, and "Ada"',
        ),
        ("He saw Tom.", "He", "Tom", 'Principle C: a name or description must be free, and "He"'),
        ("Ada tried to help her.", "her", "Ada", 'the silent subject of "help"'),
        ("Near Tom, he saw a snake.", "he", "Tom", "was moved to the front"),
        ("Tom's mother loves himself.", "himself", "Tom", "does not c-command"),
        ("Tom said that Sam cut himself.", "himself", "Tom", 'whose subject is "Sam"'),
        ("Tom told Sam to shave himself.", "himself", "Tom", 'silent subject stands for "Sam"'),
        ("The boys said that Ann saw each other.", "each other", "boys", "A: a reciprocal"),
        ("The king left. She sat.", "She", "king", '"She" is female, and "The king" is male'),
        ("Tom, who likes him, left.", "him", "Tom", 'the subject of "likes"'),
        ("A picture of himself fell on Tom.", "himself", "Tom", "does not c-command"),
        ("No boy came. He was ill.", "He", "boy", "scope ends with its sentence"),
        ("His mother loves every boy.", "His", "boy", "crossover"),
        ("Ann does not own a car. It is red.", "It", "car", "under negation"),
        ("Tom said that he saw him.", "him", "Tom", '"Tom" is linked to "he". Principle B'),
        ("Ann read the report. It rained.", "It", "report", 'the pattern named "weather"'),
        ("Ann has a car. It seems that she won.", "It", "car", "its clause. It fits the pattern"),
        ("Tom seems to Sam to admire himself.", "himself", "Sam", 'subject stands for "Tom"'),
        ("Tom's mother tried to wash himself.", "himself", "Tom", "does not c-command"),
        ("John strikes Bill as proud of himself.", "himself", "Bill", 'stands for "John"'),
        ("Paul went with Mark by himself.", "himself", "Mark", "does not c-command"),
        ("Ann left Eve without excusing herself.", "herself", "Eve", "is outside that domain"),
        ("How proud of himself does Tom think Sam is?", "himself", "Tom", 'domain is "Sam"'),
        ("Proud of Paul, he certainly is.", "he", "Paul", "Principle C"),
        ("Before meeting Paul, he ate.", "he", "Paul", 'the silent subject of "meeting"'),
        ("The fact that he lost annoyed every boy.", "he", "boy", "crossover"),
        ("Read the note. Thanks, got it.", "it", "note", "points at the situation"),
        ("There is a cat here.", "cat", "There", "refers to nothing"),
    ],
)
def test_the_first_reason(text, one, other, reason):
    assert reason in why_not(text, one, other)[0]
    assert why_not(text, one, other) == why_not(text, other, one)


@pytest.mark.parametrize(
    ("text", "one", "other", "reason"),
    [
        ("The king left. She sat.", "She", "king", 'for someone male, as "The king" is'),
        ("Ann has a table. She sat.", "She", "table", 'for a thing, and "a table" is taken'),
        ("The clerk left. It broke.", "It", "clerk", 'for a person, and "The clerk" is taken'),
        ("It broke. He left.", "He", "It", '"It" is not used for a person, and "He" is taken'),
        ("He left. She sat.", "She", "He", '"She" and "He" are not forms of one pronoun'),
        ("The king may sit if he or she likes.", "he or she", "king", 'which "The king" is not'),
        ("Ann Lee left. Eve Lee sat.", "Eve Lee", "Ann Lee", "share a last name"),
    ],
)
def test_every_further_constraint_has_a_reason_about_the_pair(text, one, other, reason):
    said = why_not(text, one, other)

    assert reason in " ".join(said)
    assert all(one in line and other in line for line in said if "rules it out" in line)


def test_two_names_are_no_case_of_principle_b():
    first, second, *rest = why_not("Ann met Mary.", "Mary", "Ann")

    assert "two different names" in first
    assert "Principle C" in second
    assert "principle-b" not in " ".join(rest)


def test_a_choice_is_not_blamed_on_the_link_that_it_made():
    (said,) = why_not("Laura visited Emma. She smiled.", "She", "Emma")

    assert 'preferred "Laura"' in said


def test_a_distant_pair_is_judged_and_scored():
    text = "Tom saw a barn and a queen. " + "We waited. " * 5 + "Ann bought a van. It broke."
    allowed, reached, scored = why_not(text, "It", "barn")

    assert allowed == "No constraint forbids it."
    assert 'without reaching "a barn"' in reached
    assert re.search(r'\d to "a van".* -?\d+ to "a barn"', scored)
    assert "animacy-agrees rules it out" in why_not(text, "It", "queen")[0]


def test_a_clustering_says_what_it_made_of_a_pair():
    text = "Tom met Sam. He thanked him. He left, and he waved to him."
    resolver = corefsieve.Resolver(sieves="correlation-clustering")
    explanation = resolver.explain(text)
    spans = [(m["start"], m["end"]) for m in explanation.to_dict()["mentions"]]
    said = [line for pair in combinations(spans, 2) for line in explanation.why_not(*pair)]
    chances = [(float(p), rest) for p, rest in re.findall(r"of (\d\.\d\d), (.*)", "\n".join(said))]

    assert chances and not any("not sure enough" in line for line in said)
    assert all(("overruled" in rest) == (p > 0.5) for p, rest in chances if p != 0.5)


PHRASES = st.sampled_from(
    ["Tom", "Ada", "the king", "the boxes", "no boy", "he", "she", "they", "it", "himself"]
)
CLAUSES = st.builds("{} {} {}".format, PHRASES, st.sampled_from(["saw", "is", "paid for"]), PHRASES)


@given(st.lists(st.tuples(CLAUSES, st.sampled_from([". ", " because ", ", and "])), max_size=3))
def test_switching_off_every_reason_lets_the_pair_through(clauses):
    text = "".join(map("".join, clauses)) + "Eve blamed him."
    resolution, discourse = RESOLVER._run(RESOLVER.parse(text), trace=True)
    reasons = Reasons(resolution, discourse, RESOLVER._chain.passes)
    unlinked = discourse.afresh(discourse.mentions)
    for earlier, later in combinations(discourse.noun_phrases, 2):
        if discourse.cluster(earlier) is discourse.cluster(later):
            continue
        said = " ".join(reasons.between(later, earlier))
        given = set(re.findall(r"[a-z]+(?:-[a-z]+)+", said)) & CONSTRAINTS.keys()
        # Those that the driver met as it ran, with the links that it had then.
        for decision in resolution.trace:
            for candidate, failed in decision.failed.items():
                if {decision.anaphor, candidate} == {earlier, later}:
                    assert given >= set(failed)
        if later.family and earlier.form != "reflexive":
            left_on = {*PRONOUN_CONSTRAINTS, *HARD_CONSTRAINTS} - given
            assert all(CONSTRAINTS[name](later, earlier, unlinked) for name in left_on)
        assert not (given and "No constraint forbids it" in said)
