"""What the student reads, and what the teacher made of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corefsieve.document.parsed import Document
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes, Pieces, Window
from corefsieve.rerank.tuned.evidence import Evidence
from corefsieve.rerank.tuned.sources import Shape
from corefsieve.rerank.tuned.transformer import phrase_shares, referring_in

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
SHAPE = Shape(layers=6, heads=12, shown=3, window=384)
LIKELIEST = 3  # entities that are kept for each word


class Page(NamedTuple):
    """A window, with all that the encoder needs to know of its document."""

    window: Window
    referring: Indexes
    shares: csr_array


def pages_of(document: Document, pieces: Pieces, blends: dict[int, int]) -> list[Page]:
    pages = []
    for window in pieces.windows(document, SHAPE.window, blends):
        referring = referring_in(document, window)
        pages.append(Page(window, referring, csr_array(phrase_shares(document, window, referring))))
    return pages


class Lesson(NamedTuple):
    pages: list[Page]
    keys: list[Any]  # the teacher's, or people's under each scheme


@dataclass(slots=True, eq=False)
class Taught:
    """The teacher's answers, with a value for each token."""

    evidence: Evidence
    entity: Indexes  # -1 for a word that it passed over
    likeliest: Indexes  # entities
    chances: Array  # of each of those, and last of none
    odds: Array  # of heading a mention; not a number where the word cannot
    edges: Indexes
    vectors: Array | None = None  # what its heads read, for each word that has odds

    @classmethod
    def blank(cls, evidence: Evidence) -> "Taught":
        count = len(evidence.words)
        chances = np.zeros((count, LIKELIEST + 1), np.float32)
        chances[:, -1] = 1
        return cls(
            evidence, np.full(count, -1), np.full((count, LIKELIEST), -2), chances,
            np.full(count, np.nan, np.float32), np.full((2, count), -1),
        )  # fmt: skip
