"""Reviews of the rules' whole answer, and the two neural models."""

import json
import pickle
import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import corefsieve
import corefsieve.formats
from corefsieve.rerank import Opinion, load_reranker
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.tuned import graph, heads
from corefsieve.rerank.tuned import model as tuned
from corefsieve.rerank.tuned.transformer import load_transformer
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


class Silent:
    """Finds no antecedent for anything."""

    def review(self, discourse, reported):
        return [Opinion((m.start, m.end), m, {}) for m in discourse.noun_phrases]


def clusters(text, reranker, **rerank):
    scheme = changed(load_scheme("ontonotes"), {"rerank": rerank})
    result = corefsieve.resolve(text, scheme=scheme, reranker=reranker)
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def test_a_review_replaces_unsure_links_and_keeps_sure_ones():
    assert clusters("Tom met Sam. He left.", Nearest(), undo_under=1) == [["Sam", "He"]]
    assert clusters("Tom met Sam. He left.", Nearest(), undo_under=0) == [["Tom", "He"]]


def test_a_review_breaks_no_hard_constraint():
    assert clusters("Tom blamed him.", Nearest(), undo_under=1) == []


class Pointing:
    """Is sure that the last phrase with one head word means the first with another."""

    def __init__(self, anaphor, antecedent):
        self.words = antecedent, anaphor

    def review(self, discourse, reported):
        first, last = ([m for m in discourse.mentions if m.head.text == w] for w in self.words)
        yield Opinion((first[0].start, first[0].end), first[0], {})
        yield Opinion((last[-1].start, last[-1].end), last[-1], {0: 0.99})


@pytest.mark.parametrize(
    ("text", "anaphor", "antecedent", "is_linked"),
    [
        ("We saw a dam that had burst its bank.", "its", "dam", True),
        ("Ann, who shared the link with her followers, left.", "her", "Ann", True),
        ("We saw a picture of it.", "it", "picture", False),
        ("Ann won the race twice, making her the champion.", "her", "Ann", True),
        ("The belts are made by weaving them.", "them", "belts", True),
        ("Ann left without thanking her.", "her", "Ann", False),
        ("Ann was praised for helping her.", "her", "Ann", False),
        ("For people who want more, I would urge them to call.", "them", "people", True),
        ("The people spoke for them.", "them", "people", False),
        ("Lucy hailed a taxi. The driver was rude.", "driver", "taxi", False),
        ("The king left. His mother was tired.", "mother", "king", False),
        ("Mr. Brandt had no money. The company made pumps.", "company", "Brandt", False),
        ("The army came. The soldiers were tired.", "soldiers", "army", True),
    ],
)
def test_a_review_is_held_only_to_what_is_certain(text, anaphor, antecedent, is_linked):
    assert bool(clusters(text, Pointing(anaphor, antecedent), undo_under=1)) is is_linked


def test_a_review_keeps_what_grammar_settles():
    assert clusters("Sonia told Lydia to rest herself.", Silent(), undo_under=1) == [
        ["Lydia", "herself"]
    ]


def test_a_review_keeps_a_narrator_whole():
    text = "I left. " + "Rain fell. " * 5 + "I came back."

    assert clusters(text, Silent(), undo_under=1) == [["I", "I"]]


def test_a_review_does_not_join_two_labelled_speakers():
    text = "ANN: I left.\nTOM: I stayed.\nANN: I know."

    def review(discourse, reported):
        for number, each in enumerate(discourse.of_kind["pronoun"]):
            yield Opinion((each.start, each.end), each, {number - 1: 0.99} if number else {})

    found = clusters(text, SimpleNamespace(review=review), undo_under=1)

    assert sorted(cluster.count("I") for cluster in found) == [1, 2]


@pytest.mark.parametrize(
    ("text", "word"), [("Ann sent Redis. Thanks, got it.", 7), ("Tom read His Dark Materials.", 2)]
)
def test_a_review_adds_no_false_pronoun(text, word):
    assert clusters(text, Nearest((word, word + 1))) == clusters(text, Nearest())


