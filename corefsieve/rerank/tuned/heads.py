"""From encoded words to mentions, antecedents and edges (after Dobrovolskii 2021).

A word stands for the mention that it heads. A cheap bilinear score picks a few candidates for it,
a small network scores each against "no antecedent", and another picks the span's two edges.
"""

from typing import NamedTuple

import numpy as np

from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes, Window
from corefsieve.rerank.tuned.evidence import (
    MOST_NAMES,
    PAIR_FEATURES,
    PAIR_VALUES,
    Evidence,
    doublings,
)
from corefsieve.rerank.tuned.kernels import Kernels, Tensor
from corefsieve.rerank.tuned.transformer import Encoded, Weights

BARRED = np.float32(-1e4)
_WORD, _PAIR, _PRODUCT, _COARSE, _EDGE = 384, 160, 96, 64, 48  # widths
_CANDIDATES = 20
_UNLIKELIEST = -3.5  # log odds of being a mention, under which a word is passed over
_RECENT, _FAR = 400, 600  # earlier words that stay candidates: all, and the last of their kind
_REACH = (14, 40)  # tokens from a word to its first and last one


def shapes(width: int, heads: int) -> dict[str, tuple[int, ...]]:
    """Name the arrays, for an encoder of this width and this many heads of attention."""
    return {
        "word": (width, _WORD), "word.names": (MOST_NAMES, _WORD), "mention": (_WORD, 1),
        "anaphor": (_WORD, _PAIR + _PRODUCT + _COARSE),
        "antecedent": (_WORD, _PAIR + _PRODUCT + _COARSE), "coarse.names": (80, 1),
        "pair": (_PRODUCT + 2 * heads, _PAIR), "pair.names": (PAIR_FEATURES * PAIR_VALUES, _PAIR),
        "pair.hidden": (_PAIR, 64), "pair.score": (64, 1), "gender": (_WORD, 1),
        "edge.token": (width, 2 * _EDGE), "edge.word": (_WORD, 2 * _EDGE),
        "edge.names": (2 * MOST_NAMES + 64, 2 * _EDGE), "edge.score": (2 * _EDGE, 1),
    }  # fmt: skip


class Choices(NamedTuple):
    """A row of options for each word. An option is the index of a token."""

    options: Indexes
    scores: Tensor  # log odds


class Answers(NamedTuple):
    referring: Indexes
    odds: Tensor  # that each of those heads a mention
    words: Indexes  # those that were kept; the choices have a row for each
    coarse: Choices
    antecedents: Choices
    edges: tuple[Choices, Choices] | None  # first and last tokens


