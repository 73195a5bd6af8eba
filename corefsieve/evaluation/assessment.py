"""Everything that is measured on one document."""

import re
from collections import Counter
from dataclasses import dataclass, field

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.metrics.error_classes import Mistake, analyse
from corefsieve.metrics.links import JudgedLink, by_reference_type, judged_links
from corefsieve.metrics.matching import Comparison, compare
from corefsieve.metrics.measures import Measures, Verdicts, judge_types, measure
from corefsieve.metrics.scores import Counts, Scores

CONTEXT_WORDS = 8
# GUM_news_iodine, and OntoNotes's bc/cctv/00/cctv_0000 or bc_0.
GENRE_IN_ID = re.compile(r"[A-Z]+_([a-z]+)_|(bc|bn|mz|nw|pt|tc|wb)[/_]")


@dataclass(frozen=True, slots=True)
class Settings:
    """How to score, and which parts of the report are wanted."""

    match: str = "exact"
    singletons: bool = True
    zeros: str = "dependent"
    measures: bool = False
    errors: bool = False
    examples: int = 3
    by_document: bool = False
    by_genre: bool = False
    calibration: bool = False
    intervals: bool = False
    samples: int = 1000
    seed: int = 0

    def compare(self, key: AnnotatedDocument, response: AnnotatedDocument) -> Comparison:
        return compare(
            key, response, match=self.match, singletons=self.singletons, zeros=self.zeros
        )


@dataclass(slots=True)
class Assessment:
    """One document's counts. Parts that were not asked for stay empty."""

    id: str
    genre: str
    scores: Scores
    measures: Measures = field(default_factory=Measures)
    types: Verdicts = field(default_factory=Counter)
    mistakes: Counter[str] = field(default_factory=Counter)
    mended: dict[str, Scores] = field(default_factory=dict)
    examples: dict[str, list[str]] = field(default_factory=dict)
    reference_types: dict[str, Counts] = field(default_factory=dict)
    links: list[JudgedLink] = field(default_factory=list)
    # The scores after each sieve in turn, where the resolver was at hand.
    stages: dict[str, Scores] = field(default_factory=dict)


def genre_of(document_id: str, stated: object) -> str:
    """The genre that the file states, or else that the document's id holds."""
    if stated:
        return str(stated).strip()
    named = GENRE_IN_ID.match(document_id)
    return (named[1] or named[2]) if named else "unknown"


def assess(key: AnnotatedDocument, response: AnnotatedDocument, settings: Settings) -> Assessment:
    """Score two annotations over the same words."""
    comparison = settings.compare(key, response)
    assessment = Assessment(key.id, genre_of(key.id, key.meta.get("genre")), comparison.scores())
    assessment.links = judged_links(comparison)
    if settings.measures:
        assessment.measures = measure(comparison)
        assessment.types = judge_types(comparison)
    if settings.errors:
        analysis = analyse(comparison)
        assessment.mended = analysis.mended
        assessment.reference_types = by_reference_type(comparison)
        for mistake in analysis.mistakes:
            assessment.mistakes[mistake.name] += 1
            if assessment.mistakes[mistake.name] <= settings.examples:
                example = _describe(mistake, comparison)
                assessment.examples.setdefault(mistake.name, []).append(example)
    return assessment


def _describe(mistake: Mistake, comparison: Comparison) -> str:
    words = comparison.key.words

    def between(start: int, end: int) -> str:
        return " ".join(word.text for word in words[max(start, 0) : end] if not word.empty)

    def in_context(span: Span) -> str:
        before = between(span.start - CONTEXT_WORDS, span.start)
        after = between(span.end, span.end + CONTEXT_WORDS)
        return f"{before} [{comparison.reading.text(span)}] {after}".strip()

    described = f"{comparison.key.id}: {in_context(mistake.span)}"
    if mistake.other is None:
        return described
    if mistake.name == "span error":
        relation = "should be"
    elif mistake.name.startswith(("missing", "divided")):
        relation = "belongs with"
    else:
        relation = "was put with"
    return f"{described} -- {relation} [{comparison.reading.text(mistake.other)}]"
