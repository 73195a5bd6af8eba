"""A trained re-ranker as a folder that holds no code: arrays, JSON and perhaps its encoder."""

import io
import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from corefsieve.errors import CorefsieveError, ModelError
from corefsieve.files import read_bytes, write_bytes, writing
from corefsieve.rerank.encoder import Encoder
from corefsieve.rerank.network import Array, Network
from corefsieve.rerank.trained import TrainedReranker
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.rerank.tuned.sources import GRAPH, is_graph

CLASSIC_VERSION, TUNED_VERSION = 1, 3
TUNED_KINDS = ("neural", "neural-large")
KINDS = ("mention-pair", "mention-ranking", "entity", *TUNED_KINDS)
FILE = "reranker.npz"
_MOST_BYTES = 2**28


def _parts(model: TrainedReranker | TunedReranker) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(model, TunedReranker):
        return model.weights, {
            "version": TUNED_VERSION,
            "kind": model.name,
            "trained_on": model.trained_on,
            "encoder": GRAPH if is_graph(model.encoder) else model.encoder,
            "calibration": model.calibration,
            "confidences": model.confidences,
            "threshold": model.threshold,
            "features": model.features,
            "arrays": list(model.weights),
        }
    return {"links-hidden": model.links.hidden, "links-output": model.links.output}, {
        "version": CLASSIC_VERSION,
        "kind": model.kind,
        "trained_on": model.trained_on,
        "sieves": model.sieves,
        "encoder": None,
        "features": {"links": model.links.features},
    }


def write_model(model: TrainedReranker | TunedReranker, folder: Path) -> None:
    """Save a model. The same model gives the same bytes."""
    arrays, description = _parts(model)
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        archive.writestr(ZipInfo("model.json"), json.dumps(description, indent=1), ZIP_DEFLATED)
        for name, array in arrays.items():
            np.save(packed := io.BytesIO(), array.astype(np.float16))
            archive.writestr(ZipInfo(f"{name}.npy"), packed.getvalue(), ZIP_DEFLATED)
    with writing(folder):
        folder.mkdir(exist_ok=True)
    # Its own copy, since the graph that ships may change in a later release.
    if isinstance(model, TunedReranker) and is_graph(model.encoder):
        write_bytes(folder / GRAPH, read_bytes(model.encoder))
    write_bytes(folder / FILE, stream.getvalue())


def read_model(folder: Path) -> TrainedReranker | TunedReranker:
    """Open what `write_model` saved."""
    path = folder / FILE
    if not path.is_file():
        raise ModelError(f"{folder}: holds no {FILE}; name a folder that `train` wrote")
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it unpacks to more than {_MOST_BYTES:,} bytes")
            return _model(archive, folder)
    except CorefsieveError:
        raise
    except Exception as error:  # zip, zlib, JSON and NumPy each fail in ways of their own
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ModelError(f"{path}: damaged, or not a re-ranker that we read: {cause}") from None


def _model(archive: ZipFile, folder: Path) -> TrainedReranker | TunedReranker:
    description = json.loads(archive.read("model.json"))
    version, kind = description["version"], description["kind"]
    if version not in range(CLASSIC_VERSION, TUNED_VERSION + 1) or kind not in KINDS:
        raise ValueError(f"a {kind!r} model of version {version!r}")

    def array(name: str) -> Array:
        with archive.open(f"{name}.npy") as stream:
            loaded: Array = np.load(stream, allow_pickle=False).astype(np.float32)
        if not np.isfinite(loaded).all():
            raise ValueError(f"{name} holds values that are not numbers")
        return loaded

    encoder = description["encoder"]
    if version > CLASSIC_VERSION:
        weights = {name: array(name) for name in description["arrays"]}
        if version == 2:
            # Its encoder saw the gender of pronouns, and it revised all under any scheme.
            weights["gender"] = np.zeros_like(weights["mention"])
            description["features"].append("terms")
            description |= {"confidences": {}, "threshold": None}
        if is_graph(encoder):
            encoder = str(folder.resolve() / GRAPH)
            if not Path(encoder).is_file():
                raise ModelError(f"{folder}: its {GRAPH} is missing; copy the whole folder")
        return TunedReranker(
            kind, encoder, description["features"], weights, description["trained_on"],
            _line(description["calibration"]),
            {case: _line(line) for case, line in description["confidences"].items()},
            description["threshold"] and float(description["threshold"]),
        )  # fmt: skip
    networks = {
        name: Network(features, array(f"{name}-hidden"), array(f"{name}-output"))
        for name, features in description["features"].items()
    }
    return TrainedReranker(
        kind, tuple(description["sieves"]), networks["links"], networks.get("spans"),
        Encoder(encoder) if encoder else None, array("projection") if encoder else None,
        description["trained_on"],
    )  # fmt: skip


def _line(numbers: list[float]) -> tuple[float, float]:
    precision, slope = map(float, numbers)
    return precision, slope
