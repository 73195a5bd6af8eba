"""Which response mention stands for which key mention. This comes before any metric."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.document.spans import joined
from corefsieve.errors import InputError
from corefsieve.metrics.assignment import best_pairs
from corefsieve.metrics.clusters import score, score_as_corefud
from corefsieve.metrics.empty_nodes import share_numbering
from corefsieve.metrics.minimum_spans import MinimumSpans
from corefsieve.metrics.scores import Counts, Scores
from corefsieve.metrics.spans import Reading, indexes, length, shared_words


class Match(StrEnum):
    """When two mentions count as the same."""

    EXACT = "exact"
    PARTIAL = "partial"
    HEAD = "head"
    MIN = "min"


class ZeroMatch(StrEnum):
    """Whether zeros are first paired by their dependencies, or only by their place."""

    DEPENDENT = "dependent"
    LINEAR = "linear"


class Spurious(NamedTuple):
    """A response mention that stands for no key mention."""

    span: Span


@dataclass(slots=True)
class Comparison:
    """Two annotations of one text, with their mentions paired."""

    key: AnnotatedDocument
    response: AnnotatedDocument
    reading: Reading
    counterparts: dict[Span, Span]  # from the response's mention to the key's
    match: Match
    singletons: bool

    def as_key(self, span: Span) -> Span | Spurious:
        """The key mention that a response mention stands for."""
        return self.counterparts.get(span) or Spurious(span)

    def response_as_key(self) -> list[list[Span | Spurious]]:
        return [list(map(self.as_key, cluster)) for cluster in self.response.clusters]

    def scores(self) -> Scores:
        """The cluster metrics."""
        if self.match in (Match.HEAD, Match.PARTIAL):  # only the CorefUD scorer has these
            return score_as_corefud(self.key.clusters, self.response_as_key())
        return score(self.key.clusters, self.response_as_key())


def compare(
    key: AnnotatedDocument,
    response: AnnotatedDocument,
    *,
    match: str = "exact",
    singletons: bool = True,
    zeros: str = "dependent",
) -> Comparison:
    """Pair the mentions of two documents over the same words, one-to-one."""
    match = Match(match)
    key, response = share_numbering(key, response)
    if len(key.words) != len(response.words):
        raise InputError(f"the two sides of document '{key.id}' differ in their number of words")
    key, response = _prepared(key, singletons), _prepared(response, singletons)
    reading = Reading(key, response)
    pairing = _Pairing(key, response)
    if match in (Match.HEAD, Match.PARTIAL):
        _require_heads(pairing.key, "key", key, reading)
    if match is Match.HEAD:
        _require_heads(pairing.response, "response", key, reading)

    if ZeroMatch(zeros) is ZeroMatch.DEPENDENT and any(word.empty for word in key.words):
        pairing.assign(_zeros_by_dependencies(pairing, key, response, reading))
    if match is Match.HEAD:
        pairing.identical(lambda ours, theirs: reading.head(ours) == reading.head(theirs))
        pairing.assign(_by_equal(reading.head, pairing))
    else:
        pairing.identical(lambda ours, theirs: True)
    if match is Match.PARTIAL:
        pairing.assign(_by_inclusion(pairing, reading))
    if match is Match.MIN:
        pairing.assign(_by_equal(MinimumSpans(key, reading), pairing))
    return Comparison(key, response, reading, pairing.counterparts, match, singletons)


def _prepared(document: AnnotatedDocument, singletons: bool) -> AnnotatedDocument:
    """Without singletons if so asked, and with touching pieces as one: only the words count."""
    clusters = [
        [s if len(s.pieces) == 1 else replace(s, pieces=joined(s.pieces)) for s in cluster]
        for cluster in document.clusters
    ]
    kept = [cluster for cluster in clusters if cluster and (singletons or len(set(cluster)) > 1)]
    return replace(document, clusters=kept)


def _require_heads(
    spans: Iterable[Span], side: str, document: AnnotatedDocument, reading: Reading
) -> None:
    if not reading.has_syntax and any(span.head is None and length(span) > 1 for span in spans):
        raise InputError(
            f"the {side} of document '{document.id}' gives neither heads nor dependency syntax, "
            "so it can only be matched exactly"
        )


Weighted = Iterator[tuple[Span, Span, float]]


class _Pairing:
    """The pairs made so far, and the mentions of each side that are still free."""

    def __init__(self, key: AnnotatedDocument, response: AnnotatedDocument) -> None:
        self.key = {span: span for cluster in key.clusters for span in cluster}
        self.response = {span: span for cluster in response.clusters for span in cluster}
        self.counterparts: dict[Span, Span] = {}

    def _pair(self, ours: Span, theirs: Span) -> None:
        self.counterparts[self.response.pop(theirs)] = self.key.pop(ours)

    def identical(self, accept: Callable[[Span, Span], bool]) -> None:
        for theirs in list(self.response):
            if (ours := self.key.get(theirs)) and accept(ours, theirs):
                self._pair(ours, theirs)

    def assign(self, weighted: Weighted) -> None:
        """Pair for the greatest weight. Ties favour the earlier start, then the earlier end."""
        found = sorted(weighted, key=lambda edge: (_place(edge[0]), _place(edge[1])))
        ours = sorted({edge[0] for edge in found}, key=_place)
        theirs = sorted({edge[1] for edge in found}, key=_place)
        rows = {span: index for index, span in enumerate(ours)}
        columns = {span: index for index, span in enumerate(theirs)}
        for row, column in best_pairs({(rows[k], columns[r]): weight for k, r, weight in found}):
            self._pair(ours[row], theirs[column])


def _place(span: Span) -> tuple[int, int, Span]:
    return span.start, span.end, span


def _by_equal(feature: Callable[[Span], Hashable], pairing: _Pairing) -> Weighted:
    alike = defaultdict(list)
    for ours in pairing.key:
        alike[feature(ours)].append(ours)
    for theirs in pairing.response:
        for ours in alike.get(feature(theirs), ()):
            yield ours, theirs, shared_words(ours, theirs) / length(ours)


def _by_inclusion(pairing: _Pairing, reading: Reading) -> Weighted:
    headed_by = defaultdict(list)
    for ours in pairing.key:
        headed_by[reading.head(ours)].append(ours)
    for theirs in pairing.response:
        for index in indexes(theirs):
            for ours in headed_by.get(index, ()):
                if shared_words(ours, theirs) == length(theirs):
                    yield ours, theirs, length(theirs) / length(ours)


def _zeros_by_dependencies(
    pairing: _Pairing, key: AnnotatedDocument, response: AnnotatedDocument, reading: Reading
) -> Weighted:
    starts = [sentence.start for sentence in key.sentences]

    def arcs(span: Span, document: AnnotatedDocument) -> set[tuple[str, str]]:
        listed = document.words[reading.head(span)].relation.split("|")
        return {arc.partition(":")[::2] for arc in listed if ":" in arc}

    def f1(ours: set[Hashable], theirs: set[Hashable]) -> float:
        return Counts.of(len(ours & theirs), len(ours), len(theirs)).f1

    in_sentence = defaultdict(list)
    for ours in filter(reading.is_zero, pairing.key):
        in_sentence[bisect_right(starts, reading.head(ours))].append(ours)
    for theirs in filter(reading.is_zero, pairing.response):
        for ours in in_sentence.get(bisect_right(starts, reading.head(theirs)), ()):
            one, other = arcs(ours, key), arcs(theirs, response)
            parents = f1({parent for parent, _ in one}, {parent for parent, _ in other})
            if parents:
                yield ours, theirs, 10 * f1({*one}, {*other}) + parents
