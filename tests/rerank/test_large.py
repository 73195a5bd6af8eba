"""Reviews of the rules' whole answer, and `neural-large`."""

import json
import pickle
from pathlib import Path

import pytest

import corefsieve
import corefsieve.formats
from corefsieve.rerank import Opinion, load_reranker
from corefsieve.rerank.loading import SHIPPED
from corefsieve.schemes import changed, load_scheme

STORY = (Path(__file__).parents[2] / "examples/story.txt").read_text("utf-8")


class Nearest:
    """Is sure that each noun phrase means the one before it, and that there is one more."""

    def __init__(self, extra=None):
        self.extra = extra

    def review(self, discourse, reported):
        opinions = [((m.start, m.end), m) for m in discourse.noun_phrases]
        opinions += [(self.extra, None)] * bool(self.extra)
        for number, (span, mention) in enumerate(opinions):
            yield Opinion(span, mention, {number - 1: 0.99} if number else {})


def clusters(text, reranker, **rerank):
    scheme = changed(load_scheme("ontonotes"), {"rerank": rerank})
    result = corefsieve.resolve(text, scheme=scheme, reranker=reranker)
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def test_a_review_replaces_unsure_links_and_keeps_sure_ones():
    assert clusters("Tom met Sam. He left.", Nearest(), undo_under=1) == [["Sam", "He"]]
    assert clusters("Tom met Sam. He left.", Nearest(), undo_under=0) == [["Tom", "He"]]


def test_a_review_breaks_no_hard_constraint():
    assert clusters("Tom blamed him.", Nearest(), undo_under=1) == []


def test_a_scheme_says_whether_a_review_may_add_a_mention():
    assert clusters("Tom ran home quickly.", Nearest((3, 4)))[0][-1] == "quickly"
    assert clusters("Tom ran home quickly.", Nearest((3, 4)), add=False) == []


def test_explain_shows_what_was_overruled():
    explanation = corefsieve.explain("Tom met Sam. He left.", reranker=Nearest())

    assert "the re-ranker then undid" in " ".join(explanation.why_not("He", "Tom"))


@pytest.fixture(scope="module")
def large():
    pytest.importorskip("onnxruntime")
    return pickle.loads(pickle.dumps(corefsieve.Resolver(reranker="neural-large")))


def test_it_resolves_a_story(large):
    names = {cluster.name: cluster for cluster in large.resolve(STORY).clusters}

    assert "Okoye" in [mention.text for mention in names["Marta Okoye"].mentions]
    assert "Marta Okoye bought the boat" in large.resolve(STORY).rewrite()


@pytest.mark.parametrize("text", ["", "?", "Thanks", "\ud800 " + "a" * 3000, "word " * 900])
def test_odd_texts_keep_their_offsets(large, text):
    mentions = [m for cluster in large.resolve(text).clusters for m in cluster.mentions]

    assert all(text[mention.start : mention.end] == mention.text for mention in mentions)


def test_what_ships_is_small():
    assert (SHIPPED / "neural-large/reranker.npz").stat().st_size < 20e6


SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.slow
def test_training_goes_on_after_a_stop_to_the_same_model(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from corefsieve.learning.training.large import descent

    words = [["Laura", "thanked", "Emma", "."], ["She", "smiled", "."]]
    record = {"sentences": words, "clusters": [[[2, 2], [4, 4]]]}
    lines = [json.dumps(record | {"doc_key": str(number)}) for number in range(8)]
    gold = list(corefsieve.formats.parse(lines, "e2e"))
    monkeypatch.setattr(descent, "_STEP_PIECES", 1)
    monkeypatch.setattr(descent, "_SAVE_SECONDS", 0)
    learn, calls = descent.Descent._learn, []

    def stopping(self, lesson):
        calls.append(lesson)
        if len(calls) == 40:
            raise KeyboardInterrupt
        return learn(self, lesson)

    monkeypatch.setattr(descent.Descent, "_learn", stopping)
    corefsieve.train(gold, tmp_path / "a", "neural-large", encoder=SMALL_ENCODER)
    with pytest.raises(KeyboardInterrupt):
        corefsieve.train(gold, tmp_path / "b", "neural-large", encoder=SMALL_ENCODER)
    corefsieve.train(gold, tmp_path / "b", "neural-large", encoder=SMALL_ENCODER)

    assert len(calls) == 32 + 32 + 1
    assert len({(tmp_path / name / "reranker.npz").read_bytes() for name in "ab"}) == 1
    assert clusters("Laura thanked Emma. She smiled.", tmp_path / "a") == [["Emma", "She"]]


def test_a_version_2_model_opens():
    pytest.importorskip("onnxruntime")
    model = load_reranker(Path(__file__).parents[1] / "samples/reranker-version-2")

    assert clusters("Laura thanked Emma. She smiled.", model) == [["Emma", "She"]]
