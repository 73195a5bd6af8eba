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
from corefsieve.learning.training.lessons import Lessons, Listener
from corefsieve.rerank.encoder import DEFAULT, Encoder
from corefsieve.rerank.inputs import Inputs
from corefsieve.rerank.large.model import TunedReranker
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.network import Array
from corefsieve.rerank.storage import KINDS, read_model, write_model
from corefsieve.rerank.trained import WHOLE_CLUSTERS, TrainedReranker
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme
from corefsieve.schemes.loading import rules_of

LARGE = "neural-large"
_EPOCHS = 4
_DIMENSIONS = 128
_FEWEST_QUESTIONS = 20
_SAMPLED_DOCUMENTS = 30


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
    library, extra = ("torch", "transformers") if kind == LARGE else ("sklearn", "learn")
    if not find_spec(library):
        raise missing_extra(f"training '{kind}'" if kind == LARGE else "train", extra)
    frozen = Encoder(encoder or DEFAULT) if kind == "neural" else None
    reader = Resolver(rules_of(scheme), model=model, fast=fast)
    examples = [Example.of(each, reader.parse(unlabelled(each))) for each in finished(gold)]
    if not any(len(cluster) > 1 for example in examples for cluster in example.clusters):
        raise InputError("the documents have no links to learn from")
    scratch = Path(output, "unfinished")
    trained = (
        _tuned(examples, reader, encoder, scratch, seed)
        if kind == LARGE
        else fit_reranker(examples, kind, reader.scheme, frozen, seed)
    )
    trained.trained_on = f"{len(examples)} documents, under the scheme {reader.scheme.name}"
    write_model(trained, Path(output))
    if kind == LARGE:
        rmtree(scratch)


def _tuned(
    examples: Sequence[Example], rules: Resolver, encoder: str | None, scratch: Path, seed: int
) -> TunedReranker:
    """Go on from the model that ships, unless another encoder is wanted."""
    from corefsieve.learning.training.large.procedure import Course, tune

    shipped = read_model(SHIPPED / LARGE)
    assert isinstance(shipped, TunedReranker)
    start = shipped if encoder in (None, shipped.encoder) else None
    course = Course([[example] for example in examples], [rules], _EPOCHS)
    with writing(scratch):
        return tune([course], encoder or shipped.encoder, scratch, seed, start)


def fit_reranker(
    examples: Sequence[Example], kind: str, scheme: Scheme, encoder: Encoder | None, seed: int
) -> TrainedReranker:
    """Learn from the choices that the scheme's own sieves face on the examples."""
    from corefsieve.learning.training.descent import competing, fit_network, independent

    projection = _projection(examples, encoder) if encoder else None
    lessons = _lessons(examples, kind, scheme, encoder, projection)
    if len(lessons.sizes) < _FEWEST_QUESTIONS:
        raise InputError(
            f"the documents hold {len(lessons.sizes)} choices to learn from, and at least "
            f"{_FEWEST_QUESTIONS} are needed; twenty documents are a fair start"
        )
    targets = np.array(lessons.links.targets, np.float32)
    if kind == "mention-pair":
        loss = independent(targets, np.array(lessons.is_pair, np.float32)[:, None])
    else:
        loss = competing(targets, np.array(lessons.rule_scores, np.float32)[:, None])
    links = fit_network(lessons.links, np.array(lessons.sizes), loss, seed)
    spans = None
    if encoder and lessons.spans.named:
        loss = independent(np.array(lessons.spans.targets, np.float32))
        spans = fit_network(lessons.spans, np.ones(len(lessons.spans.named), np.int64), loss, seed)
    return TrainedReranker(kind, tuple(sorted(lessons.sieves)), links, spans, encoder, projection)


def _lessons(
    examples: Sequence[Example],
    kind: str,
    scheme: Scheme,
    encoder: Encoder | None,
    projection: Array | None,
) -> Lessons:
    sieves = [name for name in scheme.rerank.sieves if encoder or name != "second-look"]
    listener = Listener(sieves, kind in WHOLE_CLUSTERS)
    resolver = Resolver(scheme, reranker=listener)
    for example in examples:
        inputs = Inputs(example.document)
        if encoder and projection is not None:
            inputs.encode(example.document, encoder, projection)
        listener.turn_to(example, inputs)
        resolver.resolve(example.document)
    return listener.lessons


def _projection(examples: Sequence[Example], encoder: Encoder) -> Array:
    """Return the principal directions of nouns' and pronouns' vectors, partly whitened."""
    sample = []
    for example in examples[:: -(-len(examples) // _SAMPLED_DOCUMENTS)]:
        if tokens := example.document.tokens:
            vectors = np.concatenate([each.vectors for each in encoder.windows(example.document)])
            sample.append(vectors[[t.pos in ("NOUN", "PROPN", "PRON", "VERB") for t in tokens]])
    variances, directions = np.linalg.eigh(np.cov(np.concatenate(sample).T))
    variances, directions = variances[::-1].clip(1e-6), directions[:, ::-1]
    scaled = directions / (variances * variances[0]) ** 0.25 / 2
    # Rounded as it will be saved, so that training and use see the same vectors.
    projection: Array = scaled[:, :_DIMENSIONS].astype(np.float16).astype(np.float32)
    return projection
