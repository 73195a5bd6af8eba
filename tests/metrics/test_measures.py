from dataclasses import astuple, replace

import pytest

from corefsieve.document.annotated import SpanRelation
from corefsieve.metrics import compare, links
from corefsieve.metrics.links import JudgedLink
from corefsieve.metrics.measures import measure

KEY = "[1 Ada ] met [2 a man ] . [1 She ] liked [2 him ] and [1 her ] job"
RESPONSE = "[1 Ada ] met a [2 man ] . [1 She ] liked [1 him ] and her job"


def test_identity_scores_one(marked):
    measures = measure(compare(marked(KEY), marked(KEY)))

    values = measures.mention_overlap.f1, measures.hobbs.f1, measures.ace.value, measures.nec.value
    assert values == pytest.approx((1, 1, 1, 1))


def test_mention_overlap_counts_shared_words(marked):
    assert astuple(measure(compare(marked(KEY), marked(RESPONSE))).mention_overlap) == (4, 6, 4, 4)


def test_hobbs_accuracy_leaves_out_abstentions_and_the_success_rate_does_not(marked):
    hobbs = measure(compare(marked(KEY), marked(RESPONSE))).to_dict()["hobbs"]

    assert hobbs == {"pronouns": 3, "accuracy": 1 / 2, "success_rate": 1 / 3}


def test_nec_scores_only_named_entities(marked):
    nec = measure(compare(marked(KEY), marked(RESPONSE))).to_dict()["nec"]

    assert (nec["entities"], nec["f1"], nec["names"], nec["pronouns"]) == (1, 2 / 3, 1, 1 / 2)


def test_nec_needs_the_name_in_the_cluster(marked):
    response = marked("Ada met a man . [1 She ] liked him and [1 her ] job")

    nec = measure(compare(marked(KEY), response)).to_dict()["nec"]

    assert (nec["f1"], nec["not_found"]) == (0, 1)


def test_ace_value_weighs_kinds_and_can_be_negative(marked):
    key = marked("[1 Ada ] met [2 a man ]")

    assert measure(compare(key, marked("[1 Ada ] met a man"))).ace.value == pytest.approx(1 / 1.5)
    assert measure(compare(key, marked("Ada met a [1 man ]"))).ace.value == pytest.approx(-0.25)


def test_a_relation_may_name_any_mention_of_the_antecedent(marked):
    key = marked("[1 Ada ] [1 she ] [2 Eve ] [3 Bob ] [4 they ]")
    (ada, she), (eve,), (bob,), (they,) = key.clusters
    response = replace(key, relations=[SpanRelation("split-antecedent", they, (she, bob))])
    key.relations = [SpanRelation("split-antecedent", they, (ada, eve))]

    for singletons in (True, False):
        measures = measure(compare(key, response, singletons=singletons))
        assert astuple(measures.split_antecedent) == (1, 2, 1, 2)
        assert not measures.bridging


def test_anaphors_are_scored_by_type(marked):
    table = links.by_reference_type(compare(marked(KEY), marked(RESPONSE)))

    assert {name: astuple(counts) for name, counts in table.items()} == {
        "pronoun: he, she": (1, 2, 1, 2),
        "pronoun: possessive": (0, 1, 0, 0),
    }


def test_a_pronoun_before_its_name_is_cataphora(marked):
    key = marked("Before [1 she ] left , [1 Ada ] wrote")

    assert astuple(links.by_reference_type(compare(key, key))["cataphora"]) == (1, 1, 1, 1)


def test_recorded_links_are_judged(marked):
    response = marked(RESPONSE)
    ada, she, him = response.clusters[0]
    response.clusters[0][1:] = [
        replace(she, antecedent=ada, sieve="one", confidence=0.9),
        replace(him, antecedent=she, sieve="two", confidence=0.4),
    ]

    assert links.judged_links(compare(marked(KEY), response)) == [
        ("one", 0.9, True, True),
        ("two", 0.4, True, False),
    ]


def test_calibration_weighs_each_bin_by_its_links():
    forecasts = [(1.0, True), (0.9, False), (0.95, True), (0.25, False)]

    report = links.calibration([JudgedLink("s", sure, True, right) for sure, right in forecasts])

    assert report["expected_error"] == pytest.approx((3 * (0.95 - 2 / 3) + 0.25) / 4)
    assert (report["confident_links"], report["confident_precision"]) == (3, 2 / 3)
