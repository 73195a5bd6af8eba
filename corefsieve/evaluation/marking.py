"""Marking students' sieves. Each file runs in a process of its own, which may fail in any way."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from corefsieve.corpus.workers import WorkerDiedError, Workers
from corefsieve.document.parsed import Document
from corefsieve.errors import CorefsieveError, InputError
from corefsieve.evaluation.cases import Case, faults
from corefsieve.resolver import Resolver

Maker = Callable[..., Resolver]  # takes `plug_in`, and can be pickled


class Marks(NamedTuple):
    file: str
    passed: list[bool]  # for each case
    error: str  # the first, if its code failed


def mark(folder: Path, cases: Sequence[Case], make: Maker, seconds: float) -> Iterator[Marks]:
    """Yield the marks of each Python file in a folder. Each has `seconds` for all the cases."""
    files = sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() == ".py"
        and not any(p[0] == "." for p in file.relative_to(folder).parts)
    )
    if not files:
        raise InputError("has no .py file to mark", folder)
    reader = make(plug_in=None, sieves=None)
    documents = [reader.parse(case.text) for case in cases]
    for file in files:
        passed, deadline = [False] * len(cases), monotonic() + seconds
        errors: list[str] = []
        with closing(Workers(reader, 1)) as worker:
            for number, (case, document) in enumerate(zip(cases, documents, strict=True)):
                task = worker.submit(_passes, make, file, case, document)
                try:
                    passed[number] = task.result(max(deadline - monotonic(), 0))
                except TimeoutError:
                    errors.insert(0, f"stopped at sentence {number + 1}, after {seconds:g} seconds")
                    break
                except WorkerDiedError:
                    errors.append(f"its process ended at sentence {number + 1}")
                except (CorefsieveError, RuntimeError) as error:
                    errors.append(str(error).removeprefix(str(file)).lstrip(":, "))
        yield Marks(file.relative_to(folder).as_posix(), passed, errors[0] if errors else "")


def _passes(reader: Resolver, make: Maker, file: Path, case: Case, document: Document) -> bool:
    for stream in (1, 2):  # what a student prints is no part of the table
        os.dup2(_nowhere(), stream)
    return not faults(case, make(plug_in=file), document)


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
