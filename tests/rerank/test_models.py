import json
import pickle
import random
import shutil
import zipfile
from pathlib import Path

import pytest

import corefsieve
from corefsieve.rerank import encoder, hub, load_reranker, pretrained

STORY = (Path(__file__).parents[2] / "examples/story.txt").read_text("utf-8")
SAMPLE = Path(__file__).parents[1] / "samples/reranker-version-1"
MASKED = "masked-lm:distilbert/distilbert-base-uncased"
OLD_NEURAL, ENCODER = f"{SAMPLE}-neural", "Xenova/all-MiniLM-L6-v2"
NEEDS = {OLD_NEURAL: "onnxruntime", MASKED: "transformers", "question": "transformers"}
NAMES = ["Ann", "Eve", "Liz", "Mary", "Ruth", "Jane"]


def ready(name):
    pytest.importorskip(NEEDS.get(name, "numpy"))
    return corefsieve.Resolver(reranker=name)


@pytest.mark.parametrize(
    "name",
    ["mention-pair", "mention-pair:closest-first", "mention-ranking", "entity", *NEEDS],
    ids=lambda name: Path(name).name,
)
def test_each_reranker_scores_and_keeps_plain_links(name):
    resolver = pickle.loads(pickle.dumps(ready(name)))
    trace = resolver.resolve(f"{STORY}\n\nAnn met Eve. She left.", trace=True).resolution.trace
    result = resolver.resolve("Ada lost her keys. She found them later.")

    assert any(c.hook_score is not None for decision in trace for c in decision.ranked)
    assert [len(cluster.mentions) for cluster in result.clusters] == [3, 2]
    assert resolver.resolve("").clusters == resolver.resolve("?").clusters == []


def test_a_language_model_brings_world_knowledge():
    text = "The passenger waved at the pilot as he landed the plane."

    assert "as the pilot landed" in ready(MASKED).resolve(text).rewrite(threshold=0)
    assert "as the passenger landed" in corefsieve.resolve(text).rewrite(threshold=0)


def test_an_encoder_loads_from_a_folder(tmp_path):
    expected = ready(OLD_NEURAL).resolve(STORY).to_dict()
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hub.fetch(ENCODER, name), tmp_path)

    assert corefsieve.resolve(STORY, reranker=f"{OLD_NEURAL}:{tmp_path}").to_dict() == expected
    (tmp_path / "model_quantized.onnx").write_text("not a model")
    encoder._load.cache_clear()
    with pytest.raises(corefsieve.ModelError, match="cannot load the encoder"):
        corefsieve.resolve(STORY, reranker=f"{OLD_NEURAL}:{tmp_path}")


@pytest.mark.parametrize(
    ("name", "module", "extra"),
    [("neural", hub, "neural"), ("masked-lm", pretrained, "transformers")],
)
def test_a_missing_extra_says_what_to_install(monkeypatch, name, module, extra):
    monkeypatch.setattr(module, "find_spec", lambda _: None)

    with pytest.raises(corefsieve.ModelError, match=rf'pip install "\.\[{extra}\]"'):
        load_reranker(name)


@pytest.mark.parametrize("name", ["neural-large", "masked-lm"])
def test_offline_nothing_is_fetched(monkeypatch, name):
    pytest.importorskip(NEEDS.get(name, "transformers"))
    monkeypatch.setenv("COREFSIEVE_OFFLINE", "1")
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went online"))

    with pytest.raises(corefsieve.ModelError, match="COREFSIEVE_OFFLINE forbids"):
        corefsieve.resolve("Ann met Eve. She left.", reranker=f"{name}:nobody/not-cached")


def test_offline_a_cached_model_loads(monkeypatch):
    ready("question")
    load_reranker("question").download()
    pretrained._load.cache_clear()
    monkeypatch.setenv("COREFSIEVE_OFFLINE", "1")
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it went online"))

    assert corefsieve.resolve("Ann met Eve. She left.", reranker="question").clusters


def test_windows_count_word_pieces_and_lose_no_word():
    pytest.importorskip("onnxruntime")
    document = corefsieve.Resolver().parse("Ann saw " + "xqzvkjwpfh7q, " * 90 + "and she left. Hi.")
    windows = list(load_reranker("neural").loaded().pieces.windows(document, 256))

    assert len(document.tokens) < 200 < max(len(window.ids) for window in windows) <= 256
    assert [i for w in windows for i in range(w.start, w.end)] == [*range(len(document.tokens))]
    assert all(window.shares().any(axis=1).all() for window in windows)


def objects_win(path):
    """Documents in which, against the rules, a pronoun always stands for the object."""
    lines = [
        {
            "doc_key": f"{one}-{other}",
            "sentences": [[one, "thanked", other, "."], ["She", "smiled", "."]],
            "clusters": [[[2, 2], [4, 4]]],
        }
        for one in NAMES
        for other in NAMES
        if one != other
    ]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines * 20))
    return path


def winner(reranker):
    result = corefsieve.resolve("Laura thanked Emma. She smiled.", reranker=reranker)
    return result.clusters[0].name


@pytest.mark.parametrize("kind", ["mention-pair", "mention-ranking", "entity"])
@pytest.mark.slow
def test_training_learns_the_data_and_is_seeded(cli, tmp_path, kind):
    pytest.importorskip("sklearn")
    gold = objects_win(tmp_path / "gold.jsonlines")
    folders = [tmp_path / "first", tmp_path / "second"][: 1 + (kind == "entity")]
    for folder in folders:
        assert cli("train", gold, "--kind", kind, "--output", folder).status == 0

    assert (winner(None), winner(folders[0])) == ("Laura", "Emma")
    assert len({(folder / "reranker.npz").read_bytes() for folder in folders}) == 1


def test_too_little_data_is_refused(cli, tmp_path):
    pytest.importorskip("sklearn")
    gold = objects_win(tmp_path / "gold.jsonlines")
    gold.write_text(gold.read_text().splitlines()[0])
    run = cli("train", gold, "--output", tmp_path / "model")

    assert run.status == 2
    assert "at least 20" in run.err
    assert not (tmp_path / "model").exists()


def test_a_version_1_model_opens():
    assert winner(SAMPLE) == "Emma"


def test_any_damage_is_named_or_harmless(tmp_path):
    whole, chance = (SAMPLE / "reranker.npz").read_bytes(), random.Random(0)
    refused = 0
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[chance.choice([1, -1]) * chance.randrange(400)] ^= 1 << chance.randrange(8)
        (tmp_path / "reranker.npz").write_bytes(damaged)
        try:
            assert winner(tmp_path) == "Emma"
        except corefsieve.ModelError as error:
            refused += "reranker.npz: damaged" in str(error)

    assert refused > 30


def test_a_damaged_or_newer_model_is_named(tmp_path):
    with pytest.raises(corefsieve.ModelError, match=r"holds no reranker\.npz"):
        load_reranker(tmp_path)
    (tmp_path / "reranker.npz").write_bytes((SAMPLE / "reranker.npz").read_bytes()[:500])
    with pytest.raises(corefsieve.ModelError, match="damaged"):
        load_reranker(tmp_path)
    with zipfile.ZipFile(tmp_path / "reranker.npz", "w") as archive:
        archive.writestr("model.json", '{"version": 4, "kind": "entity"}')
    with pytest.raises(corefsieve.ModelError, match="version 4"):
        load_reranker(tmp_path)
    with pytest.raises(corefsieve.SettingError, match="did you mean 'neural'"):
        load_reranker("nueral")
