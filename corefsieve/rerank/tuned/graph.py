"""An encoder that is one 8-bit ONNX graph, which holds its own word pieces."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from corefsieve.document.parsed import Document
from corefsieve.rerank.hub import loading, open_session
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes, Window
from corefsieve.rerank.tuned.sources import described
from corefsieve.rerank.tuned.transformer import (
    FLOOR,
    Encoded,
    Weights,
    of_tokens,
    phrase_shares,
    referring_in,
)


class _Attention:
    """The table of `Encoded.attention`. The heads read few of its rows, so only those are made."""

    def __init__(self, layers: list[Array], firsts: Indexes, shares: Array) -> None:
        self._layers = [each.reshape(len(each), -1) for each in layers]
        self._rows = firsts * len(shares)
        words, self._pieces = np.nonzero(shares.T)
        self._edges = np.searchsorted(words, np.arange(len(firsts) + 1))

    def __getitem__(self, pairs: Indexes) -> Array:
        distinct, places = np.unique(pairs.ravel(), return_inverse=True)
        own, other = np.divmod(distinct, len(self._rows))
        sizes = self._edges[other + 1] - self._edges[other]
        starts = np.cumsum(sizes) - sizes
        pieces = self._pieces[np.arange(sizes.sum()) + (self._edges[other] - starts).repeat(sizes)]
        cells = self._rows[own].repeat(sizes) + pieces
        found = np.concatenate([layer.take(cells, 1) for layer in self._layers])
        rows: Array = np.sqrt(np.add.reduceat(found, starts, 1).T + np.float32(FLOOR))
        return rows[places.reshape(pairs.shape)]


class Graph:
    def __init__(self, path: str) -> None:
        self._session = open_session(Path(path).read_bytes())
        self.shape, self.pieces = described(self._session.get_modelmeta().custom_metadata_map)
        self.width = self._session.get_outputs()[0].shape[1]

    def encode(self, document: Document, window: Window, weights: Weights) -> Encoded:
        referring = referring_in(document, window)
        states, *layers = self._session.run(None, {"ids": window.ids})
        shares = phrase_shares(document, window, referring)
        attention = _Attention(layers, window.edges[referring], shares)
        return Encoded(of_tokens(states, window), window.start + referring, attention)


@lru_cache(maxsize=1)
def load_graph(path: str) -> Graph:
    with loading("encoder", path):
        return Graph(path)
