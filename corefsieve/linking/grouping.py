"""Finding the documents that tell one story, without comparing all pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, sqrt
from typing import TypeVar

K = TypeVar("K")

Vector = dict[str, float]

_TERMS = 80  # of a document that describe it
_GROUP_TERMS = 400
_KEYS = 12  # terms under which a document is filed
_NEIGHBOURS = 6  # documents before it under each of those that it is compared with
# Average cosine at which two groups are one story, chosen on ECB+ train.
THRESHOLD = 0.1


def group_documents(terms: Sequence[Counter[str]]) -> list[int]:
    """Return each document's group, named by its first document.

    Likely pairs come from an index of each document's weightiest TF-IDF terms. From the closest
    pair down, two groups merge if their average cosine reaches the threshold.
    """
    vectors = _vectors(terms)
    groups = [[index] for index in range(len(terms))]
    sums = dict(enumerate(vectors))
    refused = set()
    for _, one, other in _close_pairs(vectors):
        kept, gone = sorted((groups[one], groups[other]), key=lambda g: (-len(g), g[0]))
        trial = (kept[0], len(kept), gone[0], len(gone))
        if kept is gone or trial in refused:
            continue
        if dot(sums[kept[0]], sums[gone[0]]) < THRESHOLD * len(kept) * len(gone):
            refused.add(trial)
            continue
        total = Counter(sums[kept[0]])
        total.update(sums.pop(gone[0]))
        sums[kept[0]] = _largest(total, _GROUP_TERMS)
        kept += gone
        for index in gone:
            groups[index] = kept
    firsts = {id(group): min(group) for index, group in enumerate(groups) if group[0] == index}
    return [firsts[id(group)] for group in groups]


def _vectors(terms: Sequence[Counter[str]]) -> list[Vector]:
    spread = Counter(term for counts in terms for term in counts)
    vectors = []
    for counts in terms:
        # A term of one document alone ties it to nothing. The added documents keep a word that
        # all of a small collection shares from counting for nothing.
        weights = {
            term: (1 + log(count))
            * log((len(terms) + 20) / spread[term])
            * (1 if spread[term] > 1 else 0.4)
            for term, count in counts.items()
        }
        vector = _largest(weights, _TERMS)
        length = sqrt(dot(vector, vector)) or 1
        vectors.append({term: w / length for term, w in vector.items() if spread[term] > 1})
    return vectors


def _close_pairs(vectors: Sequence[Vector]) -> list[tuple[float, int, int]]:
    filed: dict[str, list[int]] = {}
    pairs = []
    for index, vector in enumerate(vectors):
        earlier: set[int] = set()
        for term in _largest(vector, _KEYS):
            documents = filed.setdefault(term, [])
            earlier.update(documents[-_NEIGHBOURS:])
            documents.append(index)
        for other in earlier:
            if (cosine := dot(vector, vectors[other])) >= THRESHOLD:
                pairs.append((-cosine, other, index))
    return sorted(pairs)


def _largest(weights: Mapping[str, float], most: int) -> Vector:
    return dict(sorted(weights.items(), key=lambda pair: (-pair[1], pair[0]))[:most])


def dot(one: Mapping[K, float], other: Mapping[K, float]) -> float:
    if len(one) > len(other):
        one, other = other, one
    return sum([weight * other[term] for term, weight in one.items() if term in other])
