import json
import shutil
import tomllib
from pathlib import Path

import pytest

import corefsieve
from corefsieve import formats
from corefsieve.rerank.loading import SHIPPED
from corefsieve.schemes import changed, load_scheme

FLEET = list(formats.read(Path(__file__).parents[2] / "examples/fleet"))


def test_order_does_not_matter_and_changes_carry_evidence():
    steps = []
    adapted = corefsieve.adapt(FLEET, ["ontonotes"], progress=lambda *step: steps.append(step))

    assert adapted == corefsieve.adapt(FLEET[::-1], ["ontonotes"])
    assert adapted.gain_interval[0] <= adapted.after - adapted.before <= adapted.gain_interval[1]
    assert "have one mention\nsingletons = true # was false" in adapted.text
    assert "Only vessels are marked." in adapted.lessons[:2]
    assert list(adapted.gains) == sorted(adapted.gains, reverse=True)
    assert steps[-1][0] == steps[-1][1]


def test_the_preset_is_kept_when_nothing_is_better():
    own = [corefsieve.resolve(document.text, scheme="gum").to_annotated() for document in FLEET]
    adapted = corefsieve.adapt(own, ["gum", "ontonotes"])

    assert tomllib.loads(adapted.text) == {"version": 1, "extends": "gum"}
    assert adapted.before == 1


def test_one_document_is_too_few():
    with pytest.raises(corefsieve.InputError, match="at least 2 documents"):
        corefsieve.adapt(FLEET[:1])


def tales(sentences):
    """Each is a text, followed by the phrases of its one entity."""
    lines = [
        json.dumps({"id": n, "text": text, "clusters": [[
            [text.index(phrase), text.index(phrase) + len(phrase)] for phrase in phrases
        ]]})
        for n, (text, *phrases) in enumerate(sentences)
    ]  # fmt: skip
    return list(formats.parse(lines, "json:"))


def test_nouns_that_take_he_are_learnt_and_a_persons_name_is_not():
    ends = ("laughed", "wept", "sang", "slept")
    kettles = [(f"The kettle woke up. He {end}.", "The kettle", "He") for end in ends]
    boys = [(f"Hans came. The boy {end}.", "Hans", "The boy") for end in ends]
    adapted = corefsieve.adapt(tales(kettles + boys), ["ontonotes"])

    assert '"kettle" takes "he" or "she".' in adapted.lessons
    assert "hans" not in adapted.text


def test_a_phrase_can_be_said_never_to_refer():
    scheme = changed(load_scheme("ontonotes"), {"lexicon": {"non_referring": ["the Bridge"]}})
    text = "The bridge and the mill fell. The bridge was old."

    assert corefsieve.resolve(text).clusters
    assert not corefsieve.resolve(text, scheme=scheme).clusters


@pytest.mark.parametrize(
    ("setting", "text", "pronoun"),
    [
        ("bound_pronouns", "Every boy brought his lunch. Tom ate her cake.", "his"),
        ("split_antecedents", "Ann met Tom. They left. They were tired.", "They"),
    ],
)
def test_a_guide_may_leave_some_pronouns_unmarked(setting, text, pronoun):
    def marked(value):
        scheme = changed(load_scheme("ontonotes"), {"links": {setting: value}})
        result = corefsieve.resolve(text, scheme=scheme, tentative=True)
        return [m.text for cluster in result.clusters for m in cluster.mentions] + [
            pronoun for each in result.resolution.relations if each.kind == "split-antecedent"
        ]

    assert pronoun in marked(True)
    assert pronoun not in marked(False)


def test_it_is_learnt_that_bound_pronouns_are_unmarked():
    texts = [f"Every boy lost his {word}. Ann came, and she sang." for word in ("hat", "pen") * 5]
    adapted = corefsieve.adapt(tales((text, "Ann", "she") for text in texts), ["ontonotes"])

    assert "bound_pronouns = false # was true" in adapted.text


def test_a_scheme_and_its_model_move_together(tmp_path):
    shutil.copytree(SHIPPED / "entity", tmp_path / "a" / "house-model")
    (tmp_path / "a" / "house.toml").write_text('[rerank]\nmodel = "house-model"')
    (tmp_path / "a").rename(tmp_path / "b")
    (tmp_path / "port.toml").write_text('extends = "b/house.toml"')

    assert corefsieve.Resolver(tmp_path / "port.toml")._reranker.kind == "entity"
    shutil.rmtree(tmp_path / "b" / "house-model")
    with pytest.raises(corefsieve.SettingError, match="move the two together"):
        corefsieve.Resolver(tmp_path / "port.toml")


def test_a_model_needs_somewhere_to_go(cli):
    assert "needs --output" in cli("adapt", "examples/fleet", "--reranker", "neural").err


@pytest.mark.slow
def test_tuning_goes_on_after_a_stop(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from corefsieve.learning.adaptation import procedure
    from corefsieve.learning.training.tuned import descent

    def stopping(done, total):
        if done > 80:
            raise KeyboardInterrupt

    pairs = [(a, b) for a in ("Laura", "Anna", "Mary", "Susan") for b in ("Emma", "Julia")]
    gold = tales((f"{a} thanked {b}. She smiled.", b, "She") for a, b in pairs)
    settings = {"reranker": "neural-large", "model_folder": tmp_path / "house-model"}
    monkeypatch.setattr(descent, "_STEP_PIECES", 1)
    monkeypatch.setattr(procedure._Fitter, "_fit", lambda self, draft, examples: draft)
    with pytest.raises(KeyboardInterrupt):
        corefsieve.adapt(gold, ["ontonotes"], progress=stopping, **settings)
    steps = []
    monkeypatch.delattr(procedure._Fitter, "_fit")
    adapted = corefsieve.adapt(
        gold, ["ontonotes"], progress=lambda n, _: steps.append(n), **settings
    )
    (tmp_path / "house.toml").write_text(adapted.text)
    result = corefsieve.resolve(gold[0].text, scheme=tmp_path / "house.toml")

    assert adapted.has_model and adapted.with_model > adapted.after
    assert not [step for step in steps if 25 < step < 70]
    assert [path.name for path in (tmp_path / "house-model").iterdir()] == ["reranker.npz"]
    assert [[m.text for m in each.mentions] for each in result.clusters] == [["Emma", "She"]]


@pytest.mark.slow
def test_a_model_undoes_no_link_of_a_scheme_that_is_new_to_it(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from corefsieve.learning.adaptation import procedure
    from corefsieve.learning.training.tuned import descent

    pairs = [(a, b) for a in ("Laura", "Anna", "Mary", "Susan") for b in ("Emma", "Julia")]
    gold = tales((f"{a} thanked {b}. She smiled.", b, "She") for a, b in pairs)
    monkeypatch.setattr(descent, "_STEP_PIECES", 1)
    monkeypatch.setattr(procedure._Fitter, "_fit", lambda self, draft, examples: draft)
    adapted = corefsieve.adapt(gold, ["craft"], reranker="neural", model_folder=tmp_path / "m")

    assert adapted.with_model == adapted.after and not adapted.has_model
