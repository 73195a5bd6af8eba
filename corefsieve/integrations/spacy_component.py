"""`nlp.add_pipe("corefsieve")`: clusters for a Doc, from the parse that it already has.

spaCy imports this module whenever any pipeline is made, so the resolver is imported only on use.
"""

import json
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver
    from corefsieve.result import Result

__all__ = ["Component", "make_component"]

_CLUSTERS = ("._.", "coref", None, None)  # where spaCy keeps the value of `doc._.coref`
_VERSION = ("._.", "coref_version", None, None)


def _stored_clusters(doc: Doc) -> Any:
    # Loading a DocBin turns lists into tuples; the way through JSON turns them back.
    return json.loads(json.dumps(doc.user_data.get(_CLUSTERS)))  # type: ignore[call-overload]


Doc.set_extension("coref", getter=_stored_clusters, force=True)


class Component:
    """Sets `doc.spans["coref_clusters_1"]`, ... and `doc._.coref`."""

    def __init__(self, resolver: "Resolver", prefix: str = "coref_clusters") -> None:
        self.resolver = resolver
        self.prefix = prefix

    def resolve(self, doc: Doc) -> "Result":
        """Return the full result for a parsed Doc, which can also rewrite and explain."""
        from corefsieve.syntax.from_spacy import convert

        return self.resolver.resolve(convert(doc))

    def __call__(self, doc: Doc) -> Doc:
        stored = self.resolve(doc).to_dict()
        for key in list(doc.spans):
            if key.removeprefix(f"{self.prefix}_").isdigit() and not key.isdigit():
                del doc.spans[key]
        for number, cluster in enumerate(stored["clusters"], 1):
            spans = [_span(doc, mention, cluster["type"]) for mention in cluster["mentions"]]
            for mention, span in zip(cluster["mentions"], spans, strict=True):
                # A Doc counts white space among its tokens, and the resolver does not.
                mention["tokens"] = [span.start, span.end]
            doc.spans[f"{self.prefix}_{number}"] = spans
        doc.user_data.update({_CLUSTERS: stored["clusters"], _VERSION: stored["version"]})  # type: ignore[dict-item]
        return doc


def _span(doc: Doc, mention: dict[str, Any], label: str) -> Span:
    span = doc.char_span(mention["start"], mention["end"], label, alignment_mode="expand")
    assert span is not None
    return span


@Language.factory(
    "corefsieve",
    default_config={
        "scheme": "ontonotes",
        "sieves": None,
        "reranker": None,
        "events": False,
        "min_confidence": 0.0,
        "span_prefix": "coref_clusters",
    },
    requires=["token.dep", "token.tag"],
    assigns=["doc.spans", "doc._.coref"],
)
def make_component(
    nlp: Language,
    name: str,
    scheme: str,
    sieves: str | list[str] | None,
    reranker: str | None,
    events: bool,
    min_confidence: float,
    span_prefix: str,
) -> Component:
    """Make the component. Its settings are those of `Resolver`."""
    from corefsieve.resolver import Resolver

    resolver = Resolver(
        scheme, sieves, reranker=reranker, events=events, min_confidence=min_confidence
    )
    return Component(resolver, span_prefix)
