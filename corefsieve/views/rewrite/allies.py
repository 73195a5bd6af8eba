"""A rival that would give the same name casts no doubt on a pronoun's link."""

from collections.abc import Mapping
from dataclasses import replace

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link, Resolution
from corefsieve.lexicon.grammar import MEASURE_NOUNS


def with_allies(link: Link, resolution: Resolution, cluster_of: Mapping[Mention, int]) -> Link:
    """Give the link back the share of its doubt that went to its allies."""
    rivals, winner = resolution.rivals.get(link.anaphor, []), link.antecedent
    if link.anaphor.kind != "pronoun" or not rivals[1:] or rivals[0][0] is not winner:
        return link
    entity = cluster_of.get(winner, -1)
    allied = sum(
        chance
        for other, chance in rivals[1:]
        if cluster_of.get(other) == entity or _is_ally(other, winner) or _is_ally(winner, other)
    )
    share = min(allied / (1.001 - rivals[0][1]), 0.99)
    return replace(link, confidence=link.confidence + (1 - link.confidence) * share)


def _is_ally(one: Mention, other: Mention) -> bool:
    """Accepts: [Kit], [Kit Carson]; [the longest river] is [the Volga]; [a pair of [gloves]].

    Refuses: [Kit Carson], [Ann Carson]; [a box of [gloves]].
    """
    if "pronoun" in (one.kind, other.kind):
        return False
    if one.name and other.name and one.traits.type == other.traits.type == "person":
        return set(one.key.split()) <= set(other.key.split())
    is_equated = (one.role, other.role) == (
        "subject",
        "predicate",
    ) and one.governor is other.governor
    is_measured = one.governor is other.head and other.head.lower in MEASURE_NOUNS
    return one.key == other.key or is_equated or is_measured
