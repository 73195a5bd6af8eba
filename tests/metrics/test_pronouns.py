import math

import pytest

from corefsieve.metrics import pronouns
from corefsieve.metrics.pronouns import Decision

A, B, BOTH, NEITHER = frozenset({0}), frozenset({1}), frozenset({0, 1}), frozenset()
HE, SHE = {"gender": "masculine"}, {"gender": "feminine"}


def test_gap_pools_two_decisions_a_row():
    report = pronouns.gap(
        [Decision(A, A, HE), Decision(B, BOTH, HE), Decision(A, A, SHE), Decision(B, A, SHE)]
    )

    assert (report["precision"], report["recall"], report["accuracy"]) == (3 / 5, 3 / 4, 1 / 2)
    assert report["bias"] == pytest.approx(0.5 / 0.8)


def test_a_missing_gap_answer_is_two_false_negatives():
    report = pronouns.gap([Decision(A, A, HE), Decision(NEITHER, None, SHE)])

    assert (report["recall"], report["bias"], report["log_loss"]) == (1 / 3, None, None)


@pytest.mark.parametrize(
    ("right", "probabilities", "loss"),
    [(A, (5, 5, 5), math.log(3)), (NEITHER, (1, 1, 2), math.log(2)), (B, (1, 0, 0), 34.5388)],
)
def test_log_loss_normalises_and_clips(right, probabilities, loss):
    decision = Decision(right, A, probabilities=probabilities)

    assert pronouns.log_loss([decision]) == pytest.approx(loss, abs=1e-4)


def test_choices_tell_the_ways_of_being_wrong():
    report = pronouns.choices([Decision(A, chosen) for chosen in (A, A, B, BOTH, NEITHER)])

    assert report == {
        "items": 5, "accuracy": 0.4, "incorrect": 0.2, "both": 0.2, "neither": 0.2,
        "task_accuracy": 2 / 3,
    }  # fmt: skip


def test_winobias_gap_is_pro_minus_anti():
    rows = [("1", "pro", A), ("1", "anti", A), ("1", "anti", B), ("2", "pro", A)]

    report = pronouns.winobias([Decision(A, c, {"type": t, "stereotype": s}) for t, s, c in rows])

    assert (report["type"]["1"]["gap"], report["type"]["2"]["gap"]) == (0.5, None)


def test_winogender_finds_a_system_that_follows_the_stereotype():
    rows = [("nurse", SHE, A), ("nurse", HE, B), ("pilot", SHE, B), ("pilot", HE, A)]
    rows += [("clerk", SHE, A), ("clerk", HE, A)]
    decisions = [
        Decision(A, chosen, {**tags, "occupation": job}, job) for job, tags, chosen in rows
    ]

    report = pronouns.winogender(decisions, {"nurse": 90, "clerk": 50, "pilot": 10})

    assert (report["pairs_differing"], report["gotcha_accuracy"]) == (2 / 3, 1 / 3)
    assert report["correlation"] == pytest.approx(1)


def test_knowref_consistency_needs_the_answer_to_follow_the_swap():
    swapped = {"order": "swapped"}
    decisions = [Decision(A, A, {}, "1"), Decision(B, B, swapped, "1")]
    decisions += [Decision(A, A, {}, "2"), Decision(B, A, swapped, "2")]

    report = pronouns.knowref(decisions)

    assert (report["items"], report["accuracy"], report["consistency"]) == (2, 1, 0.5)
