import random
from dataclasses import astuple
from functools import partial
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve.metrics import Scores, assignment, score
from corefsieve.metrics.clusters import score_as_corefud

METRICS = "mentions muc bcubed ceaf_m ceaf_e ceaf_phi1 ceaf_phi2 lea pairwise".split()


def group(labels):
    return [[m for m in labels if labels[m] == label] for label in sorted(set(labels.values()))]


clusterings = st.dictionaries(st.integers(0, 11), st.integers(0, 4)).map(group)

WORKED_EXAMPLE = {
    "mentions": (6, 7, 6, 8),
    "muc": (2, 5, 2, 5),
    "bcubed": (35 / 12, 7, 4, 8),
    "ceaf_m": (4, 7, 4, 8),
    "ceaf_e": (1.3, 2, 1.3, 3),
    "ceaf_phi1": (0, 2, 0, 3),
    "ceaf_phi2": (2, 2, 2, 3),
    "pairwise": (2, 9, 2, 8),
    "lea": (5 / 3, 7, 8 / 3, 8),
}


@pytest.mark.parametrize(("metric", "counts"), WORKED_EXAMPLE.items())
def test_counts_of_the_worked_example(metric, counts):
    scores = score(["abc", "defg"], ["ab", "cd", "fghi"])

    assert astuple(getattr(scores, metric)) == pytest.approx(counts)


def test_means_of_the_worked_example():
    scores = score(["abc", "defg"], ["ab", "cd", "fghi"])

    assert (scores.blanc.f1, scores.conll, scores.avg_f) == pytest.approx(
        (0.3676, 0.4582, 0.4355), abs=1e-4
    )


@pytest.mark.parametrize(
    ("key", "response", "f1"),
    [(["a", "b", "c"], ["ab", "c"], 0.8), (["abc"], ["ab", "c"], 0.5), (["a"], ["a"], 0)],
)
def test_blanc_leaves_out_links_that_the_key_lacks(key, response, f1):
    assert score(key, response).blanc.f1 == pytest.approx(f1)


@pytest.mark.parametrize(("key", "response"), [([], []), (["ab"], []), ([], ["ab"]), ([""], [""])])
def test_an_empty_side_scores_zero(key, response):
    assert {metric["f1"] for metric in score(key, response).to_dict().values()} == {0}


def test_singletons_are_dropped_from_both_sides():
    assert score(["ab", "c"], ["ab", "d"], singletons=False) == score(["ab"], ["ab"])


def test_a_repeated_mention_stays_in_the_cluster_met_first():
    assert score(["ab", "cda"], ["abb", "cdb", "a"]) == score(["ab", "cd"], ["ab", "cd"])


@pytest.mark.parametrize("scorer", [score, score_as_corefud, partial(score, singletons=False)])
def test_a_key_with_repeats_scores_one_against_itself(scorer):
    assert scorer(["ab", "cda", "be"], ["ab", "cda", "be"]).conll == 1


def test_each_copy_of_a_spurious_mention_costs_precision():
    scores = score(["ab", "cd"], ["abx", "cdx"])

    assert (scores.muc.precision, scores.mentions.precision) == (2 / 4, 4 / 5)


def test_documents_add_their_counts():
    total = sum([score(["ab"], ["ab"]), score(["abcd"], [])], Scores())

    assert total.muc.recall == 1 / 4


@given(clusterings)
def test_identity_scores_one(clusters):
    clusters = [*clusters, ["x", "y"]]

    for metric in score(clusters, clusters).to_dict().values():
        assert metric["f1"] == pytest.approx(1)


@given(clusterings, clusterings, st.booleans())
def test_swapping_sides_swaps_precision_and_recall(key, response, singletons):
    there = score(key, response, singletons=singletons)
    back = score(response, key, singletons=singletons)

    for name in METRICS:
        assert getattr(there, name).recall == pytest.approx(getattr(back, name).precision)
    assert there.blanc.non_coreference.recall == back.blanc.non_coreference.precision


@given(clusterings, clusterings, st.randoms())
def test_order_and_labels_do_not_matter(key, response, chance):
    def disguise(clusters):
        renamed = [[f"m{m}" for m in chance.sample(c, len(c))] for c in clusters]
        return chance.sample(renamed, len(renamed))

    plain, disguised = score(key, response), score(disguise(key), disguise(response))

    for name in METRICS:
        assert astuple(getattr(plain, name)) == pytest.approx(astuple(getattr(disguised, name)))


SIMILARITIES = {
    "ceaf_phi1": lambda k, r: k == r,
    "ceaf_phi2": lambda k, r: bool(k & r),
    "ceaf_m": lambda k, r: len(k & r),
    "ceaf_e": lambda k, r: 2 * len(k & r) / (len(k) + len(r)),
}


@given(clusterings, clusterings)
def test_ceaf_equals_brute_force(key, response):
    few, many = sorted(([set(c) for c in side] for side in (key, response)), key=len)
    scores = score(key, response)

    for name, similarity in SIMILARITIES.items():
        best = max(sum(map(similarity, few, order)) for order in permutations(many, len(few)))
        assert getattr(scores, name).recall_numerator == pytest.approx(best)


@given(clusterings, clusterings)
def test_blanc_equals_listing_every_pair(key, response):
    def pairs(clusters):
        together = {pair for c in clusters for pair in combinations(sorted(c), 2)}
        return together, set(combinations(sorted(m for c in clusters for m in c), 2)) - together

    blanc = score(key, response).blanc

    kinds = (blanc.coreference, blanc.non_coreference)
    for links, ours, theirs in zip(kinds, pairs(key), pairs(response), strict=True):
        assert astuple(links) == (len(ours & theirs), len(ours), len(ours & theirs), len(theirs))


@pytest.mark.parametrize("seed", range(20))
def test_settling_the_dominant_pairs_first_changes_nothing(seed, monkeypatch):
    chance = random.Random(seed)
    key, response = (group({m: chance.randrange(60) for m in range(300)}) for _ in range(2))
    ours = score(key, response)
    monkeypatch.setattr(assignment, "_dominant_pairs", lambda _: [])
    scipys = score(key, response)

    for name in SIMILARITIES:
        assert getattr(scipys, name).f1 == pytest.approx(getattr(ours, name).f1)
