"""Train `neural` on the teacher's lessons and the train splits, at 1,200 word pieces a second.

    python -m tools.neural.student ../shared/data SCRATCH

A run that was stopped goes on from SCRATCH/state.pt. The finished one leaves SCRATCH/student.pt,
which `tools.neural.export` makes into the model that ships. A second pass, with a new SCRATCH and
`--second` here and in labelling, goes on from that model.
"""

import argparse
import pickle
import random
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from corefsieve import Resolver
from corefsieve.learning.training.tuned.descent import TorchKernels, starting_weights
from corefsieve.learning.training.tuned.procedure import Course
from corefsieve.learning.training.tuned.targets import targets_of
from corefsieve.rerank.loading import shipped_model
from corefsieve.rerank.pieces import Indexes, Pieces
from corefsieve.rerank.tuned import heads
from corefsieve.rerank.tuned.evidence import Names
from corefsieve.rerank.tuned.kernels import Tensor
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.rerank.tuned.transformer import load_transformer
from tools.corpora import Corpora, each_alone, to_learn
from tools.neural import imitation
from tools.neural.encoder import Encoder
from tools.neural.lessons import PRETRAINED, SHAPE, Lesson, Taught, pages_of

LAYER_RATE, HEAD_RATE = 2.5e-4, 6e-4
STEP_PIECES = 1200
GOLD_FROM = 0.35  # the share of the run before the first labelled document
WITHOUT_LINKS = 0.25  # the share of lessons that hide the rules' links
WITH_EDGES = 0.3  # and of pages on which the edges of mentions are asked for
VECTORS = 3.0  # the weight of the teacher's vectors at the start; it falls to a tenth
GENTLY = 0.3  # the pace of a second pass
AT_ONCE = 4  # documents whose pages take turns
SAVE_SECONDS = 240


def first_courses(corpora: Corpora) -> list[Course]:
    default = [Resolver()]
    return [
        Course(to_learn(corpora.both_gums(), 12), [*default, Resolver("gum")], 3),
        Course(each_alone(corpora.of("litbank")[::2]), [Resolver("litbank")], 1),
        Course(each_alone(corpora.gap()), default, 2),
        Course(each_alone(*map(to_learn, corpora.wide().values())), default, 1),
    ]


def second_courses(corpora: Corpora) -> list[Course]:
    default, gum = [Resolver()], [Resolver("gum")]
    return [
        Course(to_learn(corpora.both_gums(), 12), default + gum, 1),
        Course(each_alone(corpora.of("litbank")[1::8]), [Resolver("litbank")], 1),
        Course(each_alone(corpora.gap()[::2]), default, 1),
        Course(each_alone(*map(to_learn, corpora.wide().values()))[::4], default, 1),
    ]


def gold_lessons(
    courses: list[Course], pieces: Pieces, names: Names, folder: Path
) -> list[list[Path]]:
    """Write a lesson for each labelled document, and return each with its repetitions."""
    folder.mkdir(exist_ok=True)
    written = []
    for course in courses:
        for examples in course.documents:
            written.append([path := folder / f"{len(written):05}.pickle"] * course.epochs)
            if not path.exists():
                pairs = zip(examples, course.resolvers, strict=False)
                keys = [targets_of(*pair, names) for pair in pairs]
                pages = pages_of(examples[0].document, pieces, keys[0].blends)
                labelled = keys[0].labelled
                if not keys[0].complete:
                    pages = [
                        p for p in pages if np.isin(p.referring + p.window.start, labelled).any()
                    ]
                path.write_bytes(pickle.dumps(Lesson(pages, keys)))
    return written


def syllabus(taught: Sequence[Path], gold: list[list[Path]], seed: int) -> list[tuple[float, Path]]:
    """Give each reading its time, from 0 to 1. The taught ones thin out as the others come in."""
    chance = random.Random(seed)
    timed = [(chance.random() ** 1.5, path) for path in taught]
    for readings in gold:
        for number, path in enumerate(readings):
            share = (number + chance.random()) / len(readings)
            timed.append((GOLD_FROM + (1 - GOLD_FROM) * share, path))
    return sorted(timed)


class Undropped(TorchKernels):
    """A text that is read once cannot be learnt by heart."""

    def dropout(self, rows: Tensor, share: float) -> Tensor:
        return rows


class PageReader(heads.Reader):
    """Each page is learnt alone, so no gradient goes back to the pages before."""

    def _remember(self, pool: Indexes, vectors: Tensor) -> None:
        super()._remember(pool, vectors.detach())


def beginner() -> TunedReranker:
    """Return the pretrained encoder under the teacher's heads, but for those that read its own."""
    transformer, teacher = load_transformer(PRETRAINED), shipped_model("neural-large")
    fresh, weights = starting_weights(transformer, {}, 1, 0), {}
    for name, shape in heads.shapes(transformer.width, SHAPE.heads * SHAPE.shown).items():
        weights[name] = teacher.weights[name][: shape[0]].copy()
    weights |= {name: 0.3 * fresh[name] for name in ("word", "edge.token")}
    weights["pair"][-2 * SHAPE.heads * SHAPE.shown :] = 0
    return TunedReranker("neural", PRETRAINED, teacher.features, weights)


