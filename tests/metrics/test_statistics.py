import pytest

from corefsieve.metrics import Scores, score
from corefsieve.metrics.statistics import intervals, paired_test

KEY = ["abc", "de"]
PERFECT, FAIR, POOR = (score(KEY, response) for response in (KEY, ["ab", "cde"], ["ad", "be"]))
MIXED = [PERFECT, FAIR, POOR] * 5


def test_an_interval_holds_the_score_and_depends_only_on_the_seed():
    found = intervals(MIXED, samples=200)

    assert found["conll"]["low"] < sum(MIXED, Scores()).conll < found["conll"]["high"]
    assert found == intervals(MIXED, samples=200) != intervals(MIXED, samples=200, seed=1)


def test_equal_documents_leave_no_doubt():
    assert intervals([FAIR] * 4, samples=20)["blanc"] == pytest.approx(
        {"low": FAIR.blanc.f1, "high": FAIR.blanc.f1}
    )


def test_a_response_does_not_differ_from_itself():
    found = paired_test(MIXED, MIXED, samples=100)["conll"]

    assert found == {"difference": 0, "low": 0, "high": 0, "p_value": 1}


def test_the_p_value_is_that_of_the_exact_test():
    # Of the 2^4 ways to trade four equal documents, only none and all give so large a difference.
    found = paired_test([PERFECT] * 4, [POOR] * 4, samples=2000)["conll"]

    assert found["p_value"] == pytest.approx(2 / 16, abs=0.02)
    assert found["difference"] == pytest.approx(1 - POOR.conll)
