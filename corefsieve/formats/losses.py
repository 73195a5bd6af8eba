"""What a conversion gives up besides mentions and relations, which the writers report."""

from collections.abc import Callable

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.formats.spans import all_spans
from corefsieve.formats.table import Format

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


def details_lost(document: AnnotatedDocument, target: Format) -> list[str]:
    """Name what this document has and the format has no place for."""
    return [
        name for key, (name, has) in _DETAILS.items() if key not in target.holds and has(document)
    ]
