"""The last step: turn the links that were made into the clusters that a scheme counts."""

from collections import Counter
from collections.abc import Container, Iterable

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link
from corefsieve.schemes.settings import Scheme


def apply_scheme(
    scheme: Scheme,
    entities: Iterable[list[Mention]],
    links: Iterable[Link],
    given: bool = False,
    unreported: Container[Mention] = (),
) -> tuple[list[list[Mention]], list[str]]:
    """Return the clusters in text order, and the entity type of each.

    Mentions that were `given` by the caller are never dropped.
    """
    treatment = {
        "apposition": scheme.links.apposition,
        "predication": scheme.links.predication,
    }
    set_aside = {
        link.anaphor: treatment[link.kind]
        for link in links
        if treatment.get(link.kind, "linked") != "linked"
    }
    typed: list[tuple[list[Mention], str]] = []
    for mentions in entities:
        if len(mentions) == 1 and not scheme.singletons:
            continue
        entity_type = type_of(mentions)
        wanted = scheme.mentions.types
        if wanted and (entity_type or "unknown") not in wanted and not given:
            continue
        members: list[Mention] = []
        for mention in sorted(mentions, key=lambda mention: mention.index):
            counts = mention not in unreported and _counts(mention, scheme, len(mentions) > 1)
            if not given and not counts:
                continue
            if scheme.links.apposition == "joined" and not given and _renames(mention, members):
                continue
            if mention not in set_aside:
                members.append(mention)
            elif set_aside[mention] == "separate":
                typed.append(([mention], entity_type))
            elif given:
                members.append(mention)
        typed.append((members, entity_type))
    smallest = 1 if scheme.singletons else 2
    kept = sorted(
        (pair for pair in typed if len(pair[0]) >= smallest), key=lambda pair: pair[0][0].index
    )
    return [cluster for cluster, _ in kept], [entity_type for _, entity_type in kept]


def _renames(mention: Mention, earlier: list[Mention]) -> bool:
    """Tell an apposition inside the last mention of its own entity, whichever sieve linked it."""
    return mention.role == "apposition" and bool(earlier) and earlier[-1].contains(mention)


def _counts(mention: Mention, scheme: Scheme, linked: bool) -> bool:
    settings = scheme.mentions
    if mention.kind == "verb":
        return linked and settings.verbs != "none"
    if mention.form in ("title", "demonym"):
        return False
    if mention.form == "relative" and not settings.relative_pronouns:
        return False
    if mention.role == "modifier" and settings.compound_modifiers == "none":
        return False
    return mention.kind in settings.kinds


def type_of(mentions: Iterable[Mention]) -> str:
    """Let the mentions vote; a name counts double, and a tie goes to the first in the alphabet."""
    votes: Counter[str] = Counter()
    for mention in mentions:
        if mention.traits.type:
            votes[mention.traits.type] += 2 if mention.kind == "name" else 1
    return min(votes, key=lambda name: (-votes[name], name), default="")
