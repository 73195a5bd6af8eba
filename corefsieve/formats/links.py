"""Labelled links between mentions, as annotation tools store them."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from corefsieve.document.annotated import Span, SpanRelation
from corefsieve.document.groups import groups_of

Key = TypeVar("Key", bound=Hashable)

IDENTITY = "identity"
_IDENTITY_LABEL = re.compile(
    r"co-?ref[\w-]*|ident\w*|(ana|cata)(phor\w*)?|equiv\w*|same[\w-]*|alias|antecedent"
    r"|ref(ers?)?[_-]?(to)?|pronom\w*|disc|lex"
)
_KINDS = {
    "appos": "apposition", "atr": "apposition", "cop": "predication", "pred": "predication",
    "bridge:aggr": "split-antecedent", "splitante": "split-antecedent",
    "split_antecedent": "split-antecedent",
}  # fmt: skip


def link_kind(label: str) -> str:
    """Say what a project's label means: `Coref` and `ana` are identity, `cop` is predication."""
    lowered = label.lower()
    if _IDENTITY_LABEL.fullmatch(lowered):
        return IDENTITY
    return _KINDS.get(lowered, "bridging" if lowered.startswith("bridg") else lowered)


def gather(
    mentions: Mapping[Key, Span], links: Iterable[tuple[str, Key, Key]]
) -> tuple[list[list[Span]], list[SpanRelation]]:
    """Join mentions by their identity links. Each link is a kind, an anaphor and an antecedent."""
    identities = []
    others: dict[tuple[str, Key], list[Span]] = {}
    for kind, anaphor, antecedent in links:
        if kind == IDENTITY:
            identities.append((anaphor, antecedent))
        else:
            others.setdefault((kind, anaphor), []).append(mentions[antecedent])
    groups = groups_of(mentions, identities)
    clusters: dict[Key, list[Span]] = {}
    for key in sorted(mentions, key=lambda key: mentions[key].pieces):
        clusters.setdefault(groups[key][0], []).append(mentions[key])
    relations = [SpanRelation(kind, mentions[key], tuple(to)) for (kind, key), to in others.items()]
    return list(clusters.values()), relations


def links_within(groups: Iterable[list[Key]]) -> list[tuple[str, Key, Key]]:
    """Give the identity links that hold each group together."""
    return [(IDENTITY, key, group[0]) for group in groups for key in group[1:]]


def numbered(clusters: list[list[Span]]) -> tuple[list[list[tuple[int, Span]]], dict[Span, int]]:
    """Number the mentions from 1, cluster by cluster. Also gives each span's first number."""
    groups: list[list[tuple[int, Span]]] = []
    first: dict[Span, int] = {}
    count = 0
    for cluster in filter(None, clusters):
        groups.append(list(enumerate(cluster, count + 1)))
        count += len(cluster)
        for number, span in groups[-1]:
            first.setdefault(span, number)
    return groups, first
