"""A trained re-ranker as one file of arrays and JSON, which holds no code."""

import io
import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from corefsieve.errors import CorefsieveError, ModelError
from corefsieve.files import write_bytes, writing
from corefsieve.rerank.encoder import Encoder
from corefsieve.rerank.large.model import TunedReranker
from corefsieve.rerank.network import Array, Network
from corefsieve.rerank.trained import TrainedReranker

CLASSIC_VERSION, TUNED_VERSION = 1, 2
KINDS = ("mention-pair", "mention-ranking", "entity", "neural", "neural-large")
FILE = "reranker.npz"
_MOST_BYTES = 2**28


def _parts(model: TrainedReranker | TunedReranker) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(model, TunedReranker):
        return model.weights, {
            "version": TUNED_VERSION,
            "kind": model.name,
            "trained_on": model.trained_on,
            "encoder": model.encoder,
            "calibration": model.calibration,
            "features": model.features,
            "arrays": list(model.weights),
        }
    networks = {"links": model.links, "spans": model.spans}
    arrays = {"projection": model.projection}
    for name, network in networks.items():
        if network:
            arrays |= {f"{name}-hidden": network.hidden, f"{name}-output": network.output}
    return arrays, {
        "version": CLASSIC_VERSION,
        "kind": model.kind,
        "trained_on": model.trained_on,
        "sieves": model.sieves,
        "encoder": model.encoder.name if model.encoder else None,
        "features": {name: network.features for name, network in networks.items() if network},
    }


def write_model(model: TrainedReranker | TunedReranker, folder: Path) -> None:
    """Save a model. The same model gives the same bytes."""
    arrays, description = _parts(model)
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        archive.writestr(ZipInfo("model.json"), json.dumps(description, indent=1), ZIP_DEFLATED)
        for name, array in arrays.items():
            if array is not None:
                np.save(packed := io.BytesIO(), array.astype(np.float16))
                archive.writestr(ZipInfo(f"{name}.npy"), packed.getvalue(), ZIP_DEFLATED)
    with writing(folder):
        folder.mkdir(exist_ok=True)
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
            return _model(archive)
    except CorefsieveError:
        raise
    except Exception as error:  # zip, zlib, JSON and NumPy each fail in ways of their own
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ModelError(f"{path}: damaged, or not a re-ranker that we read: {cause}") from None


def _model(archive: ZipFile) -> TrainedReranker | TunedReranker:
    description = json.loads(archive.read("model.json"))
    version, kind = description["version"], description["kind"]
    if version not in (CLASSIC_VERSION, TUNED_VERSION) or kind not in KINDS:
        raise ValueError(f"a {kind!r} model of version {version!r}")

    def array(name: str) -> Array:
        with archive.open(f"{name}.npy") as stream:
            loaded: Array = np.load(stream, allow_pickle=False).astype(np.float32)
        if not np.isfinite(loaded).all():
            raise ValueError(f"{name} holds values that are not numbers")
        return loaded

    if version == TUNED_VERSION:
        precision, slope = map(float, description["calibration"])
        weights = {name: array(name) for name in description["arrays"]}
        return TunedReranker(
            kind, description["encoder"], description["features"], weights,
            description["trained_on"], (precision, slope),
        )  # fmt: skip
    networks = {
        name: Network(features, array(f"{name}-hidden"), array(f"{name}-output"))
        for name, features in description["features"].items()
    }
    encoder = description["encoder"]
    return TrainedReranker(
        kind, tuple(description["sieves"]), networks["links"], networks.get("spans"),
        Encoder(encoder) if encoder else None, array("projection") if encoder else None,
        description["trained_on"],
    )  # fmt: skip
