"""The files of a pretrained model, from a folder, the cache or the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import file_digest, sha1, sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from corefsieve.errors import ModelError, missing_extra
from corefsieve.forking import LOADING
from corefsieve.syntax.models import is_offline

_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise missing_extra("a neural re-ranker", "neural")


def fetch(model: str, *choices: str) -> Path:
    """Return the first of these files that the model has. One in the cache needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    in_folder = Path(model).is_dir()
    for choice in choices:
        found = Path(model, choice) if in_folder else try_to_load_from_cache(model, choice)
        if isinstance(found, str | Path) and Path(found).is_file():
            return Path(found)
    if not in_folder:
        if is_offline():
            raise forbidden()
        for choice in choices:
            with suppress(EntryNotFoundError):
                return Path(hf_hub_download(model, choice))
    raise ModelError(f"found no {choices[-1]} in that folder, in the cache or on the hub")


@cache
def _share_one_arena() -> None:
    """An arena for each session wastes memory, and with none the heap fragments."""
    import onnxruntime as runtime

    arena, plain = runtime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, runtime.OrtMemType.DEFAULT
    where = runtime.OrtMemoryInfo("Cpu", arena, 0, plain)
    # Older versions refuse a second arena, where the program has registered its own.
    with suppress(RuntimeError):
        runtime.create_and_register_allocator(where, runtime.OrtArenaCfg(0, 1, -1, -1))


def open_session(model: Any) -> Any:
    """Return an ONNX Runtime session for an ONNX model."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more would make the last digits depend on the machine
    options.enable_cpu_mem_arena = False
    _share_one_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    graph = model.SerializeToString()
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def discard_damaged(model: str) -> None:
    """Delete the cached files of a model that do not match the hashes which name them."""
    from huggingface_hub import constants

    cached = Path(constants.HF_HUB_CACHE, f"models--{model.replace('/', '--')}")
    for path in cached.glob("snapshots/*/**/*"):
        blob = path.resolve()
        if path.is_symlink() and blob.is_file():
            # A large file is named by its SHA-256, and a small one as Git would name it.
            is_large = len(blob.name) == 64
            digest = sha256() if is_large else sha1(b"blob %d\0" % blob.stat().st_size)
            with blob.open("rb") as stream:
                whole = file_digest(stream, digest.copy).hexdigest() == blob.name
            if not whole:
                blob.unlink()
                path.unlink()


def forbidden() -> ModelError:
    return ModelError(
        "it is not in the cache, and COREFSIEVE_OFFLINE forbids fetching it; unset that and "
        "run 'corefsieve download --reranker NAME'"
    )


@contextmanager
def loading(what: str, model: str) -> Iterator[None]:
    """Name the model in any error, since the libraries have no common class for theirs."""
    try:
        with LOADING:
            yield
    except MemoryError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"cannot load the {what} '{model}': {cause}") from error
