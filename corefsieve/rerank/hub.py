"""The files of a pretrained model, from a folder, the cache or the Hugging Face hub."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from typing import Any

from corefsieve.errors import ModelError, missing_extra
from corefsieve.syntax.models import is_offline

_LOADING = RLock()  # the libraries cannot load two models at once
_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
# Our weights and figures belong to these commits, whatever the makers publish later.
REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "distilbert/distilbert-base-cased-distilled-squad": "564e9b582944a57a3e586bbb98fd6f0a4118db7f",
}


def require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise missing_extra("a neural re-ranker", "neural")


def fetch(model: str, *choices: str) -> Path:
    """Return the first of these files that the model has. One in the cache needs no network."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError

    for choice in choices:
        if found := _at_hand(model, choice):
            return found
    if Path(model).is_dir():
        raise ModelError(f"that folder has no {choices[-1]}")
    if is_offline():
        raise ModelError(
            "it is not in the cache, and COREFSIEVE_OFFLINE forbids fetching it; unset that and "
            "run 'corefsieve download --reranker NAME'"
        )
    for choice in choices:
        try:
            return Path(hf_hub_download(model, choice, revision=REVISIONS.get(model)))
        except LocalEntryNotFoundError:  # the hub gave no answer, so the file may well be there
            raise
        except EntryNotFoundError:
            continue
    raise ModelError(f"on the hub, it has no {choices[-1]}")


def _at_hand(model: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    if Path(model).is_dir():
        return Path(model, file) if Path(model, file).is_file() else None
    found = try_to_load_from_cache(model, file, revision=REVISIONS.get(model))
    return Path(found) if isinstance(found, str) else None


def load_or_repair(load: Callable[[str], object], model: str, files: Iterable[str]) -> None:
    """Load a model. If its cached files do not load, have the library fetch those again."""
    from huggingface_hub import hf_hub_download

    try:
        load(model)
    except ModelError:
        if is_offline() or Path(model).is_dir():
            raise
        cached = []
        with suppress(ValueError):  # a name that no model could have
            cached = [file for file in files if _at_hand(model, file)]
        if not cached:
            raise
        with loading("model", model):
            for file in cached:
                hf_hub_download(model, file, revision=REVISIONS.get(model), force_download=True)
        load(model)


@cache
def _share_one_arena() -> None:
    """An arena for each session wastes memory, and with none the heap fragments."""
    import onnxruntime as runtime

    arena, plain = runtime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, runtime.OrtMemType.DEFAULT
    where = runtime.OrtMemoryInfo("Cpu", arena, 0, plain)
    # Older versions refuse a second arena, where the program has registered its own.
    with suppress(RuntimeError):
        # It doubles as it grows: blocks of the exact size would not fit the next window.
        runtime.create_and_register_allocator(where, runtime.OrtArenaCfg(0, 0, -1, -1))


def open_session(graph: bytes) -> Any:
    """Return an ONNX Runtime session for the bytes of an ONNX model."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more would make the last digits depend on the machine
    options.enable_cpu_mem_arena = False
    _share_one_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


@contextmanager
def loading(what: str, model: str) -> Iterator[None]:
    """Name the model in any error, since the libraries have no common class for theirs."""
    try:
        with _LOADING:
            yield
    except MemoryError:
        raise
    except Exception as error:
        raise ModelError(f"cannot load the {what} '{model}': {_cause(error)}") from error


def _cause(error: BaseException) -> str:
    """The libraries wrap what went wrong in errors of their own, which speak of missing files."""
    from huggingface_hub.errors import LocalEntryNotFoundError, RepositoryNotFoundError

    chain = [error]
    while chain[-1].__cause__:
        chain.append(chain[-1].__cause__)
    root = str(chain[-1]).strip().partition("\n")[0] or type(chain[-1]).__name__
    if any(isinstance(each, RepositoryNotFoundError) for each in chain):
        return "no folder has that name, and the hub has no such model that you may read"
    if any(isinstance(each, LocalEntryNotFoundError) for each in chain):
        return f"it is not in the cache, and asking the hub over the network failed: {root}"
    return root
