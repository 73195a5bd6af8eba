"""A resolver that needs no model and misbehaves on request, for workers to import."""

import json
import os
import signal
import time
from pathlib import Path
from types import SimpleNamespace

from corefsieve.errors import InputError, ModelError

LOADS = []


class Obedient:
    """Does what the first word of a text says, with the second word as a file's name."""

    sieve_names = ("obey",)

    def __init__(self, name="plain"):
        self.name = name

    def __setstate__(self, state):
        LOADS.append(state)
        self.__dict__.update(state)

    @property
    def scheme(self):
        return SimpleNamespace(model_dump=lambda: {"name": self.name})

    def pipe(self, texts):
        return iter([self.resolve(text) for text in texts])

    def resolve(self, text, context=None):
        order, argument, *_ = [*text.split(), "", ""]
        if order == "die" or (order == "die-once" and first_time(argument)):
            os.kill(os.getpid(), signal.SIGKILL)
        if order == "stop-once" and first_time(argument):
            raise ModelError("no model")
        if order == "refuse":
            raise InputError("too long")
        if order == "crash":
            raise KeyError("oops")
        if order == "wait" and first_time(argument):
            wait_for(lambda: not Path(argument).exists())
        resolution = SimpleNamespace(document=SimpleNamespace())
        return Answer(text, resolution)


class Answer:
    def __init__(self, text, resolution):
        self.text, self.resolution = text, resolution

    def to_dict(self):
        return {"text": self.text}


def first_time(name):
    """Leave this process's id in a file, unless one was left before."""
    seen = Path(f"{name}.seen")
    if seen.exists():
        return False
    seen.write_text(str(os.getpid()))
    seen.with_name(f"{seen.name}.draft").write_text(str(os.getpid()))
    seen.with_name(f"{seen.name}.draft").rename(name)
    return True


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def id_line(result, record):
    return f"{result.resolution.document.id}\n"


def process_and_loads(result, record):
    return os.getpid(), len(LOADS)


def write_records(path, count, **orders):
    """Write records of which four fill a batch. `at_7="die"` sets the eighth's first words."""
    texts = [orders.get(f"at_{n}", "fine") + " ." * 2500 for n in range(count)]
    path.write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))
    return path


def id_lines(count, without=()):
    return "".join(f"{n}\n" for n in range(count) if n not in without)
