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


_VERSION = ("._.", "coref_version", None, None)
# The clusters are kept under a range of characters, which joining and cutting Docs shift.
_PART = "coref_part"


def _own_key() -> tuple[str, str, None, None]:
    """Return where spaCy keeps the value of our attribute. `coref` may be another package's."""
    is_ours = Doc.has_extension("coref") and _stored_clusters in Doc.get_extension("coref")
    return "._.", "coref" if is_ours else "corefsieve", None, None


def _part_keys(doc: Doc) -> list[Any]:
    keys: list[Any] = list(doc.user_data)
    return sorted(key for key in keys if isinstance(key, tuple) and key[:2] == ("._.", _PART))


def _stored_clusters(doc: Doc) -> Any:
    """Return the clusters with today's tokens, though the Doc was cut, joined or retokenised."""
    stored: dict[Any, Any] = doc.user_data
    if not (parts := [(key[2], stored[key]) for key in _part_keys(doc)]):
        match stored.get(_own_key()):
            case [{"mentions": [{"sieve": _}, *_]}, *_] as whole:  # from `Doc.from_json`
                parts = [(0, whole)]
            case other:  # a package that found the name taken may set it all the same
                return other
    text, clusters = doc.text, list[dict[str, Any]]()
    for shift, part in parts:
        # Loading a DocBin turns lists into tuples; the way through JSON turns them back.
        for cluster in json.loads(json.dumps(part)):
            if mentions := _placed(cluster["mentions"], shift, doc, text):
                clusters.append(cluster | {"id": len(clusters), "mentions": mentions})
    return clusters


def _placed(mentions: list[dict[str, Any]], shift: int, doc: Doc, text: str) -> list[Any]:
    """Move the mentions to where they now stand, and leave out those that were cut off."""
    kept = []
    for mention in mentions:
        start, end = mention["start"] + shift, mention["end"] + shift
        if start >= 0 and text[start:end] == mention["text"]:
            mention |= {"start": start, "end": end}
            for name in {"head", "antecedent", "bare_name"}.intersection(mention):
                mention[name] = mention[name] and [at + shift for at in mention[name]]
            span = _span(doc, mention, "")
            kept.append(mention | {"tokens": [span.start, span.end]})
    places = {(mention["start"], mention["end"]) for mention in kept}
    for mention in kept if len(kept) < len(mentions) else ():
        if tuple(mention["antecedent"] or ()) not in places:
            mention["antecedent"] = None
    return kept


def refresh(doc: Doc, prefix: str = "coref_clusters") -> Doc:
    """Make `doc.spans` agree with `doc._.coref`, after `Doc.from_docs` or retokenising.

    spaCy joins span groups by their names, and leaves them on the old token numbers.
    """
    for key in list(doc.spans):
        if key.removeprefix(f"{prefix}_").isdigit() and not key.isdigit():
            del doc.spans[key]
    for number, cluster in enumerate(_stored_clusters(doc) or (), 1):
        spans = [_span(doc, mention, cluster["type"]) for mention in cluster["mentions"]]
        doc.spans[f"{prefix}_{number}"] = spans
    return doc


Doc.set_extension("corefsieve", getter=_stored_clusters, force=True)
if not Doc.has_extension("coref"):
    Doc.set_extension("coref", getter=_stored_clusters)


class Component:
    """Sets `doc.spans["coref_clusters_1"]`, ... and `doc._.corefsieve`, also as `doc._.coref`."""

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
        for key in _part_keys(doc):
            del data[key]
        whole = "._.", _PART, 0, len(doc.text)
        data.update({whole: stored["clusters"], _VERSION: stored["version"]})
        data[whole] = data[_own_key()] = _stored_clusters(doc)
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
        "tentative": False,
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
    tentative: bool,
    min_confidence: float,
    span_prefix: str,
) -> Component:
    """Make the component. Its settings are those of `Resolver`."""
    from corefsieve.resolver import Resolver

    resolver = Resolver(
        scheme, sieves, reranker=reranker,
        events=events, tentative=tentative, min_confidence=min_confidence,
    )  # fmt: skip
    return Component(resolver, span_prefix)
