from collections import Counter

from corefsieve.evaluation.novels import judge_row


def test_a_row_is_judged_by_whose_names_it_holds():
    rows = [
        Counter(ann=50, eve=1),
        Counter(tom=30, hugh=10),
        Counter(eve=20),
        Counter(eve=8),
        Counter(),
    ]

    assert [judge_row(row, rows) for row in rows] == "whole merged split split unlisted".split()
