"""The built-in parser's network in PyTorch, and its weights in the form that ships."""

from pathlib import Path

import numpy
import torch
from torch import nn
from torch.nn import functional

from corefsieve.syntax.builtin.analysis import NAME_LABELS
from corefsieve.syntax.builtin.features import SPELLING_ROWS
from corefsieve.syntax.builtin.network import STEP
from corefsieve.syntax.builtin.stretches import LONGEST
from tools.parser.lessons import Vocabulary

WORD, MEANING, ARC, PAIR = 128, 56, 96, 96
DROPOUT = 0.1
_HEADS = ("opens", "tag", "mark", "label", "below", "above", "child", "parent", "relation")


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary, width: int, depth: int) -> None:
        super().__init__()
        self.vocabulary, self.vectors = vocabulary, torch.from_numpy(vocabulary.vectors)
        self.narrowing = nn.Linear(self.vectors.shape[1], MEANING, bias=False)
        self.meaning = nn.Linear(MEANING, WORD)
        self.common = nn.Embedding(len(vocabulary.common) + 1, WORD, sparse=True)
        self.spelling = nn.EmbeddingBag(SPELLING_ROWS, WORD, mode="sum", sparse=True)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * width if layer else WORD + 1, width, bidirectional=True)
            for layer in range(depth)
        )
        sizes = 1, len(vocabulary.tags), 3, len(NAME_LABELS), ARC, ARC, PAIR, PAIR
        for name, size in zip(_HEADS, sizes, strict=False):
            setattr(self, name, nn.Linear(2 * width, size))
        self.relation = nn.Linear(PAIR, len(vocabulary.relations))
        distances = torch.arange(-LONGEST, LONGEST + 1)
        self.bands = (distances.sign() * (2.5 * distances.abs().log1p()).round()).long() + 13
        self.nearness = nn.Parameter(-0.3 * torch.arange(-13.0, 14).abs())
        for table in (self.common, self.spelling):
            nn.init.normal_(table.weight, std=0.02)

    def forward(self, batch: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        """Return the summed loss of each task. Arrays have a row for each place in a stretch."""
        rows, heads = batch["rows"], batch["heads"]
        size, count = heads.shape
        # Hiding a word now and then teaches the network what to do with one that it never met.
        known, common = (rows[..., n] * (torch.rand(size, count) > 0.03 + 0.05 * n) for n in (0, 1))
        vectors = self.meaning(self.narrowing(self.vectors[known])) + self.common(common)
        vectors = vectors + self.spelling(rows[..., 2:].flatten(0, 1)).view(size, count, -1)
        vectors = torch.cat((vectors, 1 - batch["spaces"][..., None]), dim=-1)
        for layer in self.layers:
            vectors = layer(self._thinned(vectors))[0]
        vectors = self._thinned(vectors)
        places = torch.arange(size)
        arcs = torch.einsum("wbd,hbd->wbh", self.below(vectors), self.above(vectors))
        arcs = arcs + self.nearness[self.bands[places - places[:, None] + LONGEST]][:, None]
        parents = self.parent(vectors).gather(0, heads[..., None].expand(-1, -1, PAIR))
        scores = {
            "heads": arcs,
            "relations": self.relation((self.child(vectors) + parents).relu()),
            "tags": self.tag(vectors),
            "marks": self.mark(vectors),
            "labels": self.label(vectors),
            "opens": functional.pad(self.opens(vectors), (1, 0)),
        }
        return {
            task: functional.cross_entropy(
                each.flatten(0, 1).float(), batch[task].flatten(), ignore_index=-1, reduction="sum"
            )
            for task, each in scores.items()
        }

    def _thinned(self, vectors: torch.Tensor) -> torch.Tensor:
        kept = functional.dropout(torch.ones_like(vectors[0]), DROPOUT, self.training)
        return vectors * kept

    @torch.no_grad()
    def write(self, path: Path) -> None:
        narrow = self.narrowing(self.vectors)
        steps = narrow.std(dim=0) / 3.5
        weights = {
            "meaning": self.meaning.weight.T * 16 * steps[:, None],
            "meaning.bias": self.meaning.bias,
            "nearness": self.nearness[self.bands],
        }
        for name in _HEADS:
            head = getattr(self, name)
            weights |= {name: head.weight.T, f"{name}.bias": head.bias}
        for number, layer in enumerate(self.layers):
            halves = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(layer.hidden_size)
            inputs, loop, *biases = map(torch.stack, zip(*layer.all_weights, strict=True))
            inputs, name = inputs.mT * halves, f"layer{number}"
            if not number:
                inputs, weights["touches"] = inputs[:, :-1], inputs[:, -1]
            weights[name], weights[f"{name}.loop"] = inputs, loop.mT * halves
            weights[f"{name}.bias"] = (sum(biases) * halves)[:, None]
        tables = {
            "known": narrow / steps,
            "common": 32 * self.common.weight,
            "spelling": 32 * self.spelling.weight,
        }
        numpy.savez_compressed(
            path,
            **{name: (w / STEP).round().short().contiguous() for name, w in weights.items()},
            **{name: table.round().clamp(-127, 127).char() for name, table in tables.items()},
            **{"known.keys": self.vocabulary.known, "common.keys": self.vocabulary.common},
            tags=self.vocabulary.tags,
            relations=self.vocabulary.relations,
        )
