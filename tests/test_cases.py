"""The marked cases in ../shared/cases, judged as the README there says."""

import json
import re
from itertools import combinations
from pathlib import Path

import pytest

import corefsieve

CASES = Path(__file__).resolve().parents[2] / "shared" / "cases"


def load(*names, having="marked"):
    if not CASES.is_dir():
        return [pytest.param(None, marks=pytest.mark.skip("the cases are not in ../shared/cases"))]
    lines = [line for name in names for line in (CASES / name).read_text("utf-8").splitlines()]
    cases = [json.loads(line) for line in lines if line.strip()]
    return [pytest.param(case, id=case["kind"]) for case in cases if having in case]


def unmark(marked):
    """Return the plain text, and the range and label of each marked phrase."""
    text, opened, phrases = "", [], []
    for piece in re.split(r"(\{|\|[\d+~]+\})", marked):
        if piece == "{":
            opened.append(len(text))
        elif piece.startswith("|"):
            phrases.append(((opened.pop(), len(text)), piece[1:-1]))
        else:
            text += piece
    return text, phrases


def test_marks_are_read_with_their_nesting():
    assert unmark("{{her|1} dog|2~1} ran") == ("her dog ran", [((0, 3), "1"), ((0, 7), "2~1")])


def overlap(a, b):
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))


def phrase_of(span, head, phrases):
    """The best-overlapping marked phrase that holds the head: "her" is not "her bicycle"."""
    around = [phrase for phrase in phrases if phrase[0] <= head < phrase[1]]
    return max(around, key=lambda phrase: overlap(phrase, span), default=None)


def clusters_of(result, phrases):
    """The id of the cluster of each marked phrase that has a mention."""
    claims = [
        (overlap(phrase, (mention.start, mention.end)), phrase, cluster.id)
        for cluster in result.clusters
        for mention in cluster.mentions
        if (phrase := phrase_of((mention.start, mention.end), mention.head[0], phrases))
    ]
    return {phrase: number for _, phrase, number in sorted(claims)}


def label_at(span, result, labels):
    """The label of a relation's end, which may be an unmarked mention of a marked entity."""
    nearest = max(labels, key=lambda phrase: overlap(phrase, span))
    if overlap(nearest, span) > 0:
        return labels[nearest]
    mention = result.mention_at(*span)
    marked = {number: labels[phrase] for phrase, number in clusters_of(result, labels).items()}
    return marked.get(result.cluster_of(mention).id, "") if mention else ""


@pytest.mark.parametrize("case", load("real-world.jsonl", "phenomena.jsonl"))
def test_clusters_and_relations(case):
    text, phrases = unmark(case["marked"])
    result, labels = corefsieve.resolve(text), dict(phrases)
    cluster_of = clusters_of(result, labels)
    found = [[mention.text for mention in cluster.mentions] for cluster in result.clusters]

    for cluster in result.clusters:
        assert all(text[m.start : m.end] == m.text for m in cluster.mentions)
    for a, b in combinations(labels, 2):
        together = cluster_of.get(a, -1) == cluster_of.get(b)
        expected = labels[a].split("~")[0] == labels[b].split("~")[0] != "0"
        assert together == expected, f"{text[slice(*a)]!r} and {text[slice(*b)]!r} in {found}"
    for span, label in phrases:
        if label == "0":
            assert span not in cluster_of
        elif not label.isdigit():
            relations = [
                r for r in result.relations if label_at(r.anaphor, result, labels) == label
            ]
            assert len(relations) == 1, f"{text[slice(*span)]!r} in {result.relations}"
            assert (relations[0].kind == "split-antecedent") == ("+" in label)
            named = [label_at(each, result, labels) for each in relations[0].antecedents]
            assert sorted(named) == sorted(label.split("~")[-1].split("+"))


@pytest.mark.parametrize("case", load("real-world.jsonl", "phenomena.jsonl", having="rewritten"))
def test_rewriting(case):
    text, _ = unmark(case["marked"])

    assert corefsieve.resolve(text).rewrite() == case["rewritten"]
