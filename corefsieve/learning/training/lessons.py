"""What a re-ranker would have been asked about annotated documents, with the right answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.weights import right_options
from corefsieve.rerank.features import option_features
from corefsieve.rerank.inputs import Inputs
from corefsieve.rerank.network import Array
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Question
from corefsieve.sieves.weighing import Factors


@dataclass(slots=True)
class Rows:
    """Inputs of a network, each with its targets."""

    named: list[Factors] = field(default_factory=list)
    vectors: list[Array] = field(default_factory=list)
    targets: list[tuple[bool, ...]] = field(default_factory=list)


@dataclass(slots=True)
class Lessons:
    """The options of each question in turn, and the spans."""

    links: Rows = field(default_factory=Rows)
    sizes: list[int] = field(default_factory=list)  # how many options each question has
    rule_scores: list[float] = field(default_factory=list)
    is_pair: list[bool] = field(default_factory=list)
    sieves: set[str] = field(default_factory=set)
    spans: Rows = field(default_factory=Rows)


class Listener:
    """A re-ranker that notes each question about one example, and abstains."""

    def __init__(self, sieves: Sequence[str], whole_clusters: bool) -> None:
        self.sieves, self._whole = sieves, whole_clusters
        self.lessons = Lessons()
        self._labels: dict[Mention, int] = {}

    def turn_to(self, example: Example, inputs: Inputs) -> None:
        self._example, self._inputs = example, inputs

    def score_mentions(self, mentions: Sequence[Mention], document: Document, _: None) -> None:
        example, rows = self._example, self.lessons.spans
        self._labels = example.labels(mentions)
        phrases = [mention for mention in mentions if mention.kind in ("name", "nominal")]
        if not example.complete or not phrases:
            return
        exact = example.exact_labels(mentions)
        firsts = [min(spans)[0] for spans in example.clusters]
        for mention in phrases:
            label = self._labels.get(mention)
            rows.named.append(self._inputs.named(mention))
            rows.targets.append(
                (mention in exact, label is not None and firsts[label] < mention.start)
            )
        if (vectors := self._inputs.mention_vectors(phrases)) is not None:
            rows.vectors.append(vectors)

    def __call__(self, question: Question) -> None:
        options, inputs, lessons = question.candidates, self._inputs, self.lessons
        right = right_options(
            self._example, self._labels, question.anaphor, options, question.discourse
        )
        if not any(right):
            return
        anaphor = inputs.named(question.anaphor, "anaphor:")
        for place, option in enumerate(options):
            named = option_features(question, place, self._whole) | anaphor
            if option.mention:
                named |= inputs.named(option.mention, "antecedent:")
            lessons.links.named.append(named)
            lessons.links.targets.append((right[place],))
            lessons.rule_scores.append(option.score / POINTS)
            lessons.is_pair.append(option.mention is not None)
        if (vectors := inputs.pair_vectors(question)) is not None:
            lessons.links.vectors.append(vectors.astype(np.float32))
        lessons.sizes.append(len(options))
        lessons.sieves.add(question.sieve)
