"""The stock model's convolutions, without what only training needs."""

from collections.abc import Callable
from typing import Any

import numpy
from numpy.lib.stride_tricks import sliding_window_view
from thinc.api import Model

_STAGE = "residual(expand_window>>maxout>>layernorm>>dropout)"
_BLOCK = 256  # words whose products stay in the processor's cache


def encode_in_blocks(network: Model[Any, Any]) -> None:
    """Change the stock model's encoder, in place, to give the same vectors sooner."""
    for encoder in list(network.walk()):
        for place, stage in enumerate(encoder.layers):
            if stage.name == _STAGE:
                encoder.layers[place] = Model("blocks", _forward, attrs=_weights(stage))


def _weights(stage: Model[Any, Any]) -> dict[str, Any]:
    layers = {layer.name: layer for layer in stage.walk()}
    maxout, norm = layers["maxout"], layers["layernorm"]
    pieces, biases = (numpy.asarray(maxout.get_param(name)) for name in ("W", "b"))
    return {
        "pieces": numpy.ascontiguousarray(pieces.transpose(1, 2, 0)),
        "biases": numpy.ascontiguousarray(biases.T[:, None]),
        "gain": norm.get_param("G"),
        "shift": norm.get_param("b"),
    }


def _forward(
    model: Model[Any, Any], vectors: Any, is_train: bool
) -> tuple[Any, Callable[..., Any]]:
    weights, width = model.attrs, vectors.shape[1]
    padded = numpy.zeros((len(vectors) + 2, width), vectors.dtype)
    padded[1:-1] = vectors
    windows = sliding_window_view(padded.ravel(), 3 * width)[::width]
    encoded = vectors + weights["shift"]
    for start in range(0, len(vectors), _BLOCK):
        products = numpy.ascontiguousarray(windows[start : start + _BLOCK]) @ weights["pieces"]
        products += weights["biases"]
        best = products.max(axis=0)
        best -= best.mean(axis=1, keepdims=True)
        best *= (numpy.einsum("ij,ij->i", best, best)[:, None] / width + 1e-8) ** -0.5
        best *= weights["gain"]
        encoded[start : start + _BLOCK] += best
    return encoded, _untrainable


def _untrainable(gradient: Any) -> Any:
    raise NotImplementedError("this encoder only predicts")
