"""Add up the documents of a corpus into the object that `--json` prints."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from corefsieve.evaluation.assessment import Assessment, Settings
from corefsieve.metrics.error_classes import CLASSES
from corefsieve.metrics.links import JudgedLink, calibration
from corefsieve.metrics.measures import Measures, type_shares
from corefsieve.metrics.scores import Counts, Scores, rates, ratio
from corefsieve.version import __version__

Report = dict[str, Any]
HEADING: Report = {"version": 1, "corefsieve": __version__}


def total(scores: Iterable[Scores]) -> Scores:
    """Sum the counts of several documents."""
    return sum(scores, Scores())


def corpus_report(documents: Sequence[Assessment], settings: Settings) -> Report:
    """The cluster metrics, and each further part that the settings ask for."""
    scores = total(document.scores for document in documents)
    links = [link for document in documents for link in document.links]
    report: Report = {
        **HEADING,
        "settings": {
            "singletons": "keep" if settings.singletons else "drop",
            "match": str(settings.match),
        },
        "documents": len(documents),
        **scores.to_dict(),
    }
    if settings.measures:
        report |= sum((document.measures for document in documents), Measures()).to_dict()
        if shares := type_shares(sum((document.types for document in documents), Counter())):
            report["entity_types"] = shares
    if settings.intervals and documents:
        from corefsieve.metrics.statistics import intervals

        each = [document.scores for document in documents]
        report["intervals"] = intervals(each, samples=settings.samples, seed=settings.seed)
    if settings.by_document:
        report["by_document"] = _grouped(documents, lambda document: document.id)
    if settings.by_genre:
        report["by_genre"] = dict(sorted(_grouped(documents, lambda d: d.genre).items()))
    if settings.errors:
        report["errors"] = _errors(documents, scores, settings.examples)
        report["by_reference_type"] = _reference_types(documents)
    if (settings.errors and links) or any(document.stages for document in documents):
        report["by_sieve"] = _sieves(documents, links, scores)
    if settings.calibration:
        report["calibration"] = calibration(links)
    return report


def compared(
    ours: Sequence[Assessment], theirs: Sequence[Assessment], settings: Settings
) -> Report:
    """Test the difference between two responses to the same documents."""
    from corefsieve.metrics.statistics import paired_test

    first, second = ([document.scores for document in side] for side in (ours, theirs))
    return paired_test(first, second, samples=settings.samples, seed=settings.seed)


def _grouped(documents: Sequence[Assessment], name: Callable[[Assessment], str]) -> Report:
    groups = defaultdict(list)
    for document in documents:
        groups[name(document)].append(document.scores)
    return {
        group: {"documents": len(scores), **total(scores).to_dict()}
        for group, scores in groups.items()
    }


def _errors(documents: Sequence[Assessment], scores: Scores, limit: int) -> Report:
    report = {}
    for name in CLASSES:
        # One example from each document before a second from any.
        rounds = zip_longest(*(document.examples.get(name, ()) for document in documents))
        report[name] = {
            "count": sum(document.mistakes[name] for document in documents),
            "cost": total(document.mended[name] for document in documents).conll - scores.conll,
            "examples": [example for found in rounds for example in found if example][:limit],
        }
    return report


def _reference_types(documents: Sequence[Assessment]) -> Report:
    totals: dict[str, Counts] = defaultdict(Counts)
    for document in documents:
        for name, counts in document.reference_types.items():
            totals[name] += counts
    return {
        name: {
            "key": counts.recall_denominator,
            "response": counts.precision_denominator,
            **rates(counts),
        }
        for name, counts in sorted(totals.items())
    }


def _sieves(documents: Sequence[Assessment], links: list[JudgedLink], scores: Scores) -> Report:
    staged = dict.fromkeys(name for document in documents for name in document.stages)
    made: dict[str, list[JudgedLink]] = {name: [] for name in staged}
    for link in links:
        made.setdefault(link.sieve, []).append(link)
    report: Report = {}
    before = 0.0
    for name, own in made.items():
        right = sum(link.right for link in own)
        report[name] = {
            "links": len(own),
            "precision": ratio(right, len(own)),
            "precision_on_key_mentions": ratio(right, sum(link.on_key_mentions for link in own)),
            "recall": ratio(right, scores.muc.recall_denominator),
        }
        if name in staged:
            after = total(document.stages[name] for document in documents).conll
            report[name] |= {"conll": after, "gain": after - before}
            before = after
    return report
