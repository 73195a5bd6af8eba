"""The first layers of a BERT or RoBERTa encoder, quantised, with low-rank changes to the last."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from corefsieve.document.parsed import Document, Token
from corefsieve.rerank.hub import fetch, loading
from corefsieve.rerank.large.kernels import Kernels, Quantised, Tensor
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes, Pieces, Window

DEFAULT = "FacebookAI/roberta-base"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
WINDOW = 512  # pieces
TUNED = 3  # layers, and as many frozen ones before them also show their attention
MATRICES = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "gather": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
_MOST_LAYERS = 9  # the later ones are busy with predicting words
_FIRST_POSITION = {"bert": 0, "roberta": 2}
_REFERRING = frozenset(("NOUN", "PROPN", "PRON", "VERB", "NUM", "CCONJ"))
_POINTERS = frozenset(("this", "that", "these", "those"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "poss", "appos"))
Weights = Mapping[str, Tensor]


class Frozen(NamedTuple):
    """What the frozen layers make of a window. Training works it out once."""

    states: Array  # a row for each piece, in half precision
    referring: Indexes  # the tokens that could head a mention, counted from the window's start
    attention: Array  # by head, from each of those to each other: the square root, in 255ths


class Encoded(NamedTuple):
    vectors: Tensor  # a row for each token
    referring: Indexes  # counted from the document's start
    attention: Tensor  # from each of those, to each other, by head: the square root


class Transformer:
    """Reads the encoder's own weights, so that only the changes to them need to be shipped."""

    def __init__(self, name: str) -> None:
        from safetensors import safe_open

        config = json.loads(fetch(name, FILES[0]).read_bytes())
        if (family := config.get("model_type")) not in _FIRST_POSITION:
            raise ValueError(f"it is of the type '{family}', not 'bert' or 'roberta'")
        self.pieces = Pieces(name)
        self.width, self._heads = config["hidden_size"], config["num_attention_heads"]
        layers = range(min(config["num_hidden_layers"], _MOST_LAYERS))
        self._frozen, self.tuned = layers[:-TUNED], layers[-TUNED:]
        self.attention_heads = self._heads * len(layers[-2 * TUNED :])
        path = fetch(name, FILES[2])

        def read(key: str) -> Array:
            # Opened each time, or all the pages that were read would stay in memory.
            with safe_open(path, "np") as stored:
                prefix = "" if key in stored.keys() else f"{family}."  # noqa: SIM118
                return np.asarray(stored.get_tensor(prefix + key), np.float32)

        def norm(key: str) -> tuple[Array, Array]:
            return read(f"{key}.LayerNorm.weight"), read(f"{key}.LayerNorm.bias")

        self._words = read("embeddings.word_embeddings.weight").astype(np.float16)
        self._positions = read("embeddings.position_embeddings.weight")[_FIRST_POSITION[family] :]
        self._positions += read("embeddings.token_type_embeddings.weight")[0]
        self._norms = {"words": norm("embeddings")}
        self.matrices: dict[str, Quantised] = {}
        self._biases: dict[str, Array] = {}
        for layer in layers:
            inside = f"encoder.layer.{layer}"
            self._norms[f"{layer}.gather"] = norm(f"{inside}.attention.output")
            self._norms[f"{layer}.narrow"] = norm(f"{inside}.output")
            for matrix, parts in MATRICES.items():
                weight, bias = (
                    np.concatenate([read(f"{inside}.{part}.{what}") for part in parts])
                    for what in ("weight", "bias")
                )
                self.matrices[f"{layer}.{matrix}"] = Quantised(weight.T)
                self._biases[f"{layer}.{matrix}"] = bias

    def frozen(self, document: Document, window: Window) -> Frozen:
        kernels, tokens = Kernels(), document.tokens[window.start : window.end]
        referring = np.flatnonzero([could_head(token) for token in tokens])
        shares = _phrase_shares(document, window, referring)
        states = self._words[window.ids] + self._positions[: len(window.ids)]
        states = kernels.norm(states, *self._norms["words"])
        shown = [np.zeros((0, len(referring), len(referring)), np.float32)]
        for layer in self._frozen:
            states, attention = self._layer(layer, states, {}, kernels)
            if layer in self._frozen[-TUNED:]:
                shown.append(kernels.stacked(attention.take(window.edges[referring], 1), shares))
        rounded = np.rint(255 * np.sqrt(np.concatenate(shown).clip(0, 1))).astype(np.uint8)
        return Frozen(states.astype(np.float16), referring, rounded)

    def encoded(
        self, document: Document, window: Window, frozen: Frozen, weights: Weights, kernels: Kernels
    ) -> Encoded:
        """Run the tuned layers. A token is the mean of its first and last piece."""
        states = kernels.tensor(frozen.states.astype(np.float32))
        shares = kernels.tensor(_phrase_shares(document, window, frozen.referring))
        firsts = kernels.tensor(window.edges[frozen.referring])
        shown = [kernels.tensor(frozen.attention / np.float32(255))]
        for layer in self.tuned:
            states, attention = self._layer(layer, states, weights, kernels)
            shown.append((kernels.stacked(attention[:, firsts], shares) + 1e-4) ** 0.5)
        first, last = (kernels.pick(states, at) for at in (window.edges[:-1], window.edges[1:] - 1))
        by_pair = kernels.join(shown).swapaxes(0, 1).swapaxes(1, 2)
        return Encoded((first + last) / 2, window.start + frozen.referring, by_pair)

    def _layer(
        self, layer: int, states: Tensor, weights: Weights, kernels: Kernels
    ) -> tuple[Tensor, Tensor]:
        ones = kernels.tensor(np.ones((len(states), 1), np.float32))  # to add the bias with

        def linear(matrix: str, rows: Tensor) -> Tensor:
            key = f"{layer}.{matrix}"
            thin, wide = ones, kernels.tensor(self._biases[key][None])
            if weights:
                thin = kernels.join([thin, rows @ weights[f"{key}.down"]], 1)
                wide = kernels.join([wide + weights[f"{key}.bias"], weights[f"{key}.up"]])
            return kernels.multiply(rows, self.matrices[key], thin, wide)

        def added(matrix: str, rows: Tensor) -> Tensor:
            change = kernels.dropout(linear(matrix, rows), 0.1)
            return kernels.norm(states + change, *self._norms[f"{layer}.{matrix}"])

        by_head = linear("attend", states).reshape(len(states), 3, self._heads, -1)
        queries, keys, values = by_head.swapaxes(0, 1).swapaxes(1, 2)
        scale = keys.shape[-1] ** -0.5
        attention = kernels.softmax(kernels.stacked(queries * scale, keys.swapaxes(1, 2)))
        gathered = kernels.stacked(attention, values).swapaxes(0, 1)
        states = added("gather", gathered.reshape(len(states), -1))
        return added("narrow", kernels.gelu(linear("widen", states))), attention


def could_head(token: Token) -> bool:
    """Tell a word that may stand for a mention. A conjunction stands for its coordination."""
    return token.pos in _REFERRING or token.relation in _ARGUMENTS or token.lower in _POINTERS


def _phrase_shares(document: Document, window: Window, referring: Indexes) -> Array:
    """Give each word a column of its pieces. A surname takes those of the given name too."""
    shares = window.shares()
    for token in document.tokens[window.start : window.end]:
        if (
            token.relation == "compound"
            and token.head
            and token.index < token.head.index < window.end
        ):
            shares[token.head.index - window.start] += shares[token.index - window.start]
    return np.ascontiguousarray(shares[referring].T)


@lru_cache(maxsize=1)
def load_transformer(name: str) -> Transformer:
    with loading("encoder", name):
        return Transformer(name)
