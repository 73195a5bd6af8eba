"""The network's arithmetic: word vectors, then layers that read a stretch in both directions.

Weights and states are multiples of `STEP`, so every sum of products is exact in 32 bits. A word's
scores are then the same in any batch, whatever order the linear algebra library adds in.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy
from numpy.typing import NDArray

from corefsieve.syntax.builtin.features import rows_of

WEIGHTS = Path(__file__).with_name("weights.npz")
STEP = 2.0**-8
Array = NDArray[numpy.float32]
_BLOCK = 256  # words whose gates are made at once; those of a whole batch would take 20 MB


def rounded(values: Array, step: float = STEP) -> Array:
    """Round in place: beside so large a number, 32 bits hold nothing finer than the step."""
    large = numpy.float32(1.5 * 2**23 * step)
    values += large
    values -= large
    return values


class Network:
    def __init__(self, path: Path = WEIGHTS) -> None:
        with numpy.load(path) as stored:
            self.tables = dict(stored)
        self.weights: dict[str, Array] = {
            name: self.tables.pop(name) * numpy.float32(STEP)
            for name in list(self.tables)
            if self.tables[name].dtype == numpy.int16
        }
        self._layers = sum(name.endswith(".loop") for name in self.weights)

    def linear(self, name: str, values: Array) -> Array:
        products = values @ self.weights[name]
        products += self.weights[f"{name}.bias"]
        return products

    def read(self, words: Sequence[str], spaces: Sequence[bool], sizes: Sequence[int]) -> Array:
        """Return a vector for each word, given the sizes of the stretches that they make up."""
        numbers: dict[tuple[str, bool], int] = {}
        kinds = [numbers.setdefault(each, len(numbers)) for each in zip(words, spaces, strict=True)]
        distinct, spaced = zip(*numbers, strict=True)
        places, counts = _schedule(numpy.array(sizes))
        # The first layer's products are made once for each distinct word.
        gates = self.linear("layer0", self._embedded(distinct))
        gates[:, ~numpy.array(spaced)] += self.weights["touches"][:, None]
        rows = numpy.array(kinds)[places] + numpy.array([[0], [len(distinct)]])
        gates = gates.reshape(2 * len(distinct), -1)
        width = gates.shape[1] // 4
        vectors, states = numpy.empty((2, len(words), 2 * width), numpy.float32)
        states = states.reshape(2, -1, width)

        def inputs(layer: int, part: slice) -> Array:
            if not layer:
                first: Array = gates.take(rows[:, part], axis=0)
                return first
            return self.linear(f"layer{layer}", vectors.take(places[:, part], axis=0))

        for layer in range(self._layers):
            _recur(partial(inputs, layer), self.weights[f"layer{layer}.loop"], counts, states)
            vectors[places[0], :width], vectors[places[1], width:] = states
        return vectors

    def _embedded(self, words: Sequence[str]) -> Array:
        tables = self.tables
        rows = rows_of(words, tables["known.keys"], tables["common.keys"])
        learnt = tables["spelling"][rows[:, 2:]].sum(axis=1) + tables["common"][rows[:, 1]]
        vectors = self.linear("meaning", tables["known"][rows[:, 0]] * numpy.float32(1 / 16))
        vectors += learnt * numpy.float32(1 / 32)
        return rounded(vectors, 4 * STEP)


def _schedule(sizes: NDArray[numpy.int64]) -> tuple[NDArray[numpy.int64], list[int]]:
    """Return the words in the order of reading, forwards and backwards, and how many at each step.

    All stretches are read at once, the longest first, so those that have ended drop off the end.
    """
    order = numpy.argsort(-sizes, kind="stable")
    ends, sizes = sizes.cumsum()[order], sizes[order]
    steps, which = numpy.nonzero(numpy.arange(sizes[0])[:, None] < sizes)
    places = numpy.stack(((ends - sizes)[which] + steps, ends[which] - 1 - steps))
    return places, numpy.bincount(steps).tolist()


def _recur(inputs: Callable[[slice], Array], loop: Array, counts: list[int], states: Array) -> None:
    """Run a long short-term memory in both directions, and fill in its states.

    The logistic function of x is (tanh(x / 2) + 1) / 2, so the gates' weights are stored halved.
    """
    width = loop.shape[1]
    loop = _by_gate(loop).copy()
    state = memory = numpy.zeros((2, counts[0], width), numpy.float32)
    done = start = stop = 0
    for count in counts:
        if done + count > stop:
            start, stop = done, done + count * (_BLOCK // count + 1)
            block = _by_gate(inputs(slice(start, stop)))
        now = state[:, :count] @ loop
        now += block[:, :, done - start : done - start + count]
        numpy.tanh(now, out=now)
        enters, stays, new, shows = now
        now[:2] += 1
        shows += 1
        stays *= memory[:, :count]
        enters *= new
        memory = stays + enters
        memory *= 0.5
        state = numpy.tanh(memory)
        state *= shows
        state *= 0.5
        states[:, done : done + count] = rounded(state)
        done += count


def _by_gate(values: Array) -> Array:
    """With the four gates first, each one's values lie together, and arithmetic is quicker."""
    return values.reshape(2, values.shape[1], 4, -1).transpose(2, 0, 1, 3)
