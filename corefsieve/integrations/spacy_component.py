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

__all__ = ["Component", "make_component", "refresh"]

_CLUSTERS = ("._.", "coref", None, None)  # where spaCy keeps the value of `doc._.coref`
_VERSION = ("._.", "coref_version", None, None)


_PART = "coref_part"  # the same under a range of characters, which `Doc.from_docs` keeps and shifts


def _stored_clusters(doc: Doc) -> Any:
    """Return the clusters with today's tokens, also of a Doc that was joined or retokenised."""
    stored: dict[Any, Any] = doc.user_data
    parts = sorted((*k[2:], v) for k, v in stored.items() if k[:2] == ("._.", _PART))
    if _CLUSTERS in stored:
        parts = [(0, 0, stored[_CLUSTERS])]
    if not parts or parts[0][2] is None:
        return None
    clusters: list[dict[str, Any]] = []
    for shift, _, part in parts:
        # Loading a DocBin turns lists into tuples; the way through JSON turns them back.
        for cluster in json.loads(json.dumps(part)):
            for mention in cluster["mentions"]:
                mention["start"] += shift
                mention["end"] += shift
                for name in ("head", "antecedent"):
                    mention[name] = mention[name] and [at + shift for at in mention[name]]
                span = _span(doc, mention, "")
                mention["tokens"] = [span.start, span.end]
            clusters.append(cluster | {"id": len(clusters)})
    return clusters


def refresh(doc: Doc, prefix: str = "coref_clusters") -> Doc:
    """Make `doc.spans` agree with `doc._.coref`, after `Doc.from_docs` or retokenising.

    spaCy joins span groups by their names, and leaves them on the old token numbers.
    """
    for key in list(doc.spans):
        if key.removeprefix(f"{prefix}_").isdigit() and not key.isdigit():
            del doc.spans[key]
    for number, cluster in enumerate(doc._.coref or (), 1):
        spans = [_span(doc, mention, cluster["type"]) for mention in cluster["mentions"]]
        doc.spans[f"{prefix}_{number}"] = spans
    return doc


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
        data: dict[Any, Any] = doc.user_data
        for key in [key for key in data if key[:2] == ("._.", _PART)]:
            del data[key]
        data.update({_CLUSTERS: stored["clusters"], _VERSION: stored["version"]})
        data[_CLUSTERS] = data["._.", _PART, 0, len(doc.text)] = doc._.coref
        return refresh(doc, self.prefix)


@Language.component("corefsieve_refresh", assigns=["doc.spans"])
def _refresh_component(doc: Doc) -> Doc:
    return refresh(doc)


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