class Student:
    def __init__(self, start: TunedReranker) -> None:
        self.encoder, self.features = Encoder(load_transformer(start.encoder)), start.features
        self.heads = {name: torch.tensor(array) for name, array in start.weights.items()}
        self.arrays = self.encoder.arrays | self.heads
        for array in (*self.arrays.values(), *self.encoder.halves.values()):
            array.requires_grad_()
        matrices = [self.arrays[name] for name in self.encoder.halves]
        others = [a for name, a in self.encoder.arrays.items() if name not in self.encoder.halves]
        self.rates = (LAYER_RATE, 2 * LAYER_RATE, HEAD_RATE)
        groups = [{"params": group} for group in (matrices, others, list(self.heads.values()))]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)

    def restore(self, arrays: dict[str, torch.Tensor]) -> None:
        for name, array in arrays.items():
            self.arrays[name].data.copy_(array)
        self._copy_halves()

    def _copy_halves(self) -> None:
        for name, half in self.encoder.halves.items():
            half.data.copy_(self.arrays[name].data)

    def losses(self, lesson: Lesson, vectors: float) -> Iterator[tuple[int, dict[str, Tensor]]]:
        """Yield the size and the losses of each page."""
        is_taught = isinstance(lesson.keys[0], Taught)
        kernels, readers = Undropped() if is_taught else TorchKernels(), []
        for key in lesson.keys:
            evidence = (
                key.evidence.without_links() if torch.rand(()) < WITHOUT_LINKS else key.evidence
            )
            wanted = imitation.wanted(key) if is_taught else key.labelled
            readers.append((key, wanted, PageReader(evidence, self.heads, kernels)))
        for page in (page for page in lesson.pages if len(page.referring)):
            encoded, losses = self.encoder(page), Counter()
            for key, wanted, reader in readers:
                edges = bool(torch.rand(()) < WITH_EDGES) if is_taught else key.complete
                answers = reader.read(page.window, encoded, wanted, edges)
                if is_taught:
                    own = encoded.vectors[page.referring].clip(-3, 3) @ self.heads["word"]
                    losses["vectors"] = vectors * imitation.of_vectors(key, encoded.referring, own)
                    losses["taught"] = imitation.of_answers(key, answers)
                else:
                    losses["complete" if key.complete else "pronouns"] += key.loss(answers)
            yield len(page.window.ids), losses

    def step(self, pace: float) -> None:
        for name, half in self.encoder.halves.items():
            self.arrays[name].grad, half.grad = half.grad.float(), None
        torch.nn.utils.clip_grad_norm_(self.arrays.values(), 1.0)
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = pace * rate
        self.optimiser.step()
        self.optimiser.zero_grad()
        self._copy_halves()


def fit(student: Student, paths: list[Path], state: Path, pace: float, vectors: float) -> None:
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    sizes = [sum(len(p.window.ids) for p in pickle.loads(f.read_bytes()).pages) for f in paths]
    shares, begun = np.cumsum(sizes) / sum(sizes), 0
    if state.exists():
        begun, arrays, moments = torch.load(state)
        student.restore(arrays)
        student.optimiser.load_state_dict(moments)
    reading: deque[Iterator] = deque()
    waiting, saved, totals, counts = 0, time.monotonic(), Counter(), Counter()
    while reading or begun < len(paths):
        share = shares[max(begun - 1, 0)]
        if len(reading) < AT_ONCE and begun < len(paths):
            lesson = pickle.loads(paths[begun].read_bytes())
            reading.append(student.losses(lesson, vectors * (1 - 0.9 * share)))
            begun += 1
        elif page := next(pages := reading.popleft(), None):
            size, losses = page
            reading.append(pages)
            (sum(losses.values()) / STEP_PIECES).backward()
            totals.update({name: loss.item() for name, loss in losses.items()})
            counts.update(dict.fromkeys(losses, size))
            waiting += size
        if waiting >= STEP_PIECES:
            student.step(pace * min(share / 0.015, 1, (1.005 - share) / 0.7))
            waiting = 0
            if time.monotonic() - saved > SAVE_SECONDS:
                means = {name: round(total / counts[name], 4) for name, total in totals.items()}
                print(f"{share:.1%} of {sum(sizes):,} pieces; {means}", flush=True)
                torch.save([begun, student.arrays, student.optimiser.state_dict()], state)
                saved, totals, counts = time.monotonic(), Counter(), Counter()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--second", action="store_true", help="go on from the model that ships")
    arguments = parser.parse_args()
    scratch, is_second = arguments.scratch, arguments.second
    student = Student(shipped_model("neural") if is_second else beginner())
    corpora = Corpora(arguments.data, scratch / "parses")
    courses = (second_courses if is_second else first_courses)(corpora)
    pieces = student.encoder.transformer.pieces
    gold = gold_lessons(courses, pieces, Names(student.features), scratch / "gold")
    paths = [path for _, path in syllabus(sorted(scratch.glob("lessons/*.pickle")), gold, 0)]
    fit(student, paths, scratch / "state.pt", *((GENTLY, 0) if is_second else (1, VECTORS)))
    torch.save(student.arrays, scratch / "student.pt")
    (scratch / "state.pt").unlink(missing_ok=True)


if __name__ == "__main__":
    main()
