"""The numbers of an encoder: from a pretrained model, or from one of our 8-bit graphs."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corefsieve.rerank.hub import fetch
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Pieces
from corefsieve.rerank.tuned.genders import with_blends

GRAPH = "encoder.onnx"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "gather": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_NORMS = {"gather": "attention.output", "narrow": "output"}
_MOST_LAYERS = 9  # the later ones are busy with predicting words
_FIRST_POSITION = {"bert": 0, "roberta": 2}
Pair = tuple[Array, Array]


class Shape(NamedTuple):
    layers: int
    heads: int
    shown: int  # how many of the last layers show their attention
    window: int  # pieces


class Source(NamedTuple):
    """Each part is read when it is asked for. A part of a layer is named like "3.widen"."""

    shape: Shape
    pieces: Pieces
    tables: Callable[[], Pair]  # the vectors of pieces and of positions
    linear: Callable[[str], Pair]  # a matrix and its bias
    norm: Callable[[str], Pair]  # a gain and a shift


def is_graph(encoder: str) -> bool:
    return Path(encoder).name == GRAPH


def pretrained(name: str) -> Source:
    """Read a BERT or RoBERTa model from the hub or a folder."""
    from safetensors import safe_open

    config = json.loads(fetch(name, FILES[0]).read_bytes())
    if (family := config.get("model_type")) not in _FIRST_POSITION:
        raise ValueError(f"it is of the type '{family}', not 'bert' or 'roberta'")
    pieces, path = Pieces(fetch(name, FILES[1]).read_bytes()), fetch(name, FILES[2])

    def read(key: str) -> Array:
        # Opened each time, or all the pages that were read would stay in memory.
        with safe_open(path, "np") as stored:
            prefix = "" if key in stored.keys() else f"{family}."  # noqa: SIM118
            return np.asarray(stored.get_tensor(prefix + key), np.float32)

    def tables() -> Pair:
        words: Any = read("embeddings.word_embeddings.weight").astype(np.float16)
        positions = read("embeddings.position_embeddings.weight")[_FIRST_POSITION[family] :]
        positions += read("embeddings.token_type_embeddings.weight")[0]
        return with_blends(words, pieces), positions

    def linear(key: str) -> Pair:
        layer, _, matrix = key.partition(".")
        weight, bias = (
            np.concatenate([read(f"encoder.layer.{layer}.{p}.{what}") for p in MATRICES[matrix]])
            for what in ("weight", "bias")
        )
        return weight.T, bias

    def norm(key: str) -> Pair:
        layer, _, matrix = key.partition(".")
        inside = f"encoder.layer.{layer}.{_NORMS[matrix]}" if matrix else "embeddings"
        return read(f"{inside}.LayerNorm.weight"), read(f"{inside}.LayerNorm.bias")

    layers = min(config["num_hidden_layers"], _MOST_LAYERS)
    return Source(
        Shape(layers, config["num_attention_heads"], 6, 512), pieces, tables, linear, norm
    )


def graph(path: str) -> Source:
    """Read the numbers back out of a graph, so that its last layers can be changed."""
    import onnx

    model = onnx.load_model_from_string(Path(path).read_bytes())
    onnx.checker.check_model(model)  # which also refuses numbers that are kept in other files
    stored = {each.name: each for each in model.graph.initializer}

    def read(key: str) -> Array:
        return np.array(onnx.numpy_helper.to_array(stored[key]), np.float32)

    def tables() -> Pair:
        words = read("words.levels") * read("words.scales")
        return words.astype(np.float16), read("positions")

    def linear(key: str) -> Pair:
        matrix = read(f"{key}.levels") * read(f"{key}.scales") * read(f"{key}.evening")[:, None]
        return matrix, read(f"{key}.bias")

    def norm(key: str) -> Pair:
        return read(f"{key}.gain"), read(f"{key}.shift")

    notes = {each.key: each.value for each in model.metadata_props}
    return Source(*described(notes), tables, linear, norm)


def described(notes: dict[str, str]) -> tuple[Shape, Pieces]:
    """Return what a graph's metadata holds."""
    return Shape(**json.loads(notes["shape"])), Pieces(notes["tokenizer"])
