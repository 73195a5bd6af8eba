import random

import pytest

from corefsieve.learning.fitting import logit
from corefsieve.learning.fitting.logit import Choice, fit_table
from corefsieve.schemes.factors import Catalogue


def votes(factor, for_it, against):
    yes, no = (Choice([{factor: 1}, {}], [right, not right], 1.0) for right in (True, False))
    return [yes] * for_it + [no] * against


def test_a_weight_is_the_log_odds_of_its_factor():
    assert fit_table(votes("near", 300, 100), stiffness=0)["near"] == pytest.approx(110, abs=1)


def test_signs_and_orders_hold_against_the_data(monkeypatch):
    known = Catalogue({"far": (-1, "")}, [["subject", "object"]])
    monkeypatch.setattr(logit, "catalogues", lambda: {"mine": known})
    choices = votes("far", 30, 10) + votes("subject", 20, 10) + votes("object", 40, 10)
    free, held = fit_table(choices), fit_table(choices, table="mine")
    assert free["far"] > 0 and free["object"] > free["subject"]
    assert held["far"] == 0 and 0 < held["object"] <= held["subject"]


def test_a_factor_that_earns_nothing_keeps_its_prior():
    choices = votes("telling", 90, 10) + votes("idle", 11, 9)
    random.Random(0).shuffle(choices)
    fitted = fit_table(choices, sparsity=3)
    assert fitted["idle"] == 0 and fitted["telling"] > 150