class Reader:
    """Reads the windows of one document in order, and remembers a bounded pool of candidates."""

    def __init__(self, evidence: Evidence, weights: Weights, kernels: Kernels) -> None:
        self._evidence, self._weights, self._kernels = evidence, weights, kernels
        self._pool = np.zeros(0, np.int64)
        self._vectors: list[Tensor] = []

    def read(
        self, window: Window, encoded: Encoded, wanted: Indexes | None = None, edges: bool = True
    ) -> Answers | None:
        """Answer for one window, if it has a mention. Training names words that it wants kept."""
        k, w, evidence, referring = self._kernels, self._weights, self._evidence, encoded.referring
        if not len(referring):
            return None
        # A few of an encoder's dimensions are huge, and say nothing.
        tokens = k.dropout(encoded.vectors.clip(-3, 3), 0.15)
        words = k.pick(tokens, referring - window.start) @ w["word"]
        words = words + k.total(w["word.names"], evidence.words[referring])
        words = k.dropout(k.gelu(words + k.total(w["word.names"], evidence.marker[None])), 0.2)
        odds = (words @ w["mention"])[:, 0]
        sure = evidence.columns.antecedent[referring] != referring
        sure |= np.isin(referring, () if wanted is None else wanted)
        rows = np.flatnonzero(sure | (k.array(odds) > _UNLIKELIEST))
        rows = rows if len(rows) else k.array(odds).argmax(keepdims=True)
        kept, words = referring[rows], k.pick(words, rows)
        coarse, fine = self._antecedents(kept, words, rows, encoded)
        both = self._edges(window, kept, words, tokens) if edges else None
        return Answers(referring, odds, kept, coarse, fine, both)

    def _antecedents(
        self, kept: Indexes, words: Tensor, rows: Indexes, encoded: Encoded
    ) -> tuple[Choices, Choices]:
        k, w, c = self._kernels, self._weights, self._evidence.columns
        pool, mine = np.concatenate([self._pool, kept]), words @ w["anaphor"]
        theirs = k.join([*self._vectors, k.join([words @ w["gender"], words @ w["antecedent"]], 1)])
        i, j = kept[:, None], pool[None]
        alike, joined = c.lemma[i] == c.lemma[j], c.cluster[i] == c.cluster[j]
        distance = doublings(i - j)
        prior = np.where(j < i, 2 * alike + 2 * joined - 0.4 * distance, BARRED).astype(np.float32)
        coarse = mine[:, -_COARSE:] @ theirs[:, -_COARSE:].T / _COARSE**0.5 + k.tensor(prior)
        coarse = coarse + 5 * k.pick(w["coarse.names"], 4 * distance + 2 * alike + joined)[..., 0]
        favoured = k.array(coarse) + 100 * (c.antecedent[i] == j)
        chosen = _highest(favoured, _CANDIDATES)

        # Attention is known only inside the window; other pairs get zeros.
        count, inside = len(encoded.referring), chosen - len(self._pool)
        seen = k.tensor((inside >= 0)[..., None].astype(np.float32) * 3)
        own, other = rows[:, None], rows[inside.clip(0)]
        both_ways = own * count + other, other * count + own
        looks = [k.pick(encoded.attention, pairs) * seen for pairs in both_ways]
        each, mine = k.pick(theirs[:, 1:-_COARSE], chosen), mine[:, None, :-_COARSE]
        hidden = k.join([mine[..., _PAIR:] * each[..., _PAIR:], *looks], -1) @ w["pair"]
        hidden = hidden + mine[..., :_PAIR] + each[..., :_PAIR]
        hidden = hidden + k.total(w["pair.names"], self._evidence.pairs(kept, pool[chosen]))
        fine = (k.gelu(k.gelu(hidden) @ w["pair.hidden"]) @ w["pair.score"])[..., 0]
        fine = fine + k.pick(coarse.reshape(-1, 1), chosen + len(pool) * np.c_[: len(kept)])[..., 0]
        signs = k.tensor(self._evidence.gender_signs(kept, pool[chosen]))
        fine = fine - k.gelu(signs * k.pick(theirs[:, :1], chosen)[..., 0])
        self._remember(pool, theirs)
        return Choices(np.broadcast_to(j, prior.shape), coarse), Choices(pool[chosen], fine)

    def _remember(self, pool: Indexes, vectors: Tensor) -> None:
        """Keep the recent words, and the last of each of the rules' clusters and of each lemma."""
        c, old = self._evidence.columns, max(0, len(pool) - _RECENT)
        lasts = [np.unique(each[pool[::-1]], return_index=True)[1] for each in (c.cluster, c.lemma)]
        of_cluster, of_lemma = (len(pool) - 1 - places for places in lasts)
        far = np.union1d(of_cluster[c.antecedent[pool[of_cluster]] != pool[of_cluster]], of_lemma)
        staying = np.concatenate([far[far < old][-_FAR:], np.arange(old, len(pool))])
        self._pool, self._vectors = pool[staying], [self._kernels.pick(vectors, staying)]

    def _edges(
        self, window: Window, kept: Indexes, words: Tensor, tokens: Tensor
    ) -> tuple[Choices, Choices]:
        k, w, evidence = self._kernels, self._weights, self._evidence
        c, i = evidence.columns, kept[:, None]
        of_words, of_tokens = words @ w["edge.word"], tokens @ w["edge.token"]

        def side(step: int, reach: int, ruled: Indexes, subtree: Indexes, half: slice) -> Choices:
            options = i + step * np.arange(reach)
            options[:, -1:] = np.where(step * (ruled[i] - i) >= reach, ruled[i], options[:, -1:])
            at = options.clip(window.start, window.end - 1)
            allowed = (at == options) & (c.sentence[at] == c.sentence[i])
            beyond = (at + step).clip(0, len(subtree) - 1)
            edge = 4 * (at == ruled[i]) + 2 * (at == subtree[i]) + (step * (at - subtree[i]) > 0)
            names = [
                evidence.words[at, 0], MOST_NAMES + evidence.words[beyond, 0],
                MOST_NAMES + evidence.words[beyond, 1], 2 * MOST_NAMES + doublings(at - i),
                2 * MOST_NAMES + 32 + 2 * edge + (c.sentence[beyond] != c.sentence[i]),
            ]  # fmt: skip
            hidden = of_words[:, None, half] + k.pick(of_tokens[:, half], at - window.start)
            hidden = hidden + k.total(w["edge.names"][:, half], np.stack(names, -1))
            prior = np.where(allowed, 3 * (at == ruled[i]), BARRED).astype(np.float32)
            return Choices(at, (k.gelu(hidden) @ w["edge.score"][half])[..., 0] + k.tensor(prior))

        return (
            side(-1, _REACH[0], c.start, evidence.first, slice(_EDGE)),
            side(1, _REACH[1], c.end - 1, evidence.last, slice(_EDGE, None)),
        )


def _highest(scores: Array, count: int) -> Indexes:
    """Return each row's best places in order, without sorting the rest. Ties go to the first."""
    if scores.shape[1] <= count:
        return np.argsort(-scores, axis=1, kind="stable")
    least = np.partition(scores, -count, axis=1)[:, -count, None]
    better, level = scores > least, scores == least
    level &= level.cumsum(axis=1) <= count - better.sum(axis=1, keepdims=True)
    places = np.nonzero(better | level)[1].reshape(-1, count)
    order = np.argsort(-np.take_along_axis(scores, places, 1), axis=1, kind="stable")
    return np.take_along_axis(places, order, 1)
