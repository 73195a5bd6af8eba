"""Every row of the counts that the CoNLL scorer 8.01 and the CorefUD scorer give."""

import csv
from collections import defaultdict
from dataclasses import astuple
from functools import cache

import pytest

from corefsieve import formats
from corefsieve.formats.align import align
from corefsieve.metrics import Blanc, Scores, compare
from corefsieve.metrics.measures import Measures, measure

COUNTS = ("recall_num", "recall_den", "precision_num", "precision_den")
CLUSTER_METRICS = {"muc", "bcub", "ceafm", "lea", "blanc", "blanc_coref", "blanc_noncoref"}

# Where the two scorers disagree under exact matching, we follow the CoNLL scorer. These rows of the
# CorefUD scorer, by case and whether singletons are kept, are all that we do not reproduce.
ONE_SPAN_IN_TWO_CLUSTERS = {
    (case, singletons): CLUSTER_METRICS
    for case in ("TC-A-8", "TC-A-9")
    for singletons in ("yes", "no")
}
KEY_LACKS_A_KIND_OF_LINK = {
    (f"TC-{case}", singletons): {"blanc"}
    for case in ("F-1", "I-1", "K-1", "M-3", "M-6", "O-1")
    for singletons in ("yes", "no")
} | {("TC-N-3", "yes"): {"blanc"}, ("TC-N-6", "yes"): {"blanc"}}
DISAGREEMENTS = ONE_SPAN_IN_TWO_CLUSTERS | KEY_LACKS_A_KIND_OF_LINK


def ignore(message):
    """The cases repeat mentions and differ in their filler words on purpose."""


@cache
def documents(path):
    return list(formats.read(path, warn=ignore))


def our_counts(key, response, match, singletons, zeros):
    comparisons = [
        compare(
            *align(ours, theirs, warn=ignore),
            match=match,
            singletons=singletons == "yes",
            zeros=zeros,
        )
        for ours, theirs in zip(documents(key), documents(response), strict=True)
    ]
    scores = sum((comparison.scores() for comparison in comparisons), Scores())
    measures = sum(map(measure, comparisons), Measures())
    return {
        "mentions": scores.mentions, "muc": scores.muc, "bcub": scores.bcubed,
        "ceafm": scores.ceaf_m, "ceafe": scores.ceaf_e, "lea": scores.lea, "blanc": scores.blanc,
        "blanc_coref": scores.blanc.coreference, "blanc_noncoref": scores.blanc.non_coreference,
        "mor": measures.mention_overlap, "zero": measures.zero,
    }  # fmt: skip


def differing_rows(table):
    runs = defaultdict(list)
    with table.open() as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            row = {"match": "exact", "singletons": "yes", "zero_match": "dependent"} | row
            files = table.parent / row["key"], table.parent / row["response"]
            runs[*files, row["match"], row["singletons"], row["zero_match"]].append(row)
    assert runs
    for run, rows in runs.items():
        ours = our_counts(*run)
        for row in rows:
            found = ours[row["metric"]]
            is_mean = isinstance(found, Blanc)
            counts = (found.recall, 1, found.precision, 1) if is_mean else astuple(found)
            expected = [float(row[column]) for column in (*COUNTS, "f1")]
            if [*counts, found.f1] != pytest.approx(expected, abs=1e-7):
                yield row | {"ours": counts}


def test_counts_equal_the_conll_scorers(data):
    assert list(differing_rows(data / "scorer-cases/expected.tsv")) == []


def test_counts_equal_the_corefud_scorers_but_for_the_listed_rows(data):
    differing = defaultdict(set)
    for row in differing_rows(data / "scorer-cases/expected-corefud.tsv"):
        assert row["match"] == "exact", row
        differing[row["case"], row["singletons"]].add(row["metric"])

    assert differing == DISAGREEMENTS