def test_a_scheme_says_whether_a_review_may_add_a_mention():
    assert clusters("Tom ran home quickly.", Nearest((3, 4)))[0][-1] == "quickly"
    assert clusters("Tom ran home quickly.", Nearest((3, 4)), add=False) == []


def test_a_reviewer_may_set_the_default_threshold():
    reviewer = Nearest()
    reviewer.threshold = 1.0
    result = corefsieve.resolve("Sam waved. He left.", reranker=reviewer)

    assert result.rewrite() == "Sam waved. He left."
    assert result.rewrite(threshold=0.5) == "Sam waved. Sam left."


def test_explain_shows_what_was_overruled():
    explanation = corefsieve.explain("Tom met Sam. He left.", reranker=Nearest())

    assert "the re-ranker then undid" in " ".join(explanation.why_not("He", "Tom"))


def test_explain_blames_no_constraint_for_a_models_choice():
    text = "The company bought a rival, making it the largest bank."

    def review(discourse, reported):
        by_head = {mention.head.text: mention for mention in discourse.noun_phrases}
        company, rival, it = map(by_head.get, ("company", "rival", "it"))
        for each, chances in ((company, {}), (rival, {0: 0.01}), (it, {0: 0.7, 1: 0.2})):
            yield Opinion((each.start, each.end), each, chances)

    explanation = corefsieve.explain(text, reranker=SimpleNamespace(review=review))
    told = " ".join(explanation.why_not("it", "a rival"))

    assert 'preferred "The company", by 70.0% to 20.0%' in told
    assert "rules it out" not in told


@pytest.mark.parametrize("width", [1, 5, 6, 40])
def test_the_best_candidates_are_those_of_a_full_sort(width):
    scores = np.random.default_rng(width).integers(0, 6, (30, width)).astype(np.float32)

    assert (heads._highest(scores, 5) == np.argsort(-scores, kind="stable")[:, :5]).all()


def test_an_edge_moves_only_for_a_clear_lead():
    options = np.array([[4, 5, 6]] * 3)
    chances = np.array([[0.4, 0.5, 0.1], [0.2, 0.7, 0.1], [0.1, 0.4, 0.5]])

    chosen = tuned._likeliest(heads.Choices(options, np.log(chances)), np.array([4, 4, 9]))

    assert chosen.tolist() == [4, 5, 6]


def test_a_review_keeps_a_far_link_between_names():
    rain = "It rained and then it snowed. " * 40
    far, near = (f"We saw Lisbon. {between}Lisbon is hilly." for between in (rain, ""))

    assert ["Lisbon", "Lisbon"] in clusters(far, Silent(), undo_under=1)
    assert clusters(near, Silent(), undo_under=1) == []


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Tom Harlow left. Tom Harlow came back.", "Tom Harlow"),
        ("We met a pilot, Tom Harlow. Tom Harlow came back.", "a pilot, Tom Harlow"),
    ],
)
def test_a_review_keeps_a_persons_name_together(text, first):
    assert clusters(text, Silent(), undo_under=1) == [[first, "Tom Harlow"]]


def test_a_name_is_not_kept_together_against_a_constraint():
    text = "Martin came in. We told him that Martin had won."

    assert clusters(text, Pointing("him", "Martin"), undo_under=1) == [["Martin", "him"]]


def test_a_review_may_find_a_far_name_another_bearer():
    rain = "It rained and then it snowed. " * 40
    text = f"The mayor spoke. Tom Harlow left. {rain} Harlow came back."

    assert clusters(text, Pointing("Harlow", "mayor"), undo_under=1) == [["The mayor", "Harlow"]]


def test_a_name_that_a_review_links_to_a_nearer_mention_stays_with_its_first_use():
    text = "We saw Lisbon. The city slept. Lisbon is hilly."

    assert clusters(text, Pointing("Lisbon", "city"), undo_under=1) == [
        ["Lisbon", "The city", "Lisbon"]
    ]


