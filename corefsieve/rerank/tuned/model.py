"""A tuned encoder with its heads, as a re-ranker that gives its opinion of the rules' answers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.errors import ModelError
from corefsieve.rerank.hub import load_or_repair, require_extra
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes
from corefsieve.rerank.tuned.evidence import Columns, Names, gather, marker, mentions_by_word
from corefsieve.rerank.tuned.genders import blends
from corefsieve.rerank.tuned.graph import Graph, load_graph
from corefsieve.rerank.tuned.heads import Answers, Choices, Reader
from corefsieve.rerank.tuned.kernels import Kernels
from corefsieve.rerank.tuned.sources import FILES, is_graph
from corefsieve.rerank.tuned.transformer import Transformer, is_change, load_transformer
from corefsieve.schemes import Scheme
from corefsieve.sieves.hooks import Opinion

_SLIGHTEST = 0.002  # the probability under which a candidate is not worth naming
# The log odds by which another edge must beat the rules'. A model has learnt the spans of its
# lessons by heart, and so trusts itself too much on new text.
_LEAD_TO_RESIZE = 0.7


@dataclass(eq=False)
class TunedReranker:
    """It can be pickled, and loads its encoder on first use."""

    name: str
    encoder: str
    features: list[str]
    weights: dict[str, Array]
    trained_on: str = ""
    # As a row of a scheme's confidences: precision at even odds, and the slope in log odds.
    calibration: tuple[float, float] = (0.45, 0.7)
    confidences: dict[str, tuple[float, float]] = field(default_factory=dict)  # of some pronouns
    threshold: float | None = None  # the default of `rewrite`, where it has been measured

    def __post_init__(self) -> None:
        require_extra()

    def download(self) -> None:
        if not is_graph(self.encoder):
            load_or_repair(load_transformer, self.encoder, FILES)

    def loaded(self) -> Graph | Transformer:
        """A graph runs whole, which is quickest, unless the weights change its last layers."""
        is_whole = is_graph(self.encoder) and not any(map(is_change, self.weights))
        encoder = load_graph(self.encoder) if is_whole else load_transformer(self.encoder)
        if encoder.width != len(self.weights["word"]):
            raise ModelError(f"the encoder '{self.encoder}' is not the one that was trained")
        return encoder

    def knows(self, scheme: Scheme) -> bool:
        """Tell whether it was trained on a scheme like this. If not, it revises only pronouns."""
        return set(marker(scheme)) <= set(self.features)

    def review(self, discourse: Discourse, reported: Collection[Mention]) -> Iterator[Opinion]:
        document, encoder = discourse.document, self.loaded()
        mentions = mentions_by_word(discourse, reported)
        evidence = gather(discourse, reported, Names(self.features))
        reader, blended = Reader(evidence, self.weights, Kernels()), blends(discourse)
        numbers: dict[int, int] = {}  # of the opinions, by word
        for window in encoder.pieces.windows(document, encoder.shape.window, blended):
            if answers := reader.read(window, encoder.encode(document, window, self.weights)):
                yield from _opinions(answers, evidence.columns, mentions, numbers)


def _opinions(
    answers: Answers, columns: Columns, mentions: dict[int, Mention], numbers: dict[int, int]
) -> Iterator[Opinion]:
    assert answers.edges is not None
    options, scores = answers.antecedents
    odds = np.exp(scores.astype(np.float64).clip(max=50))
    chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    firsts = _likeliest(answers.edges[0], columns.start[answers.words])
    lasts = _likeliest(answers.edges[1], columns.end[answers.words] - 1)
    alone = answers.odds[np.searchsorted(answers.referring, answers.words)] > 0
    for row, word in enumerate(answers.words.tolist()):
        pairs = zip(options[row].tolist(), chances[row].tolist(), strict=True)
        antecedents = {numbers[other]: chance for other, chance in pairs if chance > _SLIGHTEST}
        numbers[word] = len(numbers)
        span = int(firsts[row]), int(lasts[row]) + 1
        yield Opinion(span, mentions.get(word), antecedents, bool(alone[row]))


def _likeliest(edges: Choices, ruled: Indexes) -> Indexes:
    """Choose each word's edge. Where it is close, the rules' edge stays."""
    scores = edges.scores + _LEAD_TO_RESIZE * (edges.options == ruled[:, None])
    chosen: Indexes = edges.options[np.arange(len(ruled)), scores.argmax(axis=1)]
    return chosen
