"""How likely a name at the end of a chain of links is the right one for a mention.

The product of the links' confidences alone is too low for a long chain, whose errors often cancel,
and it ignores what the two ends say of each other. So it is one factor among a few.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import exp, log, log1p
from pathlib import Path

from corefsieve.discourse.askers import is_asked
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Resolution
from corefsieve.document.traits import HUMAN_GENDERS, SINGULAR
from corefsieve.lexicon.selection import fit_between, frame
from corefsieve.mentions.frames import frame_of, nouns_of
from corefsieve.sieves.confidence import POINTS, pronoun_class
from corefsieve.views.rewrite.chains import Chain

WEIGHTS = Path(__file__).with_name("weights.toml")
_SUREST = 0.99
_MOST_RIVALS = 25
_MOST_USES = 20
_NEAR, _AROUND, _FAMILY_REACH = 15, 60, 150  # mentions on each side
_PARTIES = ("person", "organization", "")
_USUAL_SENTENCE = 25  # words


def trust(
    mention: Mention, chain: Chain, resolution: Resolution, cluster_of: Mapping[Mention, int]
) -> float:
    # Corpora often have a full name only inside a longer span, so they cannot judge a surname's.
    if chain.strength in (0, 1) or mention.kind == "name":
        return chain.strength
    if mention.kind == "pronoun" and is_asked(resolution.document.sentences[mention.sentence]):
        if chain.links <= 2 and resolution.document.sentences[0].speaker:
            return chain.first_link  # it was measured on whether the name is right
    weights = _weights()
    factors = evidence(mention, chain, resolution, cluster_of)
    points = sum(weights.get(name, 0) * strength for name, strength in factors.items())
    return 1 / (1 + exp(-points / POINTS))


@cache
def _weights() -> dict[str, float]:
    return dict(tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])


def evidence(
    mention: Mention, chain: Chain, resolution: Resolution, cluster_of: Mapping[Mention, int]
) -> dict[str, float]:
    """Return the factors that speak for or against a chain."""
    kind = _kind(mention)
    factors = {
        kind: 1.0,
        f"{kind}-chain-strength": _log_odds(chain.strength),
        f"{kind}-one-link": chain.links == 1,
        "weakest-link": _log_odds(chain.weakest),
        "uses-of-name": log1p(min(chain.uses, _MOST_USES)),
    }
    if mention.kind != "pronoun" or mention.traits.person != 3:
        return factors
    factors |= _of_rivals(mention, chain, resolution, cluster_of)
    return factors | _of_pronoun(mention, chain, resolution) | _of_name(mention, chain, resolution)


def _of_pronoun(pronoun: Mention, chain: Chain, resolution: Resolution) -> dict[str, float]:
    kind, step = _kind(pronoun), chain.first_step or pronoun
    sentence, known = resolution.document.sentences[pronoun.sentence], frame(frame_of(pronoun))
    around = resolution.mentions[max(0, pronoun.index - _AROUND) : pronoun.index + _AROUND]
    near = resolution.mentions[max(0, pronoun.index - _NEAR) : pronoun.index + _NEAR]
    return {
        f"{kind}-{pronoun.role}": 1,
        f"{kind}-uses-of-name": log1p(min(chain.uses, _MOST_USES)),
        "links": log1p(chain.links),
        "opens-sentence": pronoun.start == sentence.start,
        "first-link": _log_odds(chain.first_link),
        "step-to-pronoun": step.kind == "pronoun",
        "pronouns-between": log1p(chain.pronouns),
        "subject-of-be": kind == "it" and pronoun.role == "subject" and _governor(pronoun) == "be",
        "usually-vague": known.vagueness if kind == "it" and known else 0,
        "sentence-length": log((sentence.end - sentence.start) / _USUAL_SENTENCE),
        "spoken": bool(sentence.speaker),
        "personal-style": log1p(sum(other.traits.person != 3 for other in near)),
        "many-pronouns": log1p(sum(other.family in ("it", "they") for other in around)),
        "noun-around": log1p(
            sum(other.head.lemma == chain.end.mention.head.lemma for other in around)
        ),
    }


def _of_name(pronoun: Mention, chain: Chain, resolution: Resolution) -> dict[str, float]:
    kind, phrase, end = _kind(pronoun), chain.end, chain.end.mention
    here, there = (resolution.document.sentences[each.sentence] for each in (pronoun, end))
    is_nearest = chain.nearest is None or chain.nearest.words.lower() == phrase.words.lower()
    factors = {
        f"{kind}-to-type-{end.traits.type or 'unknown'}": 1,
        f"{kind}-to-proper-name": phrase.proper,
        f"to-{end.role}": 1,
        f"to-{end.definiteness}": 1,
        "to-coordination": bool(end.conjuncts),
        "name-has-of": " of " in phrase.words,
        "name-is-later": end.index > pronoun.index,
        "name-never-acts": not chain.acts,
        "name-in-other-paragraph": there.paragraph != here.paragraph,
        "sentences-to-name": log1p(min(abs(here.index - there.index), 10)),
        "other-wording": not is_nearest,
        "shared-surname": not is_nearest and _has_namesake(end, resolution),
    }
    if kind != "he-she":
        fit = fit_between(frame_of(pronoun), *nouns_of(end))
        is_one = kind == "they" and phrase.number == SINGULAR
        is_past = pronoun.governor is not None and pronoun.governor.tag == "VBD"
        return factors | {
            "noun-fits": max(-3, min(3, fit)),
            "noun-clashes": max(0, -fit - 2),
            "they-to-singular": is_one,
            "they-to-office": is_one
            and bool(end.name)
            and end.traits.type == "person"
            and not phrase.proper,
            "they-to-one-in-past": is_one and is_past and not end.traits.collective,
        }
    gender = end.traits.usual_gender or end.traits.gender
    return factors | {
        f"he-she-to-{end.role}": 1,
        "he-she-to-conjunct": end.parent is not None and end in end.parent.conjuncts,
        "he-she-to-long-phrase": log1p(end.end - end.start),
        "he-she-to-person": 0 if end.traits.type == "animal" else _log_odds(end.traits.personhood),
        "nothing-says-person": _may_be_nobody(end, chain.uses),
        "same-gender": gender == pronoun.traits.gender,
        "other-gender": not gender & pronoun.traits.gender,
    }


def _may_be_nobody(end: Mention, uses: int) -> bool:
    """Accepts: [Pitocin] was given; [Peyronie]'s disease; in [layman]'s terms.

    Refuses: [Keegan] left; [Dr Fox]; the [layman].
    """
    if end.name is None:
        is_idiom = uses == 1 and end.role == "possessor" and end.head.first == end.head.index
        is_thing = end.traits.type not in ("person", "animal") and end.traits.personhood < 0.3
        return is_idiom or is_thing
    if end.name.given or end.name.title or end.traits.usual_gender or end.traits.type == "animal":
        return False
    if end.traits.type == "place":
        return True
    return uses == 1 and end.head.relation != "nsubj" and end.role not in ("object", "indirect")


def _has_namesake(name: Mention, resolution: Resolution) -> bool:
    """Accepts: [Klaus Kinski], near "Nastassja Kinski"."""
    own = name.name
    near = resolution.mentions[max(0, name.index - _FAMILY_REACH) : name.index + _FAMILY_REACH]
    return own is not None and any(
        other.name.last == own.last and other.name.given[:1] not in ((), own.given[:1])
        for other in near
        if other.name
    )


def _kind(mention: Mention) -> str:
    if mention.kind != "pronoun":
        return mention.kind
    if mention.traits.person != 3:
        return "speaker"
    return pronoun_class(mention)


def _governor(mention: Mention) -> str:
    return mention.governor.lemma if mention.governor else ""


def _log_odds(confidence: float) -> float:
    confidence = min(max(confidence, 1 - _SUREST), _SUREST)
    return log(confidence / (1 - confidence))


def _of_rivals(
    pronoun: Mention, chain: Chain, resolution: Resolution, cluster_of: Mapping[Mention, int]
) -> dict[str, float]:
    """Describe what else a reader could take the pronoun for."""
    own, step, mentions = pronoun.traits, chain.first_step or pronoun, resolution.mentions

    def agrees(other: Mention) -> bool:
        return bool(other.traits.gender & own.gender and other.traits.number & own.number)

    recent = [
        other
        for other in mentions[max(pronoun.index - _MOST_RIVALS, 0) : pronoun.index]
        if other.kind != "verb" and other.key != step.key and pronoun.sentence - other.sentence <= 2
    ]
    in_reach = len({other.key for other in recent if other.kind != "pronoun" and agrees(other)})
    others = [
        other
        for other in recent
        if pronoun.sentence - other.sentence <= 1 and cluster_of.get(other) != cluster_of.get(step)
        if other.role != "modifier" and other.traits.person == 3 and not other.contains(pronoun)
    ]
    rivals = list(filter(agrees, others))
    after = mentions[pronoun.index + 1 : pronoun.index + _NEAR]
    after = [other for other in after if other.sentence == pronoun.sentence]
    before = mentions[max(pronoun.index - 2 * _MOST_RIVALS, 0) : pronoun.index]
    meant = {cluster_of.get(other) for other in before if other.family == pronoun.family}
    is_taken, known = bool(meant) and cluster_of.get(pronoun) not in meant, chain.end.mention.traits
    is_ungendered = own.gender not in (known.gender, known.usual_gender)
    return {
        "alone-in-reach": not in_reach,
        "few-in-reach": 1 / (1 + in_reach),
        "runner-up": sum(chance for _, chance in resolution.rivals.get(pronoun, ())[1:2]),
        "subject-between": any(r.role == "subject" and r.start >= step.end for r in rivals),
        "other-party": any(
            rival.name and rival.traits.type in _PARTIES and rival.sentence == pronoun.sentence
            for rival in rivals
        ),
        "recurring-rival": any(rival in cluster_of for rival in rivals),
        "pronoun-rival": any(rival.family == pronoun.family for rival in rivals),
        "step-inside-rival": any(rival.contains(step) for rival in rivals),
        "same-pronoun-for-other": any(
            other.family == pronoun.family and cluster_of.get(other) != cluster_of.get(pronoun)
            for other in after
        ),
        "taken-from-other": is_taken,
        "taken-by-ungendered": is_taken and is_ungendered and _kind(pronoun) == "he-she",
        "named-right-after": any(o.head.lemma == chain.end.mention.head.lemma for o in after),
        f"{_kind(pronoun)}-after-anyone": any(map(_is_anyone, others)),
    }


def _is_anyone(other: Mention) -> bool:
    """Accepts: [the manager] reads it, who may well be "they". Refuses: [the king]; [Ann]."""
    traits = other.traits
    is_one = traits.number == SINGULAR and traits.personhood > 0.6
    is_open = other.kind == "nominal" and traits.gender >= HUMAN_GENDERS
    return is_one and is_open and other.role == "subject"
