"""The frozen ONNX encoder of a `neural` re-ranker that was saved in version 1 of the format."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefsieve.document.parsed import Document, Token
from corefsieve.rerank.hub import fetch, load_or_repair, loading, open_session, require_extra
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Pieces

GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WINDOW = 256  # pieces
_REFERRING = frozenset(("NOUN", "PROPN", "PRON", "VERB", "NUM"))
_POINTERS = frozenset(("this", "that", "these", "those", "is", "was", "are", "were"))
# As torch.onnx names them in BERT, RoBERTa and DistilBERT.
_ATTENTION = ("/attention/self/Softmax_output_0", "/attention/Softmax_output_0")


def could_refer(token: Token) -> bool:
    return token.pos in _REFERRING or token.lower in _POINTERS


class Window(NamedTuple):
    vectors: Array  # a row for each token
    referring: list[int]  # the tokens that could head a mention
    # From each of those to each other, by head of attention: the square root, in 255ths.
    attention: NDArray[np.uint8]


class Encoder:
    """A model on the hub or in a folder. It can be pickled, and loads on first use."""

    def __init__(self, name: str) -> None:
        require_extra()
        self.name = name

    def download(self) -> None:
        load_or_repair(_load, self.name, ("tokenizer.json", *GRAPHS))

    def windows(self, document: Document) -> Iterator[Window]:
        """Encode the document a window at a time, each once."""
        pieces, session = _load(self.name)
        wanted = [each.name for each in session.get_inputs()]
        for window in pieces.windows(document, _WINDOW):
            columns = {
                "input_ids": window.ids,
                "attention_mask": np.ones_like(window.ids),
                "token_type_ids": np.zeros_like(window.ids),
            }
            feed = {name: np.array([columns[name]], np.int64) for name in wanted}
            states, *others = (output[0] for output in session.run(None, feed))
            # What all the words of a window share is its topic, which tells none from another.
            states = states - states.mean(axis=0)
            shares, tokens = window.shares(), document.tokens[window.start : window.end]
            referring = [token.index for token in tokens if could_refer(token)]
            pieces_of = shares[np.array(referring, int) - window.start]
            firsts = pieces_of.argmax(axis=1)
            layers = [each[:, firsts] @ pieces_of.T for each in others if each.ndim == 3]
            attention = np.concatenate(layers or [np.zeros((0, len(firsts), len(firsts)))])
            yield Window(
                shares @ states / np.maximum(shares.sum(axis=1, keepdims=True), 1),
                referring,
                (255 * np.sqrt(attention.clip(0, 1))).astype(np.uint8),
            )


@lru_cache(maxsize=2)
def _load(name: str) -> tuple[Pieces, Any]:
    with loading("encoder", name):
        import onnx

        pieces = Pieces(fetch(name, "tokenizer.json").read_bytes())
        model = onnx.load(fetch(name, *GRAPHS))
        # Each layer's attention tells more of coreference than the vectors do.
        made = {output for node in model.graph.node for output in node.output}
        for output in sorted(each for each in made if each.endswith(_ATTENTION)):
            model.graph.output.add(name=output)
        return pieces, open_session(model.SerializeToString())
