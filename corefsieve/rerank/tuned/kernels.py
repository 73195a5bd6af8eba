"""The arithmetic of the network. It is written once, and training swaps these for PyTorch's."""

from functools import cache
from typing import Any

import numpy as np

from corefsieve.rerank.hub import open_session
from corefsieve.rerank.network import Array

Tensor = Any  # a NumPy array, or in training a PyTorch tensor
_OUTLIERS = 12
LEVELS = 63  # with all eight bits, the sums overflow on processors that lack VNNI
_MICROSOFT = "com.microsoft"


def _session(operator: str, inputs: str, constants: dict[str, Any], **attributes: Any) -> Any:
    """Return an ONNX Runtime session of one operator. Each input is named by a letter."""
    from onnx import TensorProto, helper, numpy_helper

    values = [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in f"{inputs}y"]
    graph = helper.make_graph(
        [helper.make_node(operator, [*inputs, *constants], ["y"], **attributes)],
        operator,
        values[:-1],
        values[-1:],
        [numpy_helper.from_array(array, name) for name, array in constants.items()],
    )
    sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
    model = helper.make_model(graph, ir_version=8, opset_imports=sets)
    return open_session(model.SerializeToString())


class Quantised:
    """Multiplies by a matrix in 8-bit integers, two to three times as fast as in floats.

    A few columns of a transformer's states are far larger than the rest, and would leave the
    rest only a few levels. Those columns are multiplied in floats (Dettmers et al. 2022).
    """

    def __init__(self, matrix: Array) -> None:
        self.matrix = np.ascontiguousarray(matrix, np.float16)
        scales = np.maximum(abs(matrix).max(axis=0), 1e-8) / LEVELS
        constants = {"levels": np.rint(matrix / scales).astype(np.int8), "scales": scales}
        self._session = _session("DynamicQuantizeMatMul", "x", constants, domain=_MICROSOFT)

    def __call__(self, rows: Array, thin: Array, wide: Array) -> Array:
        """Return `rows @ matrix + thin @ wide`. The two float products share one pass."""
        sizes = abs(rows)
        large = np.argsort(-sizes.max(axis=0), kind="stable")[:_OUTLIERS]
        sizes[:, large] = 0
        scales = np.maximum(sizes.max(axis=1, keepdims=True), 1e-20)
        scaled = np.divide(rows, scales, out=sizes)
        scaled[:, large] = 0
        product: Array = self._session.run(None, {"x": scaled})[0]
        product *= scales
        product += np.hstack([rows[:, large], thin]) @ np.vstack([self.matrix[large], wide])
        return product


@cache
def _operator(name: str, inputs: str = "x", domain: str = "") -> Any:
    return _session(name, inputs, {}, domain=domain)


class Kernels:
    """What NumPy and PyTorch spell differently, here for NumPy."""

    def tensor(self, array: Any) -> Tensor:
        return array

    def array(self, tensor: Tensor) -> Any:
        return tensor

    def join(self, tensors: list[Tensor], axis: int = 0) -> Tensor:
        return np.concatenate(tensors, axis)

    def multiply(self, rows: Tensor, matrix: Quantised, thin: Tensor, wide: Tensor) -> Tensor:
        return matrix(rows, thin, wide)

    def stacked(self, left: Tensor, right: Tensor) -> Tensor:
        """Multiply stacks of matrices, which NumPy's own `@` is slower at."""
        feed = {"x": np.ascontiguousarray(left), "z": np.ascontiguousarray(right)}
        return _operator("MatMul", "xz").run(None, feed)[0]

    def gelu(self, rows: Tensor) -> Tensor:
        return _operator("Gelu", domain=_MICROSOFT).run(None, {"x": rows})[0]

    def softmax(self, rows: Tensor) -> Tensor:
        return _operator("Softmax").run(None, {"x": rows})[0]

    def norm(self, rows: Tensor, gain: Array, bias: Array) -> Tensor:
        feed = {"x": rows, "g": gain, "b": bias}
        return _operator("LayerNormalization", "xgb").run(None, feed)[0]

    def pick(self, table: Tensor, indexes: Any) -> Tensor:
        return table[indexes]

    def total(self, table: Tensor, indexes: Any) -> Tensor:
        """Add up the rows of a table that the last axis of `indexes` names."""
        first, *others = np.moveaxis(indexes, -1, 0)
        table = np.ascontiguousarray(table)
        sums, rows = table.take(first, 0), None
        for column in others:
            sums += (rows := table.take(column, 0, rows, "clip"))  # "clip" needs no buffer
        return sums

    def dropout(self, rows: Tensor, share: float) -> Tensor:
        return rows
