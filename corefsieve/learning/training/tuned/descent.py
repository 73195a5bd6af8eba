"""Tuning the encoder and the heads by seeded gradient descent, which can stop and go on."""

import io
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import torch
from torch.nn import functional

from corefsieve.document.parsed import Document
from corefsieve.files import write_bytes
from corefsieve.learning.training.tuned.targets import Targets
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Window
from corefsieve.rerank.tuned import heads
from corefsieve.rerank.tuned.evidence import could_head
from corefsieve.rerank.tuned.kernels import Kernels, Quantised, Tensor
from corefsieve.rerank.tuned.sources import MATRICES
from corefsieve.rerank.tuned.transformer import (
    Frozen,
    Transformer,
    is_change,
    load_transformer,
)

_RANK = 32
_ENCODER_RATE, _HEAD_RATE, _NAME_RATE = 8e-4, 1e-3, 3e-3
_STEP_PIECES = 700  # a step gathers lessons until it has read this many
_WITHOUT_LINKS = 0.4  # the share of readings in which the rules' answers are hidden
_SAVE_SECONDS = 30
_STATE_VERSION = 1
# Half-width products are twice as fast where the processor has them, and slow elsewhere.
_HAS_HALVES = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
HALF = torch.bfloat16 if _HAS_HALVES else torch.float32


class FrozenCache:
    """The output of the frozen layers, kept on disk because every epoch needs it again.

    One file a window, named by a hash of those layers and the window's pieces and parse.
    """

    def __init__(self, encoder: str, weights: dict[str, Array], tuned: int, folder: Path) -> None:
        self._encoder, self.tuned, self._folder = encoder, tuned, folder
        layers = tuple(f"{layer}." for layer in load_transformer(encoder).layers[:-tuned])
        self.changes = {name: array for name, array in weights.items() if name.startswith(layers)}
        numbers = b"".join(array.tobytes() for array in self.changes.values())
        self._digest = f"{encoder} {tuned} {sha256(numbers).hexdigest()}"

    def __call__(self, document: Document, window: Window) -> Frozen:
        tokens = document.tokens[window.start : window.end]
        parse = [(could_head(t), t.relation == "compound" and t.head) for t in tokens]
        key = f"{self._digest}{parse}".encode() + window.ids.tobytes() + window.edges.tobytes()
        path = self._folder / f"{sha256(key).hexdigest()[:32]}.npz"
        try:
            with np.load(path) as stored:
                return Frozen(**stored)
        except (OSError, ValueError, EOFError, BadZipFile):
            transformer = load_transformer(self._encoder)
            frozen = transformer.frozen(document, window, self.changes, self.tuned)
        np.savez(stream := io.BytesIO(), **frozen._asdict())
        write_bytes(path, stream.getvalue())
        return frozen


@dataclass(slots=True, eq=False)
class Lesson:
    """Some windows of a document, with each key that it has. They are encoded once for all."""

    document: Document
    windows: Sequence[Window]
    keys: Sequence[Targets]


class TorchKernels(Kernels):
    def __init__(self) -> None:
        self._matrices: dict[Quantised, torch.Tensor] = {}

    def tensor(self, array: Any) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array))

    def array(self, tensor: Tensor) -> Any:
        return tensor.detach().numpy()

    def join(self, tensors: list[Tensor], axis: int = 0) -> Tensor:
        return torch.cat(tensors, axis)

    def multiply(self, rows: Tensor, matrix: Quantised, thin: Tensor, wide: Tensor) -> Tensor:
        if matrix not in self._matrices:
            self._matrices[matrix] = torch.from_numpy(matrix.matrix).to(HALF)
        # The library compiles and keeps a routine for each shape, so there must be few.
        padded = functional.pad(rows.to(HALF), (0, 0, 0, -len(rows) % 16))
        return (padded @ self._matrices[matrix])[: len(rows)].float() + thin @ wide

    def stacked(self, left: Tensor, right: Tensor) -> Tensor:
        return left @ right

    def gelu(self, rows: Tensor) -> Tensor:
        return functional.gelu(rows)

    def softmax(self, rows: Tensor) -> Tensor:
        return rows.softmax(-1)

    def norm(self, rows: Tensor, gain: Array, bias: Array) -> Tensor:
        return functional.layer_norm(rows, gain.shape, self.tensor(gain), self.tensor(bias))

    def pick(self, table: Tensor, indexes: Any) -> Tensor:
        return table.index_select(0, self.tensor(indexes).reshape(-1)).reshape(*indexes.shape, -1)

    def total(self, table: Tensor, indexes: Any) -> Tensor:
        bags = self.tensor(indexes).reshape(-1, indexes.shape[-1])
        sums = functional.embedding_bag(bags, table.contiguous(), mode="sum")
        return sums.reshape(*indexes.shape[:-1], -1)

    def dropout(self, rows: Tensor, share: float) -> Tensor:
        return rows * (torch.rand(rows.shape) > share) / (1 - share)


