"""The student's encoder in PyTorch, with every layer open to tuning."""

from functools import partial

import numpy as np
import torch
from torch.nn import functional

from corefsieve.learning.training.tuned.descent import HALF
from corefsieve.rerank.tuned.sources import MATRICES
from corefsieve.rerank.tuned.transformer import (
    FLOOR,
    Encoded,
    Transformer,
    of_tokens,
)
from tools.neural.lessons import SHAPE, Page

_SHAPES = 16  # the library compiles a routine for each length, so lengths are rounded up to this


class Encoder:
    """`arrays` are the numbers to tune. The matrices are used through their copies in `halves`."""

    def __init__(self, transformer: Transformer) -> None:
        self.transformer, arrays = transformer, {}
        for key, matrix in transformer.matrices.items():
            arrays |= {f"{key}.weight": matrix.matrix.T, f"{key}.bias": transformer.biases[key]}
        for key, (gain, shift) in transformer.norms.items():
            arrays |= {f"{key}.gain": gain, f"{key}.shift": shift}
        self.arrays = {
            n: torch.tensor(np.array(a, np.float32, order="C")) for n, a in arrays.items()
        }
        self.halves = {
            n: a.to(HALF, copy=True) for n, a in self.arrays.items() if n.endswith(".weight")
        }
        self.peaks: dict[str, torch.Tensor] | None = None  # if set, gathers each input's largest

    def _product(self, key: str, rows: torch.Tensor) -> torch.Tensor:
        if self.peaks is not None:
            self.peaks[key] = (
                rows.float().abs().amax(0).maximum(self.peaks.get(key, torch.zeros(())))
            )
        bias = self.arrays[f"{key}.bias"].to(HALF)
        return functional.linear(rows.to(HALF), self.halves[f"{key}.weight"], bias)

    def _norm(self, key: str, rows: torch.Tensor) -> torch.Tensor:
        gain, shift = self.arrays[f"{key}.gain"], self.arrays[f"{key}.shift"]
        return functional.layer_norm(rows, gain.shape, gain, shift)

    def __call__(self, page: Page) -> Encoded:
        (window, referring, shares), model = page, self.transformer
        count, spare = len(window.ids), -len(window.ids) % _SHAPES
        states = torch.from_numpy(model.words[window.ids] + model.positions[:count])
        states = self._norm("words", functional.pad(states, (0, 0, 0, spare)))
        mask = functional.pad(torch.zeros(1, 1, count, dtype=HALF), (0, spare), value=-1e4)
        extra = -len(referring) % _SHAPES
        firsts = torch.from_numpy(np.pad(window.edges[referring], (0, extra)))
        shares = torch.from_numpy(np.pad(shares.toarray(), ((0, spare), (0, extra)))).to(HALF)
        shown = []
        for layer in model.layers:
            attend, gather, widen, narrow = (
                partial(self._product, f"{layer}.{m}") for m in MATRICES
            )
            by_head = attend(states).view(count + spare, 3, model.shape.heads, -1)
            queries, keys, values = by_head.permute(1, 2, 0, 3).contiguous()
            scores = torch.baddbmm(mask, queries, keys.mT, alpha=keys.shape[-1] ** -0.5)
            attention = scores.softmax(-1)
            if layer in model.layers[-SHAPE.shown :]:
                shown.append(attention.index_select(1, firsts) @ shares)
            gathered = (attention @ values).transpose(0, 1).flatten(1)
            states = self._norm(f"{layer}.gather", states + gather(gathered))
            states = self._norm(f"{layer}.narrow", states + narrow(functional.gelu(widen(states))))
        by_pair = torch.cat(shown)[:, : len(referring), : len(referring)].permute(1, 2, 0)
        looks = (by_pair.contiguous().flatten(0, 1).float() + FLOOR).sqrt()
        return Encoded(of_tokens(states, window), window.start + referring, looks)
