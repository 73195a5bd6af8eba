"""Contextual vectors and attention for the tokens of a document, from a frozen ONNX encoder."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError, missing_extra
from corefsieve.rerank.network import Array

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WINDOW_WORDS = 200
_MOST_PIECES = 512
_REFERRING = frozenset(("NOUN", "PROPN", "PRON", "VERB", "NUM"))
_POINTERS = frozenset(("this", "that", "these", "those", "is", "was", "are", "were"))
# As torch.onnx names them in BERT, RoBERTa and DistilBERT.
_ATTENTION = re.compile(rb"/[\w./]{1,80}/attention/(?:self/)?Softmax_output_0")


class Window(NamedTuple):
    vectors: Array  # a row for each token
    referring: list[int]  # the tokens that could head a mention
    # From each of those to each other, by head of attention: the square root, in 255ths.
    attention: NDArray[np.uint8]


class Encoder:
    """A model on the hub or in a folder. It can be pickled, and loads on first use."""

    def __init__(self, name: str = DEFAULT) -> None:
        if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise missing_extra("a neural re-ranker", "neural")
        self.name = name

    def windows(self, document: Document) -> Iterator[Window]:
        """Encode the document a window at a time, each once."""
        tokenizer, session = _load(self.name)
        wanted = [each.name for each in session.get_inputs()]
        for start, end in _windows(document):
            tokens = document.tokens[start:end]
            words = [token.text[:40] for token in tokens]
            pieces = tokenizer.encode(words, is_pretokenized=True)
            columns = {
                "input_ids": pieces.ids,
                "attention_mask": pieces.attention_mask,
                "token_type_ids": pieces.type_ids,
            }
            feed = {name: np.array([columns[name]], np.int64) for name in wanted}
            states, *others = (output[0] for output in session.run(None, feed))
            # What all the words of a window share is its topic, which tells none from another.
            states = states - states.mean(axis=0)
            owners = np.array([-1 if word is None else word for word in pieces.word_ids])
            shares = (owners == np.arange(len(words))[:, None]).astype(np.float32)
            referring = [t.index for t in tokens if t.pos in _REFERRING or t.lower in _POINTERS]
            pieces_of = shares[np.array(referring, int) - start]
            firsts = pieces_of.argmax(axis=1)
            layers = [each[:, firsts] @ pieces_of.T for each in others if each.ndim == 3]
            attention = np.concatenate(layers or [np.zeros((0, len(firsts), len(firsts)))])
            yield Window(
                shares @ states / np.maximum(shares.sum(axis=1, keepdims=True), 1),
                referring,
                (255 * np.sqrt(attention.clip(0, 1))).astype(np.uint8),
            )


def _windows(document: Document) -> Iterator[tuple[int, int]]:
    """Group whole sentences; one that is too long is cut."""
    start = 0
    for sentence in document.sentences:
        if sentence.end - start > _WINDOW_WORDS and sentence.start > start:
            yield start, sentence.start
            start = sentence.start
        while sentence.end - start > 2 * _WINDOW_WORDS:
            yield start, start + _WINDOW_WORDS
            start += _WINDOW_WORDS
    if start < len(document.tokens):
        yield start, len(document.tokens)


@lru_cache(maxsize=2)
def _load(name: str) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more would make the last digits depend on the machine
    try:
        tokenizer = Tokenizer.from_file(_fetch(name, ("tokenizer.json",)))
        graph = _with_attention(Path(_fetch(name, _GRAPHS)).read_bytes())
        session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # neither library has a class for its errors
        cause = str(error).strip().splitlines()[0]
        raise ModelError(f"cannot load the encoder '{name}': {cause}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    return tokenizer, session


def _with_attention(model: bytes) -> bytes:
    """Make each layer's attention an output too. It tells more of coreference than the vectors.

    Protocol Buffers merge a message with one that follows it, so outputs can be appended:
    field 7 of a model is its graph, 12 of a graph an output, and 1 of an output its name.
    """
    names = sorted(set(_ATTENTION.findall(model)))
    return model + b"".join(_field(7, _field(12, _field(1, name))) for name in names)


def _field(number: int, content: bytes) -> bytes:
    # The pattern keeps a name short enough for a length of one byte.
    return bytes((number << 3 | 2, len(content))) + content


def _fetch(name: str, choices: tuple[str, ...]) -> str:
    """Return the first of these files that the model has."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    for choice in choices:
        if (Path(name) / choice).is_file():
            return str(Path(name) / choice)
        if not Path(name).is_dir():
            try:
                return str(hf_hub_download(name, choice))
            except EntryNotFoundError:
                continue
    raise ModelError(f"found no {choices[-1]} in that folder, in the cache or on the hub")
