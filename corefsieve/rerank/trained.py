"""The re-rankers that `train` makes. They run on NumPy, with an encoder if they are neural."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.rerank.encoder import Encoder
from corefsieve.rerank.features import option_features
from corefsieve.rerank.inputs import Inputs, incompatible
from corefsieve.rerank.network import Array, Network
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Question

WHOLE_CLUSTERS = ("entity", "neural")
# A link is worth making at somewhat under even odds, as a missed one costs two mentions.
_BOLDNESS = 0.75
# In log odds: below these a span is dropped, and a phrase gets no second look.
_LEAST_MENTION = -3.0
_LEAST_ANAPHORIC = -2.5
_BATCH = 2000


@dataclass(slots=True)
class _Prepared:
    inputs: Inputs
    anaphoric: dict[Mention, float] = field(default_factory=dict)
    as_antecedent: dict[Mention, Array] = field(default_factory=dict)


@dataclass(eq=False)
class TrainedReranker:
    """Scores links, and with `spans` also whether a span is a mention and is anaphoric."""

    kind: str
    sieves: tuple[str, ...]
    links: Network
    spans: Network | None = None
    encoder: Encoder | None = None
    projection: Array | None = None
    trained_on: str = ""
    closest_first: bool = False

    @property
    def name(self) -> str:
        return self.kind

    def download(self) -> None:
        if self.encoder:
            self.encoder.download()

    def prepare(self, document: Document) -> _Prepared:
        inputs = Inputs(document)
        if self.encoder is not None and self.projection is not None:
            inputs.encode(document, self.encoder, self.projection)
        return _Prepared(inputs)

    def score_mentions(
        self, mentions: Sequence[Mention], document: Document, prepared: _Prepared
    ) -> list[float] | None:
        if self.spans is None:
            return None
        phrases = [mention for mention in mentions if mention.kind in ("name", "nominal")]
        scores = {}
        for start in range(0, len(phrases), _BATCH):
            batch = phrases[start : start + _BATCH]
            inputs = self.spans.named([prepared.inputs.named(mention) for mention in batch])
            if (vectors := prepared.inputs.mention_vectors(batch)) is not None:
                inputs += self.spans.dense(vectors)
            outputs = self.spans.finish(inputs).tolist()
            for mention, (is_mention, is_anaphoric) in zip(batch, outputs, strict=True):
                scores[mention] = is_mention - _LEAST_MENTION
                prepared.anaphoric[mention] = is_anaphoric
        return [scores.get(mention, 0.0) for mention in mentions]

    def __call__(self, question: Question) -> list[float] | None:
        prepared: _Prepared = question.prepared
        anaphor, options = question.anaphor, question.candidates
        if (
            question.sieve == "second-look"
            and prepared.anaphoric.get(anaphor, 0) < _LEAST_ANAPHORIC
        ):
            return None
        outputs = self.links.finish(self._inputs(question, prepared))[:, 0].tolist()
        if self.kind == "mention-pair":
            return self._decoded(question, outputs)
        return [
            option.score / POINTS + output - _BOLDNESS * (option.mention is None)
            for option, output in zip(options, outputs, strict=True)
        ]

    def _inputs(self, question: Question, prepared: _Prepared) -> Array:
        inputs, known, options = prepared.inputs, prepared.as_antecedent, question.candidates
        whole = self.kind in WHOLE_CLUSTERS
        fresh = [o.mention for o in options if o.mention and o.mention not in known]
        sums = self.links.named(
            [
                *(option_features(question, place, whole) for place in range(len(options))),
                inputs.named(question.anaphor, "anaphor:"),
                *(inputs.named(mention, "antecedent:") for mention in fresh),
            ]
        )
        known.update(zip(fresh, sums[len(options) + 1 :].copy(), strict=True))
        total: Array = sums[: len(options)] + sums[len(options)]
        for row, option in zip(total, options, strict=True):
            if option.mention:
                row += known[option.mention]
        if (vectors := inputs.pair_vectors(question)) is not None:
            if self.encoder and vectors.shape[1] != self.links.dense_inputs:
                raise incompatible(self.encoder)
            total += self.links.dense(vectors)
        return total

    def _decoded(self, question: Question, odds: list[float]) -> list[float]:
        """Each pair was judged alone. The likeliest good one wins, or else the closest."""
        options, anaphor = question.candidates, question.anaphor
        scores = [
            odd if option.mention else -_BOLDNESS for option, odd in zip(options, odds, strict=True)
        ]
        good = [
            (abs(anaphor.index - option.mention.index), place)
            for place, option in enumerate(options)
            if option.mention and scores[place] > -_BOLDNESS
        ]
        if self.closest_first and good:
            scores[min(good)[1]] = float(np.max(scores)) + 0.01
        return scores
