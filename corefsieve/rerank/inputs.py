"""The inputs of a trained re-ranker for one document, the same in training and in use."""

from collections.abc import Sequence

import numpy as np

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError
from corefsieve.rerank.encoder import Encoder, Window
from corefsieve.rerank.features import MentionFeatures
from corefsieve.rerank.network import Array
from corefsieve.sieves.hooks import Question

SUMMARY = 32  # the leading dimensions, which describe a mention on its own
_LONGEST_SPAN = 12
_MOST_MEMBERS = 30
_ATTENTION = 4  # brings it to the scale of the other inputs


def incompatible(encoder: Encoder) -> ModelError:
    return ModelError(
        f"the encoder '{encoder.name}' has not the shape of the one that the weights were "
        "trained with; train with --encoder"
    )


class Inputs:
    """Features of mentions and, with an encoder, vectors of their heads, spans and governors."""

    def __init__(self, document: Document) -> None:
        self._features = MentionFeatures(document)
        self._vectors: Array | None = None
        self._spans: dict[Mention, Array] = {}
        self._windows: list[Window] = []
        self._places: dict[int, tuple[int, int]] = {}  # a token's window, and its row there

    def encode(self, document: Document, encoder: Encoder, projection: Array) -> None:
        for number, window in enumerate(encoder.windows(document)):
            if window.vectors.shape[1] != len(projection):
                raise incompatible(encoder)
            self._windows.append(window._replace(vectors=window.vectors @ projection))
            self._places.update(
                (token, (number, row)) for row, token in enumerate(window.referring)
            )
        if self._windows:
            self._vectors = np.concatenate([window.vectors for window in self._windows])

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
        likeness = (theirs @ mine.T).reshape(len(theirs), -1)
        own = np.broadcast_to(mine[0, :SUMMARY], (len(theirs), SUMMARY))
        attention = self._attention(question)
        # A pronoun and a description find their antecedents with different heads of attention.
        blocks = [attention, np.zeros_like(attention)][:: 1 if question.anaphor.family else -1]
        return np.hstack(
            [4 * likeness, 2 * own, 2 * theirs[:, 0, :SUMMARY], *blocks], dtype=np.float32
        )

    def _attention(self, question: Question) -> Array:
        """Return the attention between the anaphor and each candidate's cluster, both ways."""
        number, own = self._places.get(question.anaphor.head.index, (0, None))
        window = self._windows[number]
        shares = np.zeros((len(question.candidates), len(window.referring)), np.float32)
        for row, option in zip(shares, question.candidates, strict=True):
            if option.mention and own is not None:
                for member in (option.mention, *question.cluster(option.mention)[-_MOST_MEMBERS:]):
                    # A pronoun attends to a given name as much as to the surname.
                    first = member.head.index - 2 * (member.kind == "name")
                    for token in range(max(first, member.start), member.head.index + 1):
                        where, place = self._places.get(token, (-1, 0))
                        if where == number:
                            row[place] = 1
        seen = shares.any(axis=1, keepdims=True)
        if not seen.any():
            return np.zeros((len(shares), 2 * len(window.attention) + 1), np.float32)
        both = np.concatenate([window.attention[:, own], window.attention[:, :, own]])
        return np.hstack([_ATTENTION * np.sqrt(shares @ (both.T / np.float32(255)) ** 2), seen])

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