def test_a_review_reports_an_apposition_whole():
    rain = "It rained and then it snowed. " * 40
    text = f"Our chief, Ann Lee, left. She slept. {rain} Ann Lee came back."

    assert clusters(text, Pointing("She", "chief"), undo_under=1) == [
        ["Our chief, Ann Lee", "She", "Ann Lee"]
    ]


def test_under_a_scheme_that_it_does_not_know_a_review_revises_only_pronouns():
    text, reviewer = "We saw Lisbon. Lisbon is hilly, and it is old.", Silent()
    reviewer.knows = lambda scheme: False

    assert clusters(text, reviewer, undo_under=1) == [["Lisbon", "Lisbon"]]


@pytest.fixture(scope="module", params=["neural", "neural-large"])
def model(request):
    pytest.importorskip("onnxruntime")
    return pickle.loads(pickle.dumps(corefsieve.Resolver(reranker=request.param)))


def test_it_resolves_a_story(model):
    result = model.resolve(STORY)
    names = {cluster.name: cluster for cluster in result.clusters}

    assert "Okoye" in [mention.text for mention in names["Marta Okoye"].mentions]
    assert "Marta Okoye bought the boat" in result.rewrite()


@pytest.mark.parametrize("text", ["", "?", "Thanks", "\ud800 " + "a" * 3000, "word " * 900])
def test_odd_texts_keep_their_offsets(model, text):
    mentions = [m for cluster in model.resolve(text).clusters for m in cluster.mentions]

    assert all(text[mention.start : mention.end] == mention.text for mention in mentions)


def opinions(model, text):
    resolution, discourse = corefsieve.Resolver()._run(text)
    found = model._reranker.review(discourse, {m for c in resolution.clusters for m in c})
    return [(opinion.span, opinion.antecedents) for opinion in found]


@pytest.mark.parametrize("seed", range(4))
def test_no_trade_has_a_gender(model, seed):
    one, other = random.Random(seed).sample(["midwife", "plumber", "pilot", "florist", "typist"], 2)
    text = f"It was noon. The {one} phoned the {other} because {{}} had lost {{}} keys."
    male, female = (
        opinions(model, text.format("he", "his")),
        opinions(model, text.format("she", "her")),
    )

    assert male == female
    assert any(chances for _, chances in male)


def test_no_trade_has_a_gender_some_sentences_later(model):
    text = "The nurse met the mechanic. It was cold. The rain had stopped. Night fell. {} left."

    assert opinions(model, text.format("He")) == opinions(model, text.format("She"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The king met the queen. She smiled.", "the queen"),
        ("Mrs. Hale met Mr. Cole. He smiled.", "Mr. Cole"),
        ("Peter met Susan. She smiled.", "Susan"),
        ("Susan met Peter. He smiled.", "Peter"),
    ],
)
def test_a_stated_gender_counts(model, text, name):
    assert [cluster.mentions[0].text for cluster in model.resolve(text).clusters] == [name]


def test_the_shipped_models_know_the_schemes_that_they_learnt(model):
    known = [model._reranker.knows(load_scheme(name)) for name in ("gum", "litbank", "craft")]

    assert known == [True, True, False]


def test_what_ships_is_small():
    sizes = {f"{p.parent.name}/{p.name}": p.stat().st_size for p in SHIPPED.glob("neural*/*")}

    assert sizes.pop("neural/encoder.onnx") < 24e6
    assert max(sizes.values()) < 9e6


def test_neural_needs_no_network_and_no_cache(monkeypatch, tmp_path):
    pytest.importorskip("onnxruntime")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went online"))
    graph.load_graph.cache_clear()
    load_reranker("neural").download()

    assert clusters("Ada lost her keys.", "neural") == [["Ada", "her"]]


