"""The seven error classes of Kummerfeld and Klein (2013), and the score that each costs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from corefsieve.document.annotated import Span
from corefsieve.metrics.clusters import score
from corefsieve.metrics.links import entities, in_order
from corefsieve.metrics.matching import Comparison, Spurious
from corefsieve.metrics.scores import Scores
from corefsieve.metrics.spans import POSSESSIVE_MARKS, Reading, indexes, is_punctuation

CLASSES = (
    "span error",
    "conflated entities",
    "extra mention",
    "extra entity",
    "divided entity",
    "missing mention",
    "missing entity",
)


class Mistake(NamedTuple):
    """A mention that is wrong, and the one that it was, or should have been, put with."""

    name: str
    span: Span
    other: Span | None


@dataclass(slots=True)
class Analysis:
    """A document's mistakes, and its scores with each class of them mended alone."""

    mistakes: list[Mistake]
    mended: dict[str, Scores]


def analyse(comparison: Comparison) -> Analysis:
    """Sort the edits that turn the response into the key."""
    repair = _Repair(comparison)
    responses = {
        "span error": repair.response,
        "conflated entities": repair.split(),
        "extra mention": repair.remove("extra mention"),
        "extra entity": repair.remove("extra entity"),
        "divided entity": repair.merge(),
        "missing mention": repair.introduce("missing mention"),
        "missing entity": repair.introduce("missing entity"),
    }
    mended = {}
    for name, clusters in responses.items():
        unmended = {} if name == "span error" else repair.misplaced
        response = [
            [Spurious(unmended[m]) if m in unmended else m for m in cluster] for cluster in clusters
        ]
        mended[name] = score(comparison.key.clusters, response, singletons=comparison.singletons)
    return Analysis(repair.mistakes, mended)


def _trimmed(span: Span, reading: Reading) -> Hashable:
    inside = indexes(span)
    words = reading.words
    first, last = 0, len(inside) - 1
    while first < last and (
        is_punctuation(word := words[inside[first]]) or word.text.lower() == "the"
    ):
        first += 1
    while first < last and (
        is_punctuation(word := words[inside[last]]) or word.text in POSSESSIVE_MARKS
    ):
        last -= 1
    return tuple(inside[first : last + 1])


def _span_errors(comparison: Comparison) -> dict[Span, Span]:
    """From each key mention that the response has with wrong edges, to that response mention."""
    found = set(comparison.counterparts.values())
    missing = {s for cluster in comparison.key.clusters for s in cluster if s not in found}
    extra = {s for c in comparison.response.clusters for s in c if s not in comparison.counterparts}
    features: list[Callable[[Span], Hashable]] = [
        lambda span: _trimmed(span, comparison.reading),
        comparison.reading.head,
    ]
    pairs = {}
    for feature in features:
        alike: dict[Hashable, tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
        for side, spans in enumerate((missing, extra)):
            for span in sorted(spans):
                alike[feature(span)][side].append(span)
        for ours, theirs in alike.values():
            if len(ours) == len(theirs) == 1:
                pairs[ours[0]] = theirs[0]
                missing.remove(ours[0])
                extra.remove(theirs[0])
    return pairs


Mention = Span | Spurious


class _Repair:
    """The response with its spans mended. Each further method mends one class and logs it."""

    def __init__(self, comparison: Comparison) -> None:
        self.reading = comparison.reading
        self.key = list(map(in_order, comparison.key.clusters))
        self.entity = entities(self.key)
        self.misplaced = _span_errors(comparison)
        self.mistakes = [Mistake("span error", got, want) for want, got in self.misplaced.items()]
        mended = {theirs: ours for ours, theirs in self.misplaced.items()}
        clusters = [
            [mended.get(span) or comparison.as_key(span) for span in in_order(cluster)]
            for cluster in comparison.response.clusters
        ]
        self.home = entities(clusters)
        self.response = [
            kept for n, c in enumerate(clusters) if (kept := [m for m in c if self.home[m] == n])
        ]
        self.home = entities(self.response)

    def _only_pronouns(self, spans: Iterable[Span]) -> bool:
        return all(self.reading.kind(span) == "pronoun" for span in spans)

    @staticmethod
    def _parts(cluster: Iterable[Mention], owner: dict[Hashable, int]) -> list[list[Span]]:
        """The mentions that the other side has, grouped as it groups them; the largest first."""
        parts = defaultdict(list)
        for mention in cluster:
            if isinstance(mention, Span) and mention in owner:
                parts[owner[mention]].append(mention)
        return sorted(parts.values(), key=len, reverse=True)

    def _log_parts(self, name: str, parts: list[list[Span]]) -> None:
        self.mistakes += [Mistake(name, part[0], parts[0][0]) for part in parts[1:]]

    def split(self) -> list[list[Mention]]:
        clusters: list[list[Mention]] = []
        for cluster in self.response:
            parts = self._parts(cluster, self.entity)
            self._log_parts("conflated entities", parts)
            leaving = {span for part in parts[1:] for span in part}
            clusters.append([mention for mention in cluster if mention not in leaving])
            clusters += [[*part] for part in parts[1:]]
        return clusters

    def merge(self) -> list[list[Mention]]:
        for spans in self.key:
            self._log_parts("divided entity", self._parts(spans, self.home))
        merged: dict[int, list[Mention]] = defaultdict(list)
        for number, cluster in enumerate(self.response, 1):
            parts = self._parts(cluster, self.entity)
            merged[self.entity[parts[0][0]] if parts else -number] += cluster
        return list(merged.values())

    def remove(self, name: str) -> list[list[Mention]]:
        clusters: list[list[Mention]] = []
        for cluster in self.response:
            extra = [mention.span for mention in cluster if isinstance(mention, Spurious)]
            real = [mention for mention in cluster if isinstance(mention, Span)]
            clusters.append([*real] if self._log_unmatched(name, extra, real) else cluster)
        return clusters

    def introduce(self, name: str) -> list[list[Mention]]:
        clusters = [list(cluster) for cluster in self.response]
        for cluster in self.key:
            missing = [span for span in cluster if span not in self.home]
            parts = self._parts(cluster, self.home)
            if self._log_unmatched(name, missing, [span for part in parts for span in part]):
                if parts and name == "missing mention":
                    clusters[self.home[parts[0][0]]] += missing
                else:
                    clusters.append([*missing])
        return clusters

    def _log_unmatched(self, name: str, unmatched: list[Span], matched: list[Span]) -> bool:
        """Say whether a cluster's unmatched mentions are of this class, and if so log them."""
        is_entity = len(unmatched) > 1 and self._only_pronouns(matched)
        if not unmatched or is_entity != name.endswith("entity"):
            return False
        if is_entity:
            self.mistakes.append(Mistake(name, unmatched[1], unmatched[0]))
        else:
            self.mistakes += [Mistake(name, span, next(iter(matched), None)) for span in unmatched]
        return True
