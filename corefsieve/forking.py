"""Keeps a process that is forked from inheriting a lock which another thread holds."""

import os
import sys
from functools import cached_property
from importlib import import_module
from threading import RLock

# A fork waits for both, so that the child never has half a model or half a parse.
LOADING, PARSING = RLock(), RLock()
_IMPORTED_LATE = frozenset(
    "corefsieve huggingface_hub nltk onnx onnxruntime pooch safetensors scipy spacy tokenizers "
    "torch transformers".split()
)


def _before() -> None:
    LOADING.acquire()
    PARSING.acquire()
    for name, module in sys.modules.copy().items():
        if name.partition(".")[0] in _IMPORTED_LATE:
            if getattr(getattr(module, "__spec__", None), "_initializing", False):
                import_module(name)  # waits for the thread that is importing it


def _after() -> None:
    PARSING.release()
    LOADING.release()


def _renew_property_locks() -> None:
    """Before Python 3.12, each cached property has one lock for all instances of its class."""
    for name, module in sys.modules.copy().items():
        if name.startswith("corefsieve."):
            for owner in filter(lambda value: isinstance(value, type), vars(module).values()):
                for member in vars(owner).values():
                    if isinstance(member, cached_property) and hasattr(member, "lock"):
                        member.lock = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
    os.register_at_fork(after_in_child=_renew_property_locks)
