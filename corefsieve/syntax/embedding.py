"""Embedding each distinct word of a batch once. Most words of a text are repeats."""

from collections.abc import Callable
from typing import Any

import numpy
from thinc.api import Model, chain, with_array


def embed_repeats_once(network: Model[Any, Any]) -> None:
    """Change the stock model's embedding stages, in place, to give the same vectors sooner."""
    for stage in list(network.walk()):
        names = [layer.name.partition("(")[0] for layer in stage.layers]
        if names == ["extract_features", "list2ragged", "with_array", "with_array", "ragged2list"]:
            lookup, mix = (layer.layers[0] for layer in stage.layers[2:4])
            once: Model[Any, Any] = Model("once", _forward, layers=[chain(lookup, mix)])
            stage.layers[2:4] = [with_array(once)]


def _forward(
    model: Model[Any, Any], features: Any, is_train: bool
) -> tuple[Any, Callable[..., Any]]:
    rows = numpy.ascontiguousarray(features)
    words = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, places = numpy.unique(words, return_index=True, return_inverse=True)
    vectors, backward = model.layers[0](rows[first], is_train)
    return vectors[places], backward
