"""From annotated documents to a trained re-ranker."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from shutil import rmtree

import numpy as np

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError, missing_extra, unknown
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import finished, unlabelled
from corefsieve.files import writing
from corefsieve.learning.training.lessons import Lessons
from corefsieve.rerank.loading import shipped_model
from corefsieve.rerank.storage import KINDS, TUNED_KINDS, write_model
from corefsieve.rerank.trained import WHOLE_CLUSTERS, TrainedReranker
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme
from corefsieve.schemes.loading import rules_of

_EPOCHS = 4
_FEWEST_QUESTIONS = 20


def train(
    gold: Iterable[AnnotatedDocument],
    output: str | Path,
    kind: str = "entity",
    *,
    scheme: str | Path | Scheme = "ontonotes",
    model: str | None = None,
    fast: bool = False,
    encoder: str | None = None,
    seed: int = 0,
) -> None:
    """Train a re-ranker of this kind, and save it in the folder `output`."""
    if kind not in KINDS:
        raise unknown("kind of re-ranker", kind, KINDS)
    if kind in TUNED_KINDS:
        require_torch(kind)
    elif not find_spec("sklearn"):
        raise missing_extra("train", "learn")
    reader = Resolver(rules_of(scheme), model=model, fast=fast)
    examples = [Example.of(each, reader.parse(unlabelled(each))) for each in finished(gold)]
    if not any(len(cluster) > 1 for example in examples for cluster in example.clusters):
        raise InputError("the documents have no links to learn from")
    scratch = Path(output, "unfinished")
    trained = (
        _tuned(examples, reader, shipped_model(kind), encoder, scratch, seed)
        if kind in TUNED_KINDS
        else fit_reranker(examples, kind, reader.scheme, seed)
    )
    trained.trained_on = f"{len(examples)} documents, under the scheme {reader.scheme.name}"
    write_model(trained, Path(output))
    if kind in TUNED_KINDS:
        rmtree(scratch)


def require_torch(kind: str) -> None:
    if not find_spec("torch"):
        raise missing_extra(f"training '{kind}'", "transformers")


def _tuned(
    examples: Sequence[Example],
    rules: Resolver,
    start: TunedReranker,
    encoder: str | None,
    scratch: Path,
    seed: int,
) -> TunedReranker:
    """Go on from the model that ships, unless another encoder is wanted."""
    from corefsieve.learning.training.tuned.procedure import Course, tune

    if encoder not in (None, start.encoder):
        start = TunedReranker(start.name, encoder or "", [""], {})
    with writing(scratch):
        return tune([Course([[e] for e in examples], [rules], _EPOCHS)], start, scratch, seed)


def fit_reranker(
    examples: Sequence[Example], kind: str, scheme: Scheme, seed: int
) -> TrainedReranker:
    """Learn from the choices that the scheme's own sieves face on the examples."""
    from corefsieve.learning.training.descent import competing, fit_network, independent

    sieves = [name for name in scheme.rerank.sieves if name != "second-look"]
    lessons = Lessons(sieves, kind in WHOLE_CLUSTERS)
    resolver = Resolver(scheme, reranker=lessons)
    for example in examples:
        lessons.turn_to(example)
        resolver.resolve(example.document)
    if len(lessons.sizes) < _FEWEST_QUESTIONS:
        raise InputError(
            f"the documents hold {len(lessons.sizes)} choices to learn from, and at least "
            f"{_FEWEST_QUESTIONS} are needed; twenty documents are a fair start"
        )
    targets = np.array(lessons.is_right, np.float32)[:, None]
    if kind == "mention-pair":
        loss = independent(targets, np.array(lessons.is_pair, np.float32)[:, None])
    else:
        loss = competing(targets, np.array(lessons.rule_scores, np.float32)[:, None])
    links = fit_network(lessons.named, np.array(lessons.sizes), loss, seed)
    return TrainedReranker(kind, tuple(sorted(lessons.asked)), links)
