"""The inputs of a trained re-ranker for one document, the same in training and in use."""

from collections.abc import Sequence

import numpy as np

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError
from corefsieve.rerank.encoder import Encoder
from corefsieve.rerank.features import MentionFeatures
from corefsieve.rerank.network import Array
from corefsieve.sieves.hooks import Question

SUMMARY = 32  # the leading dimensions, which describe a mention on its own
_LONGEST_SPAN = 12


class Inputs:
    """Features of mentions and, with an encoder, vectors of their heads, spans and governors."""

    def __init__(self, document: Document, vectors: Array | None = None) -> None:
        self._features = MentionFeatures(document)
        self._vectors = vectors
        self._spans: dict[Mention, Array] = {}

    @classmethod
    def encoded(cls, document: Document, encoder: Encoder, projection: Array) -> "Inputs":
        windows = []
        for window in encoder.windows(document):
            if window.shape[1] != len(projection):
                raise ModelError(
                    f"the encoder '{encoder.name}' gives vectors of {window.shape[1]} numbers, "
                    f"and the weights were trained on {len(projection)}; train with this encoder"
                )
            windows.append(window @ projection)
        return cls(document, np.concatenate(windows) if windows else None)

    def named(self, mention: Mention, prefix: str = "") -> dict[str, float]:
        return {prefix + name: 1 for name in self._features(mention)}

    def mention_vectors(self, mentions: Sequence[Mention]) -> Array | None:
        if self._vectors is None:
            return None
        last = len(self._vectors) - 1
        places = [(m.head.index, m.start, m.end - 1, min(m.end, last)) for m in mentions]
        return self._vectors[np.array(places), :SUMMARY].reshape(len(mentions), -1)

    def pair_vectors(self, question: Question) -> Array | None:
        """Return, for each candidate, both heads and how alike the two mentions are."""
        if self._vectors is None:
            return None
        mine = self._span(question.anaphor)
        nothing = np.zeros_like(mine)
        theirs = np.array(
            [self._span(c.mention) if c.mention else nothing for c in question.candidates]
        )
        scale = np.sqrt(mine.shape[1])
        likeness = (theirs @ mine.T).reshape(len(theirs), -1)
        own = np.broadcast_to(mine[0, :SUMMARY], (len(theirs), SUMMARY))
        shared = theirs[:, 0, : 2 * SUMMARY] * mine[0, : 2 * SUMMARY]
        return np.hstack(
            [4 * likeness, own * scale / 4, theirs[:, 0, :SUMMARY] * scale / 4, shared * scale],
            dtype=np.float32,
        )

    def _span(self, mention: Mention) -> Array:
        """Return unit vectors for a mention's head, its words, and the word that governs it."""
        if mention not in self._spans:
            assert self._vectors is not None
            words = self._vectors[mention.start : min(mention.end, mention.start + _LONGEST_SPAN)]
            governor = (mention.governor or mention.head).index
            parts = np.array(
                [self._vectors[mention.head.index], words.sum(0), self._vectors[governor]]
            )
            self._spans[mention] = parts / (np.linalg.norm(parts, axis=1, keepdims=True) + 1e-6)
        return self._spans[mention]
