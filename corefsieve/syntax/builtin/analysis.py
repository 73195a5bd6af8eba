"""From the network's vectors to each piece's tags, sentences, tree and names."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy

from corefsieve.syntax.builtin.arcs import best_tree
from corefsieve.syntax.builtin.network import STEP, Array, Network, rounded
from corefsieve.syntax.builtin.stretches import LONGEST, stretches
from corefsieve.syntax.pieces import Piece, may_open

NAME_LABELS = "PERSON ORG GPE LOC FAC NORP EVENT WORK_OF_ART PRODUCT LAW LANGUAGE".split()
OUTSIDE, BEGINS, INSIDE = range(3)
_AT_ONCE = 6000  # words; each takes 4 kB meanwhile


class Analyser:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._tags, self._relations = (network.tables[n].tolist() for n in ("tags", "relations"))
        places = numpy.arange(LONGEST)
        self._nearness = network.weights["nearness"][places - places[:, None] + LONGEST]

    def analyse(self, pieces: Sequence[Piece]) -> None:
        """Fill in each piece's entities and, unless it has one, its parse."""
        batch: list[tuple[Piece, int, int, bool]] = []
        words = 0
        for piece in pieces:
            piece.entities, is_parsed = [], bool(piece.heads)
            if not is_parsed:
                piece.tags, piece.heads, piece.relations = [], [], []
            for start, end in stretches(piece):
                batch.append((piece, start, end, is_parsed))
                words += end - start
                if words >= _AT_ONCE:
                    self._analyse(batch)
                    batch, words = [], 0
        if batch:
            self._analyse(batch)

    def _analyse(self, batch: Sequence[tuple[Piece, int, int, bool]]) -> None:
        network, words, spaces, edges = self._network, [], [], [0]
        for piece, start, end, _ in batch:
            words += piece.words[start:end]
            spaces += [*piece.spaces[start : end - 1], False]
            edges.append(len(words))
        vectors = network.read(words, spaces, numpy.diff(edges).tolist())
        opens = numpy.flatnonzero(network.linear("opens", vectors) > 0)
        shares = numpy.searchsorted(opens, edges).tolist()
        starts = set(edges)
        for (piece, start, _, _), edge, share in zip(batch, edges, pairwise(shares), strict=False):
            chosen = opens[slice(*share)].tolist()
            starts.update(at for at in chosen if at > edge and may_open(piece, start + at - edge))
        heads, relations = self._trees(vectors, sorted(starts))
        tags = [self._tags[n] for n in network.linear("tag", vectors).argmax(axis=1).tolist()]
        marks = network.linear("mark", vectors).argmax(axis=1).tolist()
        labels = network.linear("label", vectors)
        for (piece, start, _, is_parsed), (low, high) in zip(batch, pairwise(edges), strict=True):
            shift = start - low
            for first, stop in _names(marks, starts, low, high):
                label = NAME_LABELS[labels[first:stop].sum(axis=0).argmax()]
                piece.entities.append((first + shift, stop + shift, label))
            if not is_parsed:
                piece.tags += tags[low:high]
                piece.heads += [head + shift for head in heads[low:high]]
                piece.relations += relations[low:high]

    def _trees(self, vectors: Array, starts: Sequence[int]) -> tuple[list[int], list[str]]:
        network = self._network
        below, above = (rounded(network.linear(n, vectors), 8 * STEP) for n in ("below", "above"))
        heads: list[int] = []
        for start, end in pairwise(starts):
            scores = below[start:end] @ above[start:end].T
            scores += self._nearness[: end - start, : end - start]
            heads += [start + head for head in best_tree(scores)]
        pairs = network.linear("child", vectors) + network.linear("parent", vectors)[heads]
        scores = network.linear("relation", rounded(pairs.clip(min=0), 8 * STEP))
        relations = [
            "ROOT" if heads[word] == word else self._relations[best]
            for word, best in enumerate(scores.argmax(axis=1).tolist())
        ]
        return heads, relations


def _names(marks: list[int], starts: set[int], low: int, high: int) -> Iterator[tuple[int, int]]:
    stop = low
    for first in [at for at in range(low, high) if marks[at] != OUTSIDE]:
        if first >= stop:
            stop = first + 1
            while stop not in starts and marks[stop] == INSIDE:
                stop += 1
            yield first, stop
