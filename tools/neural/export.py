"""Make the trained student into the `neural` that ships: one 8-bit ONNX graph, and the heads.

python -m tools.neural.export SCRATCH
"""

import argparse
import json
import pickle
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from corefsieve.rerank.hub import fetch
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import write_model
from corefsieve.rerank.tuned.kernels import LEVELS
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.rerank.tuned.sources import GRAPH, Shape
from tools.neural.encoder import Encoder
from tools.neural.lessons import PRETRAINED, SHAPE
from tools.neural.student import Student, beginner

CREDIT = (
    "texts of many kinds that neural-large labelled; the train splits of GUM (Zeldes and others), "
    "OntoGUM (Zhu, Pradhan and Zeldes 2021), LitBank (Bamman, Lewke and Mansoor 2020) and GAP "
    "(Webster and others 2018); the texts of TNE (Elazar and others 2022); and model-labelled "
    "pronouns"
)
NOTICE = (
    f"A tuned and rounded copy of {PRETRAINED} (Reimers and others; Apache License 2.0), which "
    "builds on MiniLM (Wang and others 2020; MIT licence)."
)
_MICROSOFT = "com.microsoft"
_SAMPLED_LESSONS = 30


class Builder:
    """Writes an encoder as nodes. The names of its numbers are those that `sources.graph` reads."""

    def __init__(self, encoder: Encoder, shape: Shape) -> None:
        self._encoder, self._shape, self._nodes, self._constants = encoder, shape, [], {}
        self._arrays = {name: array.detach().numpy() for name, array in encoder.arrays.items()}

    def _node(self, operator: str, *inputs: str, **attributes) -> str:
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, values, name: str = "") -> str:
        self._constants[name := name or f"constant{len(self._constants)}"] = np.asarray(values)
        return name

    def _norm(self, key: str, rows: str) -> str:
        numbers = (self._constant(self._arrays[n], n) for n in (f"{key}.gain", f"{key}.shift"))
        return self._node("LayerNormalization", rows, *numbers)

    def _linear(self, key: str, rows: str) -> str:
        """A few inputs are far larger than the rest, so the weights take on part of their size."""
        matrix, peaks = self._arrays[f"{key}.weight"].T, self._encoder.peaks[key].numpy()
        evening = np.sqrt(abs(matrix).max(axis=1) / peaks.clip(0.3))
        matrix = matrix / evening[:, None]
        scales = abs(matrix).max(axis=0) / LEVELS
        node, constant = self._node, self._constant
        multiply = partial(node, "DynamicQuantizeMatMul", domain=_MICROSOFT)
        rows = node("Mul", rows, constant(evening, f"{key}.evening"))
        levels = constant(np.rint(matrix / scales).astype(np.int8), f"{key}.levels")
        rounded = levels, constant(scales, f"{key}.scales")
        bias = constant(self._arrays[f"{key}.bias"], f"{key}.bias")
        if not key.endswith("narrow"):
            return multiply(rows, *rounded, "", bias)
        # Here a few pieces are far larger than the rest too, so each has its own scale.
        sizes = node("Max", node("ReduceMax", rows, axes=[1]), constant(np.float32(0.01)))
        return node("Add", node("Mul", multiply(node("Div", rows, sizes), *rounded), sizes), bias)

    def _embedded(self) -> str:
        model, node, constant = self._encoder.transformer, self._node, self._constant
        words = model.words.astype(np.float32)
        scales = abs(words).max(axis=1, keepdims=True).clip(1e-6) / 127
        levels = constant(np.rint(words / scales).astype(np.int8), "words.levels")
        rows = node("Cast", node("Gather", levels, "ids"), to=TensorProto.FLOAT)
        rows = node("Mul", rows, node("Gather", constant(scales, "words.scales"), "ids"))
        positions = constant(model.positions[: self._shape.window], "positions")
        return self._norm(
            "words",
            node("Add", rows, node("Slice", positions, constant([0]), node("Shape", "ids"))),
        )

    def _layer(self, layer: int, states: str) -> tuple[str, str]:
        node, constant, heads = self._node, self._constant, self._shape.heads
        size = self._encoder.transformer.width // heads
        all_heads = node(
            "Reshape", self._linear(f"{layer}.attend", states), constant([0, -1, size])
        )
        parts = [f"{layer}.{name}" for name in ("queries", "keys", "values")]
        self._nodes.append(
            helper.make_node("Split", [node("Transpose", all_heads, perm=(1, 0, 2))], parts)
        )
        scores = node("FusedMatMul", *parts[:2], transB=1, alpha=size**-0.5, domain=_MICROSOFT)
        attention = node("Softmax", scores)
        gathered = node("Transpose", node("MatMul", attention, parts[2]), perm=(1, 0, 2))
        change = self._linear(f"{layer}.gather", node("Reshape", gathered, constant([0, -1])))
        states = self._norm(f"{layer}.gather", node("Add", states, change))
        wide = node("Gelu", self._linear(f"{layer}.widen", states), domain=_MICROSOFT)
        added = node("Add", states, self._linear(f"{layer}.narrow", wide))
        return self._norm(f"{layer}.narrow", added), attention

    def model(self, tokenizer: bytes) -> onnx.ModelProto:
        shape, states, layers = self._shape, self._embedded(), []
        for layer in range(shape.layers):
            states, attention = self._layer(layer, states)
            layers.append(attention)
        value, width = helper.make_tensor_value_info, self._encoder.transformer.width
        inputs = [value("ids", TensorProto.INT64, ["pieces"])]
        outputs = [value(states, TensorProto.FLOAT, ["pieces", width])] + [
            value(attention, TensorProto.FLOAT, [shape.heads, "pieces", "pieces"])
            for attention in layers[-shape.shown :]
        ]
        constants = [numpy_helper.from_array(a, name) for name, a in self._constants.items()]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
        model = helper.make_model(graph, ir_version=8, opset_imports=sets, doc_string=NOTICE)
        notes = {"shape": shape._asdict(), "tokenizer": json.loads(tokenizer)}
        helper.set_model_props(model, {name: json.dumps(note) for name, note in notes.items()})
        return model


def export(student: Student, scratch: Path, folder: Path) -> None:
    student.encoder.peaks = {}
    with torch.no_grad():
        paths = sorted(scratch.glob("lessons/*.pickle"))
        for path in paths[:: len(paths) // _SAMPLED_LESSONS + 1]:
            student.encoder(pickle.loads(path.read_bytes()).pages[0])
    tokenizer = fetch(PRETRAINED, "tokenizer.json").read_bytes()
    onnx.save(Builder(student.encoder, SHAPE).model(tokenizer), scratch / GRAPH)
    weights = {name: array.detach().numpy() for name, array in student.heads.items()}
    write_model(
        TunedReranker("neural", str(scratch / GRAPH), student.features, weights, CREDIT), folder
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    scratch, student = parser.parse_args().scratch, Student(beginner())
    student.restore(torch.load(scratch / "student.pt"))
    export(student, scratch, SHIPPED / "neural")


if __name__ == "__main__":
    main()
