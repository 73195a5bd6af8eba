"""A network with one hidden layer, over named features and dense vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


@dataclass(slots=True, eq=False)
class Network:
    """`hidden` has a row for each feature, then one for each dense input, and last the bias."""

    features: list[str]
    hidden: Array
    output: Array  # a row for each hidden unit, and last the bias
    _rows: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        (rows, units), (outputs, _) = self.hidden.shape, self.output.shape
        if rows <= len(self.features) or outputs != units + 1:
            raise ValueError("its arrays do not fit each other")
        self._rows = {name: row for row, name in enumerate(self.features)}

    def named(self, described: Sequence[Mapping[str, float]]) -> Array:
        """Return what each set of features adds to the hidden layer. Unknown ones add nothing."""
        known = self._rows
        rows: list[int] = []
        values: list[float] = []
        starts = []
        for features in described:
            starts.append(len(rows))
            rows += [known.get(name, -1) for name in features]
            values += features.values()
        index = np.array(rows)
        weights = np.array(values, np.float32) * (index >= 0)
        total: Array = np.add.reduceat(self.hidden[index] * weights[:, None], starts)
        return total

    @property
    def dense_inputs(self) -> int:
        return len(self.hidden) - len(self.features) - 1

    def dense(self, vectors: Array) -> Array:
        return vectors @ self.hidden[len(self.features) : -1]

    def finish(self, inputs: Array) -> Array:
        scores: Array = np.maximum(inputs + self.hidden[-1], 0) @ self.output[:-1] + self.output[-1]
        return scores
