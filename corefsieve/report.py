"""Once the links are known, choose the mentions and clusters that a scheme counts."""

from collections.abc import Collection, Container, Iterable
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link
from corefsieve.mentions.entity_types import best_type
from corefsieve.schemes.settings import Scheme

_ALONE = "nothing else that is reported refers to it (singletons)"


class Report(NamedTuple):
    clusters: list[list[Mention]]  # in text order
    types: list[str]  # of each cluster
    left_out: dict[Mention, str]  # why, with the scheme's setting in brackets


def choose(
    scheme: Scheme,
    entities: Iterable[list[Mention]],
    links: Iterable[Link],
    given: Collection[Mention] = (),
    outweighed: Container[Mention] = (),
) -> Report:
    """Report what passes the scheme's switches and its weights, and all that was `given`."""
    treatment = {"apposition": scheme.links.apposition, "predication": scheme.links.predication}
    set_aside = {
        link.anaphor: link.kind for link in links if treatment.get(link.kind, "linked") != "linked"
    }
    typed: list[tuple[list[Mention], str]] = []
    left_out: dict[Mention, str] = {}

    def is_enough(mentions: list[Mention]) -> bool:
        return bool(mentions) and (len(mentions) > 1 or scheme.singletons or mentions[0] in given)

    for mentions in entities:
        if not is_enough(mentions):
            left_out[mentions[0]] = _ALONE
            continue
        guess, is_probable = best_type(mentions)
        # A scheme that asks for some types only has to go by the best guess.
        entity_type = guess if is_probable or scheme.mentions.types else ""
        members: list[Mention] = []
        for mention in sorted(mentions, key=lambda mention: mention.index):
            why = _switched_off(mention, scheme, entity_type, len(mentions) > 1, members)
            if not why and mention in outweighed:
                why = "it scores under zero (weights.reporting)"
            kind = set_aside.get(mention)
            if why and mention not in given:
                left_out[mention] = why
            elif kind and treatment[kind] == "separate":
                typed.append(([mention], entity_type))
            elif kind and mention not in given:
                left_out[mention] = f"it is linked by {kind} (links.{kind})"
            else:
                members.append(mention)
        typed.append((members, entity_type))
    left_out |= {m: _ALONE for members, _ in typed if not is_enough(members) for m in members}
    kept = sorted((pair for pair in typed if is_enough(pair[0])), key=lambda p: p[0][0].index)
    return Report([cluster for cluster, _ in kept], [name for _, name in kept], left_out)


def _switched_off(
    mention: Mention, scheme: Scheme, entity_type: str, linked: bool, earlier: list[Mention]
) -> str:
    """Return why the scheme does not count a mention of this sort, or "" if it does."""
    settings = scheme.mentions
    if settings.types and (entity_type or "unknown") not in settings.types:
        return f"its entity's type is {entity_type or 'unknown'} (mentions.types)"
    if mention.kind == "verb":
        if settings.verbs == "none":
            return "it is a verb (mentions.verbs)"
        return "" if linked else "it is a verb that nothing refers to"
    if mention.form in ("locative", "reciprocal") and not linked:
        return f"it is a {mention.form} that was not linked"
    if mention.form in ("title", "demonym"):
        return f"it is a {mention.form}, which only helps to make links"
    if mention.form == "relative" and not settings.relative_pronouns:
        return "it is a relative pronoun (mentions.relative_pronouns)"
    if mention.role == "modifier" and settings.compound_modifiers == "none":
        return "it modifies a noun (mentions.compound_modifiers)"
    if mention.kind not in settings.kinds:
        return f"it is a {mention.kind} (mentions.kinds)"
    renames = mention.role == "apposition" and earlier and earlier[-1].contains(mention)
    if renames and scheme.links.apposition == "joined":
        return "it is part of the phrase that it renames (links.apposition)"
    return ""
