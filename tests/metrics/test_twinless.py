import json

import pytest

from corefsieve.metrics import score
from corefsieve.metrics.twinless import for_predicted_mentions


def test_twinless_mentions_become_singletons():
    # Precision: abc d against abd c. Recall: abc against ab c.
    found = for_predicted_mentions(["abc"], ["abd", "e"])

    assert found["bcubed_sys"].precision == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 1) / 4)
    assert found["bcubed_sys"].recall == pytest.approx((2 / 3 + 2 / 3 + 1 / 3) / 3)
    assert (found["ceaf_m_sys"].precision, found["ceaf_m_sys"].recall) == (2 / 4, 2 / 3)
    assert (found["ceaf_e_sys"].precision, found["ceaf_e_sys"].recall) == (1 / 2, 4 / 5)


def test_with_the_same_mentions_they_are_the_usual_metrics():
    key, response = ["abc", "de"], ["ab", "cd", "e"]
    usual = score(key, response)

    assert list(for_predicted_mentions(key, response).values()) == [
        usual.bcubed,
        usual.ceaf_m,
        usual.ceaf_e,
    ]


def test_score_all_reports_them(cli, tmp_path):
    (tmp_path / "key.sacr").write_text("{A Ada} lost {A her} keys")
    (tmp_path / "ours.sacr").write_text("{A Ada} lost {A her} {B keys}")
    run = cli("score", tmp_path / "key.sacr", tmp_path / "ours.sacr", "--all", "--json")

    assert json.loads(run.out)["bcubed_sys"]["f1"] == 1 > json.loads(run.out)["bcubed"]["f1"]
