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
from corefsieve.learning.training.large.descent import Descent, FrozenCache, Lesson, fresh_weights
from corefsieve.learning.training.large.targets import targets_of
from corefsieve.rerank.large.evidence import Names
from corefsieve.rerank.large.genders import with_genders_swapped
from corefsieve.rerank.large.model import TunedReranker
from corefsieve.rerank.large.transformer import Transformer, load_transformer
from corefsieve.resolver import Resolver

KIND = "neural-large"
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
    encoder: str,
    scratch: Path,
    seed: int = 0,
    start: TunedReranker | None = None,
    watch: Callable[[float], None] | None = None,
) -> TunedReranker:
    """Train from nothing, or on from `start`. What is in `scratch` lets a stopped run go on.

    `watch` is told the share that is done, in place of the usual display.
    """
    scratch.mkdir(parents=True, exist_ok=True)
    transformer, chance = load_transformer(encoder), random.Random(seed)
    names = Names(start.features if start else ("",), growing=True)
    timed: list[tuple[float, Lesson]] = []
    console = Console(stderr=True, quiet=watch is not None)
    with Progress(console=console, disable=console.quiet or not console.is_terminal) as progress:
        for course in courses:
            for keys in progress.track(course.documents, description="Applying the rules"):
                versions = _versions(keys, chance)[: course.epochs]
                for first, version in enumerate(versions):
                    epochs = range(first, course.epochs, len(versions))
                    for lesson in _lessons(version, course.resolvers, transformer, names):
                        # Each course is spread evenly over the whole run.
                        timed += [((n + chance.random()) / course.epochs, lesson) for n in epochs]
        lessons = [lesson for _, lesson in sorted(timed, key=lambda pair: pair[0])]
        weights = start.weights if start else fresh_weights(transformer, seed)
        descent = Descent(
            transformer, weights, FrozenCache(encoder, scratch), scratch / "state.npz"
        )
        task, losses = progress.add_task("Training", total=len(lessons)), []

        def report(done: int, loss: float) -> None:
            progress.update(task, completed=done)
            losses.append(loss)
            if watch:
                watch(done / len(lessons))
            if not console.is_terminal and len(losses) % 50 == 0:
                console.print(f"{done} of {len(lessons)}, loss {np.mean(losses[-50:]):.3f}")

        weights = descent.run(lessons, seed, _GENTLY if start else 1.0, report)
    return TunedReranker(KIND, encoder, list(names.numbers), weights)


def _versions(keys: Sequence[Example], chance: random.Random) -> list[Sequence[Example]]:
    """Return a document as it is and with its genders swapped, so that no trade has a gender."""
    if (other := with_genders_swapped(keys[0].document)) is None:
        return [keys]
    return chance.sample([keys, [replace(key, document=other) for key in keys]], 2)


def _lessons(
    examples: Sequence[Example], resolvers: Sequence[Resolver], encoder: Transformer, names: Names
) -> Iterator[Lesson]:
    document = examples[0].document
    keys = [targets_of(*pair, names) for pair in zip(examples, resolvers, strict=False)]
    windows = list(encoder.pieces.windows(document, _WINDOW))
    if not keys[0].complete:
        labelled = keys[0].labelled
        windows = [w for w in windows if ((w.start <= labelled) & (labelled < w.end)).any()]
    most = _MOST_WINDOWS if keys[0].complete else _MOST_WINDOWS // 2
    for first in range(0, len(windows), most):
        yield Lesson(document, windows[first : first + most], keys)
