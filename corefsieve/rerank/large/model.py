"""A tuned encoder with its heads, as a re-ranker that gives its opinion of the rules' answers."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.errors import ModelError
from corefsieve.rerank.hub import load_or_repair, require_extra
from corefsieve.rerank.large.evidence import Names, gather, mentions_by_word
from corefsieve.rerank.large.heads import Answers, Reader
from corefsieve.rerank.large.kernels import Kernels
from corefsieve.rerank.large.transformer import FILES, WINDOW, load_transformer
from corefsieve.rerank.network import Array
from corefsieve.sieves.hooks import Opinion

_SLIGHTEST = 0.002  # the probability under which a candidate is not worth naming


@dataclass(eq=False)
class TunedReranker:
    """It can be pickled, and loads its encoder on first use."""

    name: str
    encoder: str
    features: list[str]
    weights: dict[str, Array]
    trained_on: str = ""
    # As a row of a scheme's confidences: precision at even odds, and the slope in log odds.
    # These were read off OntoGUM dev, since the model is too sure of the text that it learnt from.
    calibration: tuple[float, float] = (0.45, 0.7)

    def __post_init__(self) -> None:
        require_extra()

    def download(self) -> None:
        load_or_repair(load_transformer, self.encoder, FILES)

    def review(self, discourse: Discourse, reported: Collection[Mention]) -> Iterator[Opinion]:
        document, kernels = discourse.document, Kernels()
        transformer = load_transformer(self.encoder)
        if transformer.width != len(self.weights["word"]):
            raise ModelError(f"the encoder '{self.encoder}' is not the one that was trained")
        mentions = mentions_by_word(discourse, reported)
        reader = Reader(gather(discourse, reported, Names(self.features)), self.weights, kernels)
        numbers: dict[int, int] = {}  # of the opinions, by word
        for window in transformer.pieces.windows(document, WINDOW):
            frozen = transformer.frozen(document, window)
            encoded = transformer.encoded(document, window, frozen, self.weights, kernels)
            if answers := reader.read(window, encoded):
                yield from _opinions(answers, mentions, numbers)


def _opinions(
    answers: Answers, mentions: dict[int, Mention], numbers: dict[int, int]
) -> Iterator[Opinion]:
    assert answers.edges is not None
    options, scores = answers.antecedents
    odds = np.exp(scores.astype(np.float64).clip(max=50))
    chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    firsts, lasts = (at[np.arange(len(at)), each.argmax(axis=1)] for at, each in answers.edges)
    alone = answers.odds[np.searchsorted(answers.referring, answers.words)] > 0
    for row, word in enumerate(answers.words.tolist()):
        pairs = zip(options[row].tolist(), chances[row].tolist(), strict=True)
        antecedents = {numbers[other]: chance for other, chance in pairs if chance > _SLIGHTEST}
        numbers[word] = len(numbers)
        span = int(firsts[row]), int(lasts[row]) + 1
        yield Opinion(span, mentions.get(word), antecedents, bool(alone[row]))
