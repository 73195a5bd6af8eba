"""Scores of single links: by type of reference, by sieve and by confidence."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from corefsieve.document.annotated import Span
from corefsieve.metrics.matching import Comparison
from corefsieve.metrics.scores import Counts, ratio
from corefsieve.metrics.spans import Reading

THIRD_PERSON = frozenset(
    "he him his himself she her hers herself it its itself "
    "they them their theirs themselves".split()
)
CALIBRATION_BINS = 10
CONFIDENT = 0.9


def entities(clusters: Iterable[Iterable[Hashable]]) -> dict[Hashable, int]:
    """The number of each mention's cluster: of the first, if it is repeated."""
    numbers: dict[Hashable, int] = {}
    for number, cluster in enumerate(clusters):
        for mention in cluster:
            numbers.setdefault(mention, number)
    return numbers


def in_order(cluster: Iterable[Span]) -> list[Span]:
    """A cluster's distinct mentions as they stand in the text."""
    return sorted(dict.fromkeys(cluster), key=lambda span: (span.start, span.end))


def _references(cluster: list[Span], reading: Reading) -> Iterator[tuple[int, str]]:
    """The place and type of each mention that depends on another. One a cluster does not."""
    kinds = [reading.kind(span) for span in cluster]
    # "I" and "you" before a name point to the speech situation, not forward.
    forward = reading.text(cluster[0]).lower() in THIRD_PERSON
    anchor = next((i for i, kind in enumerate(kinds) if kind != "pronoun"), 0) if forward else 0
    for place, span in enumerate(cluster):
        if place < anchor:
            yield place, "cataphora"
        elif place == anchor:
            continue
        elif "verb" in (kinds[place], kinds[place - 1]):
            yield place, "event"
        elif reading.is_zero(span):
            yield place, "zero"
        elif kinds[place] == "pronoun":
            yield place, f"pronoun: {reading.pronoun_class(span) or 'other'}"
        else:
            yield place, kinds[place]


def _judged_references(
    clusters: list[list[Span]], other_side: Mapping[Span, int], reading: Reading
) -> Iterator[tuple[str, bool]]:
    for cluster in map(in_order, clusters):
        there = [other_side.get(span) for span in cluster]
        first = {entity: place for place, entity in reversed(list(enumerate(there)))}
        last = {
            entity: place
            for place, entity in enumerate(there)
            if reading.kind(cluster[place]) != "pronoun"
        }
        for place, name in _references(cluster, reading):
            if (entity := there[place]) is None:
                yield name, False
            else:
                yield (
                    name,
                    last.get(entity, -1) > place if name == "cataphora" else first[entity] < place,
                )


def by_reference_type(comparison: Comparison) -> dict[str, Counts]:
    """Recall and precision of anaphors by type.

    An anaphor is right when the other side also puts it with an earlier mention of its cluster; a
    cataphor, with a later name or description.
    """
    key_entity = entities(comparison.key.clusters)
    response_entity = entities(comparison.response.clusters)
    pairs = comparison.counterparts.items()
    found = {ours: response_entity[theirs] for theirs, ours in pairs}
    wanted = {theirs: key_entity[ours] for theirs, ours in pairs}
    table: dict[str, Counts] = defaultdict(Counts)
    for name, right in _judged_references(comparison.key.clusters, found, comparison.reading):
        table[name] += Counts(int(right), 1, 0, 0)
    for name, right in _judged_references(comparison.response.clusters, wanted, comparison.reading):
        table[name] += Counts(0, 0, int(right), 1)
    return dict(table)


class JudgedLink(NamedTuple):
    """A link that the response records, and what the key says of it."""

    sieve: str
    confidence: float | None
    on_key_mentions: bool  # both ends are mentions of the key
    right: bool  # both ends are in one cluster of the key


