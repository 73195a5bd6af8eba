"""What a writer keeps from one document to the next, and how it reports a loss."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.document.spans import all_spans, describe, map_spans, place, unclustered
from corefsieve.formats.table import Format, Warn

_DETAILS: dict[str, tuple[str, Callable[[AnnotatedDocument], bool]]] = {
    "tokens": ("token and sentence boundaries", lambda d: d.tokenised and bool(d.words)),
    "speakers": ("speakers", lambda d: any(sentence.speaker for sentence in d.sentences)),
    "tags": ("part-of-speech tags", lambda d: any(word.tag for word in d.words)),
    "dependencies": ("dependencies", lambda d: any(word.head is not None for word in d.words)),
    "trees": ("constituency trees", lambda d: any(sentence.tree for sentence in d.sentences)),
    "zeros": ("empty nodes", lambda d: any(word.empty for word in d.words)),
    "types": ("entity types", lambda d: any(span.type for span in all_spans(d))),
    "heads": ("mention heads", lambda d: any(span.head is not None for span in all_spans(d))),
    "features": ("mention attributes", lambda d: any(span.features for span in all_spans(d))),
    "corpus": ("cross-document ids", lambda d: any(span.corpus_id for span in all_spans(d))),
    "links": ("sieves and confidences", lambda d: any(span.sieve for span in all_spans(d))),
    "quotations": ("quotations", lambda d: bool(d.quotations)),
    "meta": ("metadata", lambda d: bool(d.meta.keys() - {"genre", "title"})),
}


@dataclass(slots=True)
class Output:
    format: Format
    warn: Warn
    entities: int = 0  # how many have been numbered
    corpus_numbers: dict[str, int] = field(default_factory=dict)

    def entity_number(self, cluster: list[Span]) -> int:
        """Number a cluster within the whole output; those of one corpus-wide entity agree."""
        corpus_id = cluster[0].corpus_id
        if corpus_id in self.corpus_numbers:
            return self.corpus_numbers[corpus_id]
        self.entities += 1
        if corpus_id:
            self.corpus_numbers[corpus_id] = self.entities
        return self.entities

    def report(
        self,
        document: AnnotatedDocument,
        what: str,
        spans: Iterable[Span],
        remedy: str = "left out",
    ) -> None:
        """Say that the format cannot hold `what`, of which these are the cases."""
        if cases := sorted(spans):
            self.warn(
                f"{place(document, cases[0].line)}: {self.format.name} cannot hold {what}; "
                f"{len(cases)} {remedy}, the first at {describe(document, cases[0])}"
            )

    def with_relation_ends(self, document: AnnotatedDocument) -> list[list[Span]]:
        """Give the clusters, and a singleton for each end of a relation that is in none."""
        ends = unclustered(document)
        self.report(document, "ends of relations outside clusters", ends, "written as singletons")
        return document.clusters + [[span] for span in ends]

    def without(
        self, document: AnnotatedDocument, what: str, spans: set[Span]
    ) -> AnnotatedDocument:
        """Leave these mentions out, and say so."""
        self.report(document, what, spans)
        return map_spans(document, lambda s: None if s in spans else s) if spans else document


def details_lost(document: AnnotatedDocument, target: Format) -> list[str]:
    """Name what this document has and the format has no place for."""
    return [
        name for key, (name, has) in _DETAILS.items() if key not in target.holds and has(document)
    ]
