import multiprocessing
import os
import sys
import threading
import time
from importlib import import_module

import pytest

import corefsieve
from corefsieve import forking

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
TEXT = "Ada lost her keys. She found them later."


def child_ends(work, beside, inside):
    """Fork once the other thread is inside its work, and do the same work in the child."""
    (thread := threading.Thread(target=beside)).start()
    inside.wait()
    (child := multiprocessing.get_context("fork").Process(target=work)).start()
    child.join(30)
    child.kill()
    thread.join()
    return child.exitcode == 0


@pytest.mark.parametrize(
    "busy", ["corefsieve.syntax.pipeline._copy_parse", "corefsieve.result.cluster_name"]
)
def test_a_child_resolves_whatever_another_thread_was_doing(monkeypatch, busy):
    module, _, name = busy.rpartition(".")
    original, inside = getattr(import_module(module), name), threading.Event()

    def slow(*arguments):
        if not inside.is_set():
            inside.set()
            time.sleep(0.3)
        return original(*arguments)

    def work():
        assert corefsieve.resolve(TEXT).clusters[0].name == "Ada"

    monkeypatch.setattr(busy, slow)

    assert child_ends(work, work, inside)


def test_a_fork_waits_for_a_late_import(monkeypatch, tmp_path):
    (tmp_path / "late.py").write_text("import sys, time; sys.inside.set(); time.sleep(0.3)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "inside", threading.Event(), raising=False)
    monkeypatch.setattr(forking, "_IMPORTED_LATE", {"late"})

    assert child_ends(lambda: import_module("late"), lambda: import_module("late"), sys.inside)
