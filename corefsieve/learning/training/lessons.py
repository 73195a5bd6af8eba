"""What a re-ranker would have been asked about annotated documents, with the right answers."""

from collections.abc import Sequence

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.weights import right_options
from corefsieve.rerank.features import option_features
from corefsieve.rerank.inputs import Inputs
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.hooks import Question
from corefsieve.sieves.weighing import Factors


class Lessons:
    """A re-ranker that abstains, and notes the options of each question in turn."""

    def __init__(self, sieves: Sequence[str], whole_clusters: bool) -> None:
        self.sieves, self._whole = sieves, whole_clusters
        self.named: list[Factors] = []
        self.is_right: list[bool] = []
        self.is_pair: list[bool] = []
        self.rule_scores: list[float] = []
        self.sizes: list[int] = []  # how many options each question has
        self.asked: set[str] = set()  # by these sieves

    def turn_to(self, example: Example) -> None:
        self._example, self._inputs = example, Inputs(example.document)

    def score_mentions(self, mentions: Sequence[Mention], document: Document, _: None) -> None:
        self._labels = self._example.labels(mentions)

    def __call__(self, question: Question) -> None:
        options, inputs = question.candidates, self._inputs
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
            self.named.append(named)
            self.rule_scores.append(option.score / POINTS)
            self.is_pair.append(option.mention is not None)
        self.is_right += right
        self.sizes.append(len(options))
        self.asked.add(question.sieve)
