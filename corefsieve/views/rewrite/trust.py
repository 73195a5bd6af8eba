"""How likely a name at the end of a chain of links is the right one for a mention.

The product of the links' confidences alone is too low for a long chain, whose errors often cancel,
and it ignores what the two ends say of each other. So it is one factor among a few.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from math import exp, log, log1p
from pathlib import Path

from corefsieve.discourse.askers import is_asked
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import CODE
from corefsieve.document.resolution import Resolution
from corefsieve.document.traits import ANY_GENDER, HUMAN_GENDERS, SINGULAR
from corefsieve.lexicon.selection import frame
from corefsieve.mentions.frames import frame_of
from corefsieve.sieves.confidence import POINTS
from corefsieve.views.rewrite.chains import Chain

WEIGHTS = Path(__file__).with_name("weights.toml")
_SUREST = 0.99
_MOST_RIVALS = 25
_MOST_USES = 20


def trust(mention: Mention, chain: Chain, resolution: Resolution) -> float:
    if chain.strength in (0, 1):
        return chain.strength
    if mention.family and is_asked(resolution.document.sentences[mention.sentence]):
        if chain.links <= 2 and resolution.document.sentences[0].speaker:
            return chain.first_link  # it was measured on whether the name is right
    weights = _weights()
    factors = evidence(mention, chain, resolution)
    points = sum(weights.get(name, 0) * strength for name, strength in factors.items())
    return 1 / (1 + exp(-points / POINTS))


@cache
def _weights() -> dict[str, float]:
    return dict(tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])


def evidence(mention: Mention, chain: Chain, resolution: Resolution) -> dict[str, float]:
    """Return the factors that speak for or against a chain."""
    end, step = chain.end.mention, chain.first_step or mention
    kind = _kind(mention)
    factors = {
        kind: 1.0,
        "chain-strength": max(log(chain.strength), -5),
        "weakest-link": _log_odds(chain.weakest),
        "chain-length": log(chain.links),
        "to-proper-name": chain.end.proper,
        "uses-of-name": log1p(min(chain.uses, _MOST_USES)),
    }
    if mention.kind != "pronoun" or mention.traits.person != 3:
        return factors
    human = kind == "he-she"
    rivals = _rivals(mention, step, resolution.mentions)
    known = frame(frame_of(mention))
    gender = end.traits.usual_gender or end.traits.gender
    return factors | {
        f"{kind}-weakest-link": _log_odds(chain.weakest),
        f"{kind}-to-person": end.traits.personhood,
        f"{kind}-to-proper-name": chain.end.proper,
        "same-gender": human
        and gender not in (ANY_GENDER, HUMAN_GENDERS)
        and bool(gender & mention.traits.gender),
        "other-gender": human and not gender & mention.traits.gender,
        "they-to-singular": kind == "they" and chain.end.number == SINGULAR,
        "subject-of-be": kind == "it" and mention.role == "subject" and _governor(mention) == "be",
        f"{kind}-to-type-{end.traits.type or 'unknown'}": 1,
        f"to-{end.role}": 1,
        f"to-{end.definiteness}": 1,
        "to-coordination": bool(end.conjuncts),
        "to-embedded": end.parent is not None,
        "to-lone-noun": end.key == end.head.lower and end.definiteness == "bare",
        "step-forward": step.index > mention.index,
        "sentences-to-name": log1p(min(abs(mention.sentence - end.sentence), 10)),
        "rivals": log1p(rivals),
        "no-rival": len(resolution.rivals.get(mention, ())) < 2,
        "alone-in-reach": not rivals,
        "to-animal": end.traits.type == "animal",
        "to-code": end.head.entity == CODE,
        "reviewed": resolution.reviewed,
        "first-link": _log_odds(chain.first_link),
        f"{kind}-possessive": mention.form == "possessive",
        "step-in-sentence": step.sentence == mention.sentence,
        "step-to-pronoun": step.kind == "pronoun",
        "step-from-subject": step.role == "subject",
        f"{kind}-one-link": chain.links == 1,
        "spoken": bool(resolution.document.sentences[mention.sentence].speaker),
        "usually-vague": known.vagueness if kind == "it" and known else 0,
        "rival-entities": log1p(len(resolution.rivals.get(mention, ()))),
    }


def _kind(mention: Mention) -> str:
    if mention.kind != "pronoun":
        return mention.kind
    if mention.traits.person != 3:
        return "speaker"
    return mention.family if mention.family in ("it", "they") else "he-she"


def _governor(mention: Mention) -> str:
    return mention.governor.lemma if mention.governor else ""


def _log_odds(confidence: float) -> float:
    confidence = min(max(confidence, 1 - _SUREST), _SUREST)
    return log(confidence / (1 - confidence))


def _rivals(pronoun: Mention, step: Mention, mentions: Sequence[Mention]) -> int:
    """Count the other phrases of the last sentences that the pronoun agrees with."""
    own = pronoun.traits
    return len(
        {
            other.key
            for other in mentions[max(pronoun.index - _MOST_RIVALS, 0) : pronoun.index]
            if other.kind in ("name", "nominal")
            and other.key != step.key
            and pronoun.sentence - other.sentence <= 2
            and other.traits.gender & own.gender
            and other.traits.number & own.number
        }
    )