def test_a_missing_or_damaged_graph_is_named(tmp_path):
    pytest.importorskip("onnxruntime")
    shutil.copy(SHIPPED / "neural/reranker.npz", tmp_path)
    with pytest.raises(corefsieve.ModelError, match=r"encoder\.onnx is missing"):
        load_reranker(tmp_path)
    (tmp_path / "encoder.onnx").write_bytes(b"cut short")
    with pytest.raises(corefsieve.ModelError, match="cannot load the encoder"):
        clusters("Ada lost her keys.", tmp_path)


def test_a_graph_and_its_numbers_read_back_give_one_answer():
    pytest.importorskip("onnxruntime")
    whole, document = load_reranker("neural").loaded(), corefsieve.Resolver().parse(STORY)
    window = next(whole.pieces.windows(document, 128))
    one = whole.encode(document, window, {})
    other = load_transformer(load_reranker("neural").encoder).encode(document, window, {})
    attention = one.attention[np.arange(len(other.attention))]

    assert np.corrcoef(one.vectors.ravel(), other.vectors.ravel())[0, 1] > 0.98
    assert np.corrcoef(attention.ravel(), other.attention.ravel())[0, 1] > 0.98


def objects_win():
    words = [["Laura", "thanked", "Emma", "."], ["She", "smiled", "."]]
    record = {"sentences": words, "clusters": [[[2, 2], [4, 4]]]}
    lines = [json.dumps(record | {"doc_key": str(number)}) for number in range(8)]
    return list(corefsieve.formats.parse(lines, "e2e"))


@pytest.mark.parametrize("encoder", [None, "sentence-transformers/all-MiniLM-L6-v2"])
@pytest.mark.slow
def test_training_goes_on_after_a_stop_to_the_same_model(tmp_path, monkeypatch, encoder):
    pytest.importorskip("torch")
    from corefsieve.learning.training.tuned import descent

    monkeypatch.setattr(descent, "_STEP_PIECES", 1)
    monkeypatch.setattr(descent, "_SAVE_SECONDS", 0)
    learn, calls, gold = descent.Descent._learn, [], objects_win()

    def stopping(self, lesson):
        calls.append(lesson)
        if len(calls) == 40:
            raise KeyboardInterrupt
        return learn(self, lesson)

    monkeypatch.setattr(descent.Descent, "_learn", stopping)
    corefsieve.train(gold, tmp_path / "a", "neural", encoder=encoder)
    with pytest.raises(KeyboardInterrupt):
        corefsieve.train(gold, tmp_path / "b", "neural", encoder=encoder)
    corefsieve.train(gold, tmp_path / "b", "neural", encoder=encoder)
    moved = (tmp_path / "a").rename(tmp_path / "moved")

    assert len(calls) == 32 + 32 + 1
    assert (moved / "reranker.npz").read_bytes() == (tmp_path / "b/reranker.npz").read_bytes()
    assert (moved / "encoder.onnx").exists() == (encoder is None)
    assert clusters("Laura thanked Emma. She smiled.", moved) == [["Emma", "She"]]


@pytest.mark.slow
def test_training_keeps_the_changes_to_the_layers_that_it_leaves_alone(tmp_path):
    pytest.importorskip("torch")
    corefsieve.train(objects_win(), tmp_path, "neural-large")
    before, after = (load_reranker(source).weights for source in ("neural-large", tmp_path))
    changed = {name for name in before if not np.array_equal(before[name], after[name])}

    assert {name[0] for name in before if name[0].isdigit()} == set("012345678")
    assert {name[0] for name in changed if name[0].isdigit()} == set("678")


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_model_opens(version):
    pytest.importorskip("onnxruntime")
    model = load_reranker(Path(__file__).parents[1] / f"samples/reranker-version-{version}")

    assert clusters("Laura thanked Emma. She smiled.", model) == [["Emma", "She"]]


def test_explain_gives_the_models_probabilities():
    explanation = corefsieve.explain("Tom met Sam. He left.", reranker=Nearest())
    *_, review = (d for m in explanation.to_dict("He")["mentions"] for d in m["decisions"])

    assert sum(each["probability"] for each in review["candidates"]) == pytest.approx(1, abs=0.01)
    assert "%  the model's probability" in explanation.to_text("He")