def starting_weights(
    transformer: Transformer, known: dict[str, Array], tuned: int, seed: int
) -> dict[str, Array]:
    """Add what `known` lacks: random heads, and low-rank changes that as yet change nothing."""
    random = np.random.default_rng(seed)
    shapes = heads.shapes(transformer.width, transformer.shape.heads * len(transformer.shown))
    for key in (
        f"{layer}.{matrix}" for layer in transformer.layers[-tuned:] for matrix in MATRICES
    ):
        rows, columns = transformer.matrices[key].matrix.shape
        shapes |= {f"{key}.down": (rows, _RANK), f"{key}.up": (_RANK, columns)}
        shapes[f"{key}.bias"] = (columns,)
    return {
        name: random.standard_normal(shape, np.float32)
        * (0 if name.endswith((".up", ".bias", ".names")) else 0.7 * shape[0] ** -0.5)
        for name, shape in shapes.items()
    } | known


class Descent:
    """Keeps its state in a folder, and takes it up again if it is given the same lessons."""

    def __init__(
        self, transformer: Transformer, weights: dict[str, Array], cache: FrozenCache, state: Path
    ) -> None:
        self._transformer, self._cache, self._state = transformer, cache, state
        self._kernels = TorchKernels()
        self._weights = {
            name: torch.tensor(array, requires_grad=True)
            for name, array in weights.items()
            if name not in cache.changes
        }
        groups = [{"params": [w], "lr": _rate(name)} for name, w in self._weights.items()]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02)

    def run(
        self,
        lessons: Sequence[Lesson],
        seed: int,
        pace: float,
        report: Callable[[int, float], None],
    ) -> dict[str, Array]:
        """Learn the lessons in order, reporting how many are done and the loss for each piece."""
        pieces = b"".join(window.ids.tobytes() for each in lessons for window in each.windows)
        keys = b"".join(key.entity.tobytes() for each in lessons for key in each.keys)
        plan = sha256(f"{_STATE_VERSION} {seed}".encode() + pieces + keys).hexdigest()
        done, saved, read, loss = self._resume(plan), time.monotonic(), 0, 0.0
        for number in range(done, len(lessons)):
            torch.manual_seed(seed + number)
            loss += self._learn(lessons[number])
            read += sum(len(window.ids) for window in lessons[number].windows)
            if read < _STEP_PIECES and number + 1 < len(lessons):
                continue
            share = (number + 0.5) / len(lessons)
            for name, group in zip(self._weights, self._optimiser.param_groups, strict=True):
                group["lr"] = pace * _rate(name) * min(share / 0.03, 1 - share)
            torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
            self._optimiser.step()
            self._optimiser.zero_grad(set_to_none=False)
            report(number + 1, loss / read)
            read, loss = 0, 0.0
            if time.monotonic() - saved > _SAVE_SECONDS:
                self._save(plan, number + 1)
                saved = time.monotonic()
        return self._cache.changes | {n: each.detach().numpy() for n, each in self._weights.items()}

    def _learn(self, lesson: Lesson) -> float:
        document, weights, kernels = lesson.document, self._weights, self._kernels
        cache, encode = self._cache, self._transformer.encoded
        encoded = [
            encode(document, at, cache(document, at), weights, cache.tuned, kernels)
            for at in lesson.windows
        ]
        loss = torch.zeros(())
        for key in lesson.keys:
            is_hidden = torch.rand(()) < _WITHOUT_LINKS
            evidence = key.evidence.without_links() if is_hidden else key.evidence
            reader, labelled = heads.Reader(evidence, weights, kernels), key.labelled
            for window, words in zip(lesson.windows, encoded, strict=True):
                if answers := reader.read(window, words, labelled, key.complete):
                    loss = loss + key.loss(answers)
        if loss.requires_grad:
            (loss / _STEP_PIECES).backward()
        return float(loss.detach())

    def _save(self, plan: str, done: int) -> None:
        arrays: dict[str, Any] = {"plan": plan, "done": done}
        for name, weight in self._weights.items():
            arrays[name] = weight.detach().numpy()
            for part, value in self._optimiser.state[weight].items():
                arrays[f"{name}/{part}"] = value.numpy()
        np.savez(stream := io.BytesIO(), **arrays)
        write_bytes(self._state, stream.getvalue())

    def _resume(self, plan: str) -> int:
        if not self._state.is_file():
            return 0
        with np.load(self._state) as saved:
            if saved["plan"] != plan:
                return 0
            for key in set(saved) - {"plan", "done"}:
                name, _, part = key.partition("/")
                if part:
                    self._optimiser.state[self._weights[name]][part] = torch.tensor(saved[key])
                else:
                    self._weights[name].data = torch.tensor(saved[key])
            return int(saved["done"])


def _rate(name: str) -> float:
    if is_change(name):
        return _ENCODER_RATE
    return _NAME_RATE if name.endswith((".names", "gender")) else _HEAD_RATE
