import json
import os
import subprocess
import sys
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from corefsieve import Resolver
from corefsieve.syntax.models import SMALL
from corefsieve.syntax.tagged_names import with_names, without_names


def run(tmp_path, *arguments):
    offline = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "COREFSIEVE_OFFLINE": "1"}
    command = [sys.executable, "-X", "importtime", "-m", "corefsieve", *arguments]
    return subprocess.run(command, env=offline, capture_output=True, text=True)


def test_fast_needs_no_download_and_no_nltk(tmp_path):
    text = "The king met the duke. " + "It rained all day. " * 12 + "He came home wet."
    done = run(tmp_path, "resolve", "--text", text, "--fast", "--format", "json")

    assert json.loads(done.stdout)["clusters"]
    assert "nltk" not in done.stderr


def test_a_missing_model_offers_fast(tmp_path):
    assert "With --fast" in run(tmp_path, "resolve", "--text", "Hello.").stderr


def test_it_finds_names_and_keeps_plain_tags():
    document = Resolver(fast=True).parse("Angela Merkel flew to Paris on Monday.")

    assert [(e.start, e.end, e.label) for e in document.entities] == [
        (0, 2, "PERSON"),
        (4, 5, "GPE"),
    ]
    assert [token.tag for token in document.tokens[:3]] == ["NNP", "NNP", "VBD"]


def test_it_is_small():
    assert sum(path.stat().st_size for path in SMALL.rglob("*")) < 8_000_000


@given(st.sets(st.integers(0, 9), min_size=2), st.sampled_from(["ORG", "WORK_OF_ART"]))
def test_names_survive_being_tags(edges, label):
    edges = sorted(edges)
    names = [(start, end, label) for start, end in pairwise(edges)]

    assert without_names(with_names(["NNP"] * 9, names)) == (["NNP"] * 9, names)