def judged_links(comparison: Comparison) -> list[JudgedLink]:
    """The link of each response mention that names its antecedent and its sieve."""
    ends = [
        (span, comparison.as_key(span), comparison.as_key(span.antecedent))
        for cluster in comparison.response.clusters
        for span in cluster
        if span.sieve and span.antecedent
    ]
    entity = entities(comparison.key.clusters) if ends else {}
    return [
        JudgedLink(
            span.sieve,
            span.confidence,
            one in entity and other in entity,
            corefer(entity, one, other),
        )
        for span, one, other in ends
    ]


def corefer(entity: Mapping[Hashable, int], one: Hashable, other: Hashable) -> bool:
    """Whether both mentions are in one cluster."""
    return one in entity and entity[one] == entity.get(other)


def hobbs(comparison: Comparison) -> Counts:
    """Third-person anaphoric pronouns: precision is Hobbs's accuracy, recall the success rate.

    The response's antecedent is the one that it records, or else the mention before in its cluster.
    """
    anaphors = {
        span
        for cluster in comparison.key.clusters
        for span in in_order(cluster)[1:]
        if comparison.reading.text(span).lower() in THIRD_PERSON
    }
    key_entity = entities(comparison.key.clusters)
    attempts: dict[Hashable, bool] = {}
    for cluster in map(in_order, comparison.response.clusters):
        for before, span in zip([None, *cluster], cluster, strict=False):
            pronoun, antecedent = comparison.as_key(span), span.antecedent or before
            if antecedent and pronoun in anaphors:
                attempts.setdefault(
                    pronoun, corefer(key_entity, pronoun, comparison.as_key(antecedent))
                )
    return Counts.of(sum(attempts.values()), len(anaphors), len(attempts))


def zero_score(comparison: Comparison) -> Counts:
    """Anaphoric zeros that the response puts with an earlier mention of their entity.

    As in the CorefUD scorer, a zero on the same node goes before one paired by dependencies.
    """
    is_zero = comparison.reading.is_zero
    clusters = comparison.response.clusters
    theirs_of = {ours: theirs for theirs, ours in comparison.counterparts.items()}
    theirs_of |= {span: span for cluster in clusters for span in cluster if is_zero(span)}
    anaphors = {span for cluster in clusters for span in in_order(cluster)[1:]}
    entity = entities(clusters)
    right = wrong = missed = 0
    judged = set()
    for cluster in map(in_order, comparison.key.clusters):
        earlier: set[int | None] = set()
        for place, span in enumerate(cluster):
            theirs = theirs_of.get(span)
            if place and is_zero(span):
                judged.add(theirs)
                if theirs not in anaphors:
                    missed += 1
                elif entity[theirs] in earlier:
                    right += 1
                else:
                    wrong += 1
            earlier.add(entity.get(theirs))
    spurious = sum(is_zero(span) and span not in judged for span in anaphors)
    return Counts.of(right, right + wrong + missed, right + wrong + spurious)


def calibration(links: Sequence[JudgedLink]) -> dict[str, Any]:
    """The expected calibration error over ten equal bins, and the precision of confident links."""
    forecasts = [(link.confidence, link.right) for link in links if link.confidence is not None]
    bins = defaultdict(list)
    for forecast in forecasts:
        bins[min(int(forecast[0] * CALIBRATION_BINS), CALIBRATION_BINS - 1)].append(forecast)
    rows = {
        f"{number / CALIBRATION_BINS:.1f}-{(number + 1) / CALIBRATION_BINS:.1f}": {
            "links": len(members),
            "confidence": sum(confidence for confidence, _ in members) / len(members),
            "precision": sum(right for _, right in members) / len(members),
        }
        for number, members in sorted(bins.items())
    }
    error = sum(row["links"] * abs(row["confidence"] - row["precision"]) for row in rows.values())
    confident = [right for confidence, right in forecasts if confidence >= CONFIDENT]
    return {
        "links": len(forecasts),
        "expected_error": ratio(error, len(forecasts)),
        "confident_links": len(confident),
        "confident_precision": ratio(sum(confident), len(confident)),
        "bins": rows,
    }
