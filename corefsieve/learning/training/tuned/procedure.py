"""From annotated documents to a tuned re-ranker."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import Progress

from corefsieve.evaluation.gold import Example
from corefsieve.learning.training.tuned.descent import (
    Descent,
    FrozenCache,
    Lesson,
    starting_weights,
)
from corefsieve.learning.training.tuned.targets import targets_of
from corefsieve.rerank.tuned.evidence import Names
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.rerank.tuned.transformer import TUNED, Transformer, load_transformer
from corefsieve.resolver import Resolver

_WINDOW = 384  # pieces: fewer than in use, since attention costs most in training
_MOST_WINDOWS = 8  # in one lesson
_GENTLY = 0.5  # the pace of a model that has been trained before


class Course(NamedTuple):
    """Documents, how often to read them, and their keys: one for each resolver's scheme."""

    documents: Sequence[Sequence[Example]]
    resolvers: Sequence[Resolver]
    epochs: int


def tune(
    courses: Sequence[Course],
    start: TunedReranker,
    scratch: Path,
    seed: int = 0,
    watch: Callable[[float], None] | None = None,
    tuned: int = TUNED,
) -> TunedReranker:
    """Train on from `start`, which may have no weights. `scratch` lets a stopped run go on.

    `watch` is told the share that is done, in place of the usual display. `tuned` is the number
    of last layers to change.
    """
    scratch.mkdir(parents=True, exist_ok=True)
    transformer, chance = load_transformer(start.encoder), random.Random(seed)
    names = Names(start.features, growing=True)
    timed: list[tuple[float, Lesson]] = []
    console = Console(stderr=True, quiet=watch is not None)
    with Progress(console=console, disable=console.quiet or not console.is_terminal) as progress:
        for course in courses:
            for keys in progress.track(course.documents, description="Applying the rules"):
                for lesson in _lessons(keys, course.resolvers, transformer, names):
                    # Each course is spread evenly over the whole run.
                    epochs = range(course.epochs)
                    timed += [((n + chance.random()) / course.epochs, lesson) for n in epochs]
        lessons = [lesson for _, lesson in sorted(timed, key=lambda pair: pair[0])]
        weights = starting_weights(transformer, start.weights, tuned, seed)
        cache = FrozenCache(start.encoder, weights, tuned, scratch)
        descent = Descent(transformer, weights, cache, scratch / "state.npz")
        task, losses = progress.add_task("Training", total=len(lessons)), []

        def report(done: int, loss: float) -> None:
            progress.update(task, completed=done)
            losses.append(loss)
            if watch:
                watch(done / len(lessons))
            if not console.is_terminal and len(losses) % 50 == 0:
                console.print(f"{done} of {len(lessons)}, loss {np.mean(losses[-50:]):.3f}")

        weights = descent.run(lessons, seed, _GENTLY if start.weights else 1.0, report)
    return replace(start, features=list(names.numbers), weights=weights, threshold=None)


def _lessons(
    examples: Sequence[Example], resolvers: Sequence[Resolver], encoder: Transformer, names: Names
) -> Iterator[Lesson]:
    document = examples[0].document
    keys = [targets_of(*pair, names) for pair in zip(examples, resolvers, strict=False)]
    windows = list(encoder.pieces.windows(document, _WINDOW, keys[0].blends))
    if not keys[0].complete:
        labelled = keys[0].labelled
        windows = [w for w in windows if ((w.start <= labelled) & (labelled < w.end)).any()]
    most = _MOST_WINDOWS if keys[0].complete else _MOST_WINDOWS // 2
    for first in range(0, len(windows), most):
        yield Lesson(document, windows[first : first + most], keys)
