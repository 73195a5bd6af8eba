"""The learnt systems, and the ways to make clusters from pair scores."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import Resolver
from corefsieve.classics import LEARNT, partitions
from corefsieve.classics.clustering import CLUSTERINGS, LARGEST_PIECE
from corefsieve.classics.learnt import outline, path, probability

NAMES = [sieve.name for sieve in LEARNT]


def matrix(size, chances):
    p = np.full((size, size), partitions.UNSCORED)
    for (one, other), chance in zip(combinations(range(size), 2), chances, strict=True):
        p[one, other] = p[other, one] = chance
    return p


def every_partition(size):
    found = [[]]
    for n in range(size):
        joined = [[*g[:i], [*g[i], n], *g[i + 1 :]] for g in found for i in range(len(g))]
        found = joined + [[*groups, [n]] for groups in found]
    return found


def log_odds_inside(groups, p):
    return sum(np.log(p[a, b] / (1 - p[a, b])) for g in groups for a, b in combinations(g, 2))


five = st.lists(st.floats(0.02, 0.98), min_size=10, max_size=10).map(lambda p: matrix(5, p))


@pytest.mark.parametrize(
    ("method", "groups"),
    [
        (partitions.aggressive_merge, [[0, 1, 2]]),
        (partitions.bell_tree, [[0, 1, 2]]),
        (partitions.correlation_clustering, [[0, 1], [2]]),
        (partitions.integer_programme, [[0, 1], [2]]),
    ],
)
def test_mr_lee_lee_and_she(method, groups):
    assert method(matrix(3, [0.9, 0.05, 0.7]), ["person"] * 3, []) == groups


def test_the_bell_tree_keeps_rival_paths_and_joins_nothing_forbidden():
    p = matrix(3, [0.6, partitions.FORBIDDEN, 0.95])

    assert partitions.bell_tree(p, [""] * 3, log := []) == [[0, 1], [2]]
    assert [(groups, round(score, 2)) for _, groups, score in log[:2]] == [
        ([[0, 1], [2]], 0.6),
        ([[0], [1, 2]], 0.38),
    ]


def test_a_graph_is_cut_at_its_weak_link_and_pronouns_follow():
    p = matrix(5, [0.9, 0.1, 0.1, 0.2, 0.6, 0.1, 0.2, 0.9, 0.8, 0.2])
    groups = partitions.graph_cut(p, ["person"] * 4 + ["pronoun"], [])

    assert sorted(groups) == [[0, 1], [2, 3, 4]]


@given(five)
def test_the_integer_programme_finds_the_best_partition(p):
    best = max(log_odds_inside(groups, p) for groups in every_partition(5))
    found = partitions.integer_programme(p, [""] * 5, [])

    assert log_odds_inside(found, p) == pytest.approx(best, abs=0.01)


@given(five)
def test_the_minimum_cut_is_the_lightest(p):
    def weight(side):
        return sum(p[a, b] for a in side for b in range(5) if b not in side)

    lightest = min(weight(side) for size in (1, 2) for side in combinations(range(5), size))

    assert weight(partitions._minimum_cut(p.copy())) == pytest.approx(lightest)


@pytest.mark.parametrize("sieve", CLUSTERINGS, ids=lambda sieve: sieve.name)
@given(p=five, types=st.lists(st.sampled_from(["", "person", "pronoun"]), min_size=5, max_size=5))
def test_every_mention_is_in_one_group(sieve, p, types):
    assert sorted(n for group in sieve.method(p, types, []) for n in group) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("name", [sieve.name for sieve in CLUSTERINGS])
def test_a_cluster_runs_on_through_the_pieces(traced, name):
    clusters = traced(name, "Ada left. " * 2 * LARGEST_PIECE).resolution.clusters

    assert list(map(len, clusters)) == [2 * LARGEST_PIECE]


@pytest.mark.parametrize("name", NAMES)
def test_the_hard_constraints_bind_them(joins, name):
    assert not joins(name, "[Ann Lee] met us. Lee left. [Bo Lee] stayed.")
    assert not joins(name, "[Peter] left. [It] was green.")


@pytest.mark.parametrize("name", NAMES)
def test_each_shows_its_working(name):
    shown = Resolver(sieves=name).explain("Ada lost her keys. She left.").to_text("She")
    titles = {
        "soon": r"Soon's decision tree\n +Test +Verdict",
        "memory-based": r"\d+ of \d+ linked within distance",
        "twin-candidate": r"Nearer +Further +Winner",
        "ge-hale-charniak": r"hobbs-distance -\d",
    }

    assert re.search(titles.get(name, f"Steps of {name}"), shown)


def test_soons_tree_is_printed_once_for_a_whole_text():
    shown = Resolver(sieves="soon").explain("Ada lost her keys. She left.").to_text()

    assert shown.count("Soon's decision tree") == 1


def test_a_tree_is_read_and_printed_alike():
    tree, names = [0, 0.25, [0, 8], [1, 1.5, [7, 8], [1, 8]]], ("same-gender", "sentences")

    assert probability(tree, (0.5, 1)) == 0.8
    assert path(tree, (0.5, 1), names) == "same-gender: yes or unknown; sentences <= 1"
    assert list(outline(tree, names)) == [
        ["same-gender: yes or unknown", "", ""],
        ["| sentences > 1", "no link", "1 of 8"],
        ["| sentences <= 1", "link", "7 of 8"],
        ["same-gender: no", "no link", "0 of 8"],
    ]


def test_a_pair_that_was_scored_is_said_to_be_considered():
    explanation = Resolver(sieves="bell-tree").explain("The mill shut. A bus left. The rain fell.")

    assert 'bell-tree considered "The mill"' in explanation.why_not("The rain", "The mill")[0]
