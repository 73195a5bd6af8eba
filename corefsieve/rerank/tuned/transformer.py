"""The first layers of a BERT or RoBERTa encoder, quantised, with low-rank changes to the last."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from corefsieve.document.parsed import Document
from corefsieve.rerank.hub import loading
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes, Window
from corefsieve.rerank.tuned.evidence import could_head
from corefsieve.rerank.tuned.kernels import Kernels, Quantised, Tensor
from corefsieve.rerank.tuned.sources import MATRICES, graph, is_graph, pretrained

TUNED = 3  # the layers that training changes, unless it asks for more
FLOOR = 1e-4  # added to attention, since a square root is too steep at zero to learn through
Weights = Mapping[str, Tensor]


class Frozen(NamedTuple):
    """What the frozen layers make of a window. Training works it out once."""

    states: Array  # a row for each piece, in half precision
    referring: Indexes  # the tokens that could head a mention, counted from the window's start
    attention: Array  # by head, from each of those to each other: the square root, in 255ths


class Encoded(NamedTuple):
    vectors: Tensor  # a row for each token
    referring: Indexes  # counted from the document's start
    attention: Tensor  # a row for each pair of those, a column for each head: the square root


class Transformer:
    """Reads the encoder's own weights, so that only the changes to them need to be shipped."""

    def __init__(self, name: str) -> None:
        source = graph(name) if is_graph(name) else pretrained(name)
        self.shape, self.pieces = source.shape, source.pieces
        self.words, self.positions = source.tables()
        self.width, self.layers = self.words.shape[1], range(self.shape.layers)
        self.shown = self.layers[-self.shape.shown :]
        self.norms = {"words": source.norm("words")}
        self.matrices: dict[str, Quantised] = {}
        self.biases: dict[str, Array] = {}
        for key in (f"{layer}.{matrix}" for layer in self.layers for matrix in MATRICES):
            matrix, self.biases[key] = source.linear(key)
            self.matrices[key] = Quantised(matrix)
            if key.endswith(("gather", "narrow")):
                self.norms[key] = source.norm(key)

    def encode(self, document: Document, window: Window, weights: Weights) -> Encoded:
        frozen = self.frozen(document, window, weights, TUNED)
        return self.encoded(document, window, frozen, weights, TUNED, Kernels())

    def frozen(self, document: Document, window: Window, weights: Weights, tuned: int) -> Frozen:
        """Run all but the last `tuned` layers."""
        kernels, referring = Kernels(), referring_in(document, window)
        shares = phrase_shares(document, window, referring)
        states = self.words[window.ids] + self.positions[: len(window.ids)]
        states = kernels.norm(states, *self.norms["words"])
        shown = [np.zeros((0, len(referring), len(referring)), np.float32)]
        for layer in self.layers[:-tuned]:
            states, attention = self._layer(layer, states, weights, kernels)
            if layer in self.shown:
                shown.append(kernels.stacked(attention.take(window.edges[referring], 1), shares))
        rounded = np.rint(255 * np.sqrt(np.concatenate(shown).clip(0, 1))).astype(np.uint8)
        return Frozen(states.astype(np.float16), referring, rounded)

    def encoded(
        self,
        document: Document,
        window: Window,
        frozen: Frozen,
        weights: Weights,
        tuned: int,
        kernels: Kernels,
    ) -> Encoded:
        """Run the last `tuned` layers."""
        states = kernels.tensor(frozen.states.astype(np.float32))
        shares = kernels.tensor(phrase_shares(document, window, frozen.referring))
        firsts = kernels.tensor(window.edges[frozen.referring])
        shown = [kernels.tensor(frozen.attention / np.float32(255))]
        for layer in self.layers[-tuned:]:
            states, attention = self._layer(layer, states, weights, kernels)
            if layer in self.shown:
                shown.append((kernels.stacked(attention[:, firsts], shares) + FLOOR) ** 0.5)
        by_pair = kernels.join(shown).swapaxes(0, 1).swapaxes(1, 2)
        by_pair = by_pair.reshape(-1, by_pair.shape[2])
        return Encoded(of_tokens(states, window), window.start + frozen.referring, by_pair)

    def _layer(
        self, layer: int, states: Tensor, weights: Weights, kernels: Kernels
    ) -> tuple[Tensor, Tensor]:
        ones = kernels.tensor(np.ones((len(states), 1), np.float32))  # to add the bias with

        def linear(matrix: str, rows: Tensor) -> Tensor:
            key = f"{layer}.{matrix}"
            thin, wide = ones, kernels.tensor(self.biases[key][None])
            if f"{key}.down" in weights:
                thin = kernels.join([thin, rows @ weights[f"{key}.down"]], 1)
                wide = kernels.join([wide + weights[f"{key}.bias"], weights[f"{key}.up"]])
            return kernels.multiply(rows, self.matrices[key], thin, wide)

        def added(matrix: str, rows: Tensor) -> Tensor:
            change = kernels.dropout(linear(matrix, rows), 0.1)
            return kernels.norm(states + change, *self.norms[f"{layer}.{matrix}"])

        by_head = linear("attend", states).reshape(len(states), 3, self.shape.heads, -1)
        queries, keys, values = by_head.swapaxes(0, 1).swapaxes(1, 2)
        scale = keys.shape[-1] ** -0.5
        attention = kernels.softmax(kernels.stacked(queries * scale, keys.swapaxes(1, 2)))
        gathered = kernels.stacked(attention, values).swapaxes(0, 1)
        states = added("gather", gathered.reshape(len(states), -1))
        return added("narrow", kernels.gelu(linear("widen", states))), attention


def is_change(name: str) -> bool:
    """Tell an array that changes a layer, such as "7.widen.up", from one of the heads."""
    return name[0].isdigit()


def of_tokens(states: Tensor, window: Window) -> Tensor:
    """A token is the mean of its first and last piece."""
    return (states[window.edges[:-1]] + states[window.edges[1:] - 1]) / 2


def referring_in(document: Document, window: Window) -> Indexes:
    """Return the tokens that could head a mention, counted from the window's start."""
    return np.flatnonzero([could_head(t) for t in document.tokens[window.start : window.end]])


def phrase_shares(document: Document, window: Window, referring: Indexes) -> Array:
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
