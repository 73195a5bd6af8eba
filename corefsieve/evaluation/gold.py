"""What the annotation of a document says about the mentions that the resolver found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, token_range
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError
from corefsieve.metrics import Scores, score
from corefsieve.resolver import Resolver


@dataclass(slots=True, eq=False)
class Example:
    """A parsed document with its gold clusters, as ranges of tokens."""

    document: Document
    clusters: list[list[Range]]
    # False when only the listed mentions were judged, as in a pronoun benchmark.
    complete: bool = True
    # In such a document, the mentions that were judged to have no antecedent.
    unlinked: frozenset[Range] = frozenset()
    # There, whether each entity's wordings are all listed, though not its every mention.
    has_wordings: bool = False
    # There, whether the listed mentions are all judged, and against each other only.
    is_closed: bool = False

    @classmethod
    def of(cls, gold: AnnotatedDocument, document: Document) -> "Example":
        clusters = []
        taken: set[Range] = set()
        for cluster in gold.clusters:
            ranges = []
            for span in cluster:
                try:
                    ranges.append(token_range(document, *gold.extent(span)))
                except InputError:
                    continue  # a zero mention, or one in text that is not parsed
            if ranges := [span for span in dict.fromkeys(ranges) if span not in taken]:
                taken.update(ranges)
                clusters.append(ranges)
        return cls(document, clusters)

    def scores(self, resolver: Resolver, singletons: bool) -> Scores:
        """Resolve the document, and score the result by exact spans."""
        found = resolver.resolve(self.document).resolution.clusters
        response = [[(mention.start, mention.end) for mention in cluster] for cluster in found]
        return score(self.clusters, response, singletons=singletons)

    def exact_labels(self, mentions: Sequence[Mention]) -> dict[Mention, int]:
        """Give the number of its gold cluster to each mention whose span is exactly right."""
        numbers = {span: number for number, spans in enumerate(self.clusters) for span in spans}
        return {m: numbers[m.start, m.end] for m in mentions if (m.start, m.end) in numbers}

    def labels(self, mentions: Sequence[Mention]) -> dict[Mention, int]:
        """As `exact_labels`, but a gold mention with no exact match is matched by its head."""
        labels = self.exact_labels(mentions)
        matched = {(mention.start, mention.end) for mention in labels}
        by_head: dict[int, list[Mention]] = {}
        for mention in mentions:
            if mention not in labels and (
                mention.kind != "verb" or mention.end > mention.start + 1
            ):
                by_head.setdefault(mention.head.index, []).append(mention)
        for number, spans in enumerate(self.clusters):
            for start, end in spans:
                if (start, end) in matched:
                    continue
                tops = [
                    mention
                    for token in self.document.tokens[start:end]
                    if token.head is None or not start <= token.head.index < end
                    for mention in by_head.get(token.index, ())
                ]
                if tops:
                    best = min(tops, key=lambda m: abs(m.start - start) + abs(m.end - end))
                    labels.setdefault(best, number)
        return labels


def total_scores(resolver: Resolver, examples: Iterable[Example], singletons: bool) -> Scores:
    return sum((example.scores(resolver, singletons) for example in examples), Scores())
