"""The type of an entity, from the evidence of its whole cluster."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, log

from corefsieve.document.mention import Mention
from corefsieve.lexicon.words import proper_classes

_PROBABLE = 0.65
_RIVALS = 3  # how many other types a phrase could well have
_SUREST = 0.98
_SELDOM_A_PERSON = 0.05


def best_type(mentions: Iterable[Mention]) -> tuple[str, bool]:
    """Return the likeliest type, and whether it is probable enough to report.

    Each different name, noun and pronoun is one witness, as sure as its `certainty`.
    Accepts: [Tarvik] ... [the town]. Refuses: [a tug] ... [it], which is a boat or a pull.
    """
    witnesses: dict[tuple[str, str], tuple[str, float]] = {}
    is_creature = False
    for mention in mentions:
        if kind := mention.traits.type:
            word = mention.key if mention.name else mention.family or mention.head.lemma
            witnesses.setdefault((kind, word), (kind, mention.traits.certainty))
            is_creature = is_creature or _is_creature(mention)
    if is_creature:
        for pronoun in ("he", "she"):
            witnesses.pop(("person", pronoun), None)
    return _weighed(*witnesses.values())


def _is_creature(mention: Mention) -> bool:
    """Tell what may be "he" or "she" without being a person.

    Accepts: [My cat] is ill, and she will not eat. [France] raised her tariffs.
    Refuses: Tom is [a pig], and he knows it. [The lovely creature] took her seat.
    """
    kind = mention.traits.type
    if mention.kind == "name":
        return kind == "place" and "country" in proper_classes(mention.key)
    is_figure = mention.role == "predicate" or mention.traits.personhood > _SELDOM_A_PERSON
    return kind in ("animal", "object") and mention.kind == "nominal" and not is_figure


@lru_cache(1024)
def _weighed(*witnesses: tuple[str, float]) -> tuple[str, bool]:
    scores: dict[str, float] = {}
    for kind, certainty in witnesses:
        sure = min(max(certainty, 1 / (_RIVALS + 1) + 0.01), _SUREST)
        scores[kind] = scores.get(kind, 0) + log(_RIVALS * sure / (1 - sure))
    best = min(scores, key=lambda kind: (-scores[kind], kind), default="")
    rivals = sum(exp(min(scores[kind] - scores[best], 0)) for kind in scores if kind != best)
    unseen = max(_RIVALS + 1 - len(scores), 0) * exp(-scores.get(best, 0))
    return best, 1 / (1 + rivals + unseen) >= _PROBABLE


def type_of(mentions: Iterable[Mention]) -> str:
    """Return the entity's type, or "" if it is in doubt."""
    kind, is_probable = best_type(mentions)
    return kind if is_probable else ""
