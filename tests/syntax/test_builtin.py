import json
import os
import random
import re
import subprocess
import sys
from itertools import product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefsieve import Resolver
from corefsieve.syntax.assembly import assemble
from corefsieve.syntax.builtin.arcs import _eisner, best_tree
from corefsieve.syntax.builtin.network import WEIGHTS, Network
from corefsieve.syntax.builtin.stretches import LONGEST, stretches
from corefsieve.syntax.builtin.words import cut
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.pipeline import load_pipeline
from corefsieve.syntax.raw_text import text_pieces

STORY = (
    'Mr. and Mrs. Lee of Acme and Sons, Inc. met Ann "Nan" Cole, the co-founder, in New York. '
    '"Did he or she sign it?" asked her sister, who had not seen the lease (the "Deed") itself. '
    "They said that it was Tom's, and that each of them blamed himself or the other one for this."
)


def run(tmp_path, *arguments):
    offline = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "COREFSIEVE_OFFLINE": "1"}
    command = [sys.executable, "-X", "importtime", "-m", "corefsieve", *arguments]
    return subprocess.run(command, env=offline, capture_output=True, text=True)


def is_tree_without_crossings(heads):
    def ancestors(word):
        found = [word]
        while heads[found[-1]] not in found:
            found.append(heads[found[-1]])
        return found

    roots = [word for word, head in enumerate(heads) if word == head]
    return len(roots) == 1 and all(
        ancestors(word)[-1] == roots[0]
        and all(head in ancestors(at) for at in range(min(word, head), max(word, head)))
        for word, head in enumerate(heads)
    )


def test_the_first_run_needs_no_download_and_no_slow_import(tmp_path):
    text = "The king met the duke. " + "It rained all day. " * 12 + "He came home wet."
    done = run(tmp_path, "resolve", "--text", text, "--tentative", "--format", "json")

    assert json.loads(done.stdout)["clusters"]
    assert not re.search(r"\| +(nltk|spacy)\n", done.stderr)
    assert list(tmp_path.iterdir()) == []


def test_it_finds_sentences_tags_trees_and_names():
    document = Resolver().parse("Angela Merkel flew to Paris on Monday. Did she like it?")

    names = [(each.start, each.end, each.label) for each in document.entities]
    assert names == [(0, 2, "PERSON"), (4, 5, "GPE")]
    assert [token.tag for token in document.tokens[:3]] == ["NNP", "NNP", "VBD"]
    assert [each.root.child("nsubj").text for each in document.sentences] == ["Merkel", "she"]


def test_it_is_small():
    assert WEIGHTS.stat().st_size < 15_000_000


def test_a_stretch_gets_the_same_numbers_in_any_batch():
    network, words = Network(), STORY.split()
    alone = network.read(words[:9], [True] * 9, [9])

    for sizes in ([9, len(words) - 9], [9, *[1] * (len(words) - 9)]):
        assert numpy.array_equal(network.read(words, [True] * len(words), sizes)[:9], alone)


@pytest.mark.parametrize("size", range(1, 6))
def test_eisner_finds_the_best_of_all_trees(size):
    trees = list(filter(is_tree_without_crossings, product(range(size), repeat=size)))
    for scores in numpy.random.default_rng(size).normal(size=(20, size, size)):
        best = max(trees, key=lambda heads: scores[range(size), heads].sum())

        assert tuple(_eisner(scores)) == tuple(best_tree(numpy.eye(size)[[*best]])) == best


@given(st.integers(1, 30), st.integers(0, 999))
def test_any_scores_give_a_tree(size, seed):
    assert is_tree_without_crossings(best_tree(numpy.random.default_rng(seed).random((size, size))))


@given(
    st.lists(st.sampled_from(["word"] * 40 + [".", ",", "Next"]), min_size=1), st.integers(1, 60)
)
def test_stretches_cover_a_piece_and_are_bounded(words, times):
    piece = Piece(words * times, spaces=[True] * len(words) * times)

    found = list(stretches(piece))

    assert [at for each in found for at in range(*each)] == list(range(len(piece.words)))
    assert all(0 < end - start <= LONGEST for start, end in found)


@pytest.mark.parametrize("scheme", ["ontonotes", "gum"])
def test_the_rules_survive_any_parse(scheme):
    """Another parser, or this one on odd text, may put any word anywhere."""
    resolver, pipeline, chance = (
        Resolver(scheme, events=True),
        load_pipeline(None),
        random.Random(0),
    )
    for _ in range(60):
        [piece] = text_pieces(STORY, pipeline.split)
        pipeline.analyse([piece])
        size = len(piece.words)
        scores = numpy.eye(size)[piece.heads]
        for at in chance.sample(range(size), 12):
            scores[at, min(max(at + chance.randint(-4, 4), 0), size - 1)] = 2
            piece.tags[at] = chance.choice(piece.tags)
            piece.relations[at] = chance.choice([r for r in piece.relations if r != "ROOT"])
        piece.heads = best_tree(scores)

        result = resolver.resolve(assemble(STORY, [piece]))

        assert all(STORY[m.start : m.end] == m.text for c in result.clusters for m in c.mentions)
        assert result.rewrite(threshold=0)


@pytest.mark.parametrize(
    "words",
    [
        '( " Do n\'t " )', "can not", "Ann 's", "Mr.", "( e.g. ,", "U.S.", "$ 5.50 .", "5 km ,",
        "well - known", "and/or", "ann@example.org .", "10 - 18", "wait ...", "I 'd 've", "50 % )",
    ],
)  # fmt: skip
def test_words_are_cut_as_in_a_treebank(words):
    assert cut(words.replace(" ", "")) == words.split()


@given(st.text("aB1.,'-/()$%:s", min_size=1, max_size=12))
def test_cutting_loses_nothing(run):
    assert "".join(cut(run)) == run
    assert all(cut(run))


def test_fast_runs_a_shorter_chain_to_the_same_plain_answer():
    quick = Resolver(fast=True)

    assert set(quick.sieve_names) < set(Resolver().sieve_names)
    assert quick.resolve("Ada Byron lost her keys.").rewrite() == "Ada Byron lost Ada Byron's keys."
