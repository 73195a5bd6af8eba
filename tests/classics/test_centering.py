import pytest

from corefsieve.classics.centering import transition

RACE = "Susan drives a jeep. She drives too fast. Laura races her. She often beats her."


@pytest.mark.parametrize(
    ("cb", "previous_cb", "cp", "name"),
    [
        ("a", "a", "a", "continue"),
        ("a", None, "a", "continue"),
        ("a", "a", "b", "retain"),
        ("b", "a", "b", "smooth-shift"),
        ("b", "a", "a", "rough-shift"),
    ],
)
def test_transitions(cb, previous_cb, cp, name):
    assert transition(cb, previous_cb, cp) == name


def test_bfp_prefers_a_smooth_shift_to_a_rough_one(traced):
    run = traced("bfp", RACE)

    assert [(run.words(c.mention), *c.factors) for c in run.decision("She").ranked] == [
        ("Laura", "smooth-shift"),
        ("her", "rough-shift"),
    ]
    assert run.antecedent("her") == "her"


@pytest.mark.parametrize("chain", ["bfp", "lrc", "lrc-f"])
def test_workings_give_the_centers(traced, chain):
    run = traced(chain, RACE)
    utterances = run.decision("her").notes["utterances"]

    assert [(run.words(u["cb"]), run.words(u["cp"]), u["transition"]) for u in utterances] == [
        ("Susan", "She", "continue"),
        ("She", "Laura", "retain"),
        ("Laura", "She", "smooth-shift"),
    ]


def test_bfp_keeps_the_cb_a_pronoun_if_anything_is(traced):
    # As Laura, "her" would leave the Cb, Susan, a name.
    run = traced("bfp", "Susan met Laura. Susan said that the dog liked her.")

    assert run.scores("her").keys() == {"Susan"}


def test_bfp_reads_two_pronouns_as_one_only_if_binding_allows(traced):
    text = "Susan left. She blamed her."

    assert traced("bfp", text, ("principle-b",)).antecedent("her") is not None
    run = traced("bfp", text)
    assert (run.antecedent("She"), run.antecedent("her")) == ("Susan", None)


def test_bfp_answers_a_sentence_of_many_pronouns(traced):
    text = "Tom, Sam, Bill, Henry and James met. " + "He sang, " * 30 + "and he left."

    links = traced("bfp", text).resolution.links

    assert sum(link.anaphor.family == "he" for link in links) == 31


def test_lrc_scans_from_the_right_for_a_reflexive(traced):
    assert traced("lrc", "James said that Henry had cut himself.").antecedent("himself") == "Henry"


def test_only_lrc_f_sets_a_fronted_phrase_back(traced):
    text = "For Sam, Tom said that he would sing."

    assert [traced(chain, text).antecedent("he") for chain in ("lrc", "lrc-f")] == ["Sam", "Tom"]


def test_only_lrc_f_takes_conjoined_clauses_one_by_one(traced):
    text = "Tom sang and Sam danced. He was happy."

    assert [traced(chain, text).antecedent("He") for chain in ("lrc", "lrc-f")] == ["Tom", "Sam"]
