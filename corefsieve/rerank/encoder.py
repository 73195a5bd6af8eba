"""Contextual vectors for the tokens of a document, from a frozen ONNX encoder."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError, missing_extra
from corefsieve.rerank.network import Array

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_WINDOW_WORDS = 150
_MOST_PIECES = 512


class Encoder:
    """A model on the hub or in a folder. It can be pickled, and loads on first use."""

    def __init__(self, name: str = DEFAULT) -> None:
        if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise missing_extra("a neural re-ranker", "neural")
        self.name = name

    def windows(self, document: Document) -> Iterator[Array]:
        """Yield a vector for each token, a window at a time. Each window is encoded once."""
        tokenizer, session = _load(self.name)
        wanted = [each.name for each in session.get_inputs()]
        for start, end in _windows(document):
            words = [token.text[:40] for token in document.tokens[start:end]]
            pieces = tokenizer.encode(words, is_pretokenized=True)
            columns = {
                "input_ids": pieces.ids,
                "attention_mask": pieces.attention_mask,
                "token_type_ids": pieces.type_ids,
            }
            feed = {name: np.array([columns[name]], np.int64) for name in wanted}
            states = session.run(None, feed)[0][0]
            # What all the words of a window share is its topic, which tells none from another.
            states = states - states.mean(axis=0)
            owners = np.array([-1 if word is None else word for word in pieces.word_ids])
            shares = (owners == np.arange(len(words))[:, None]).astype(np.float32)
            yield shares @ states / np.maximum(shares.sum(axis=1, keepdims=True), 1)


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
        session = onnxruntime.InferenceSession(
            _fetch(name, _GRAPHS), options, ["CPUExecutionProvider"]
        )
    except Exception as error:  # neither library has a class for its errors
        cause = str(error).strip().splitlines()[0]
        raise ModelError(f"cannot load the encoder '{name}': {cause}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_PIECES)
    return tokenizer, session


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
