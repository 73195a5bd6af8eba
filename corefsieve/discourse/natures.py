"""What a mention settles about the kind of its entity, as bits that a cluster gathers."""

from corefsieve.document.mention import Mention
from corefsieve.document.traits import NEUTER
from corefsieve.lexicon import WordClass, noun
from corefsieve.lexicon.classes import endings
from corefsieve.lexicon.words import proper_classes

CALLED_IT, CALLED_HE_OR_SHE, PERSON, THING, CREATURE = 1, 2, 4, 8, 16
_PERSONIFIED = WordClass("personified-things")
_OF_THINGS = WordClass("endings-of-things")
_BY_FAMILY = {"it": CALLED_IT, "he": CALLED_HE_OR_SHE, "she": CALLED_HE_OR_SHE}


def nature_of(mention: Mention) -> int:
    """Accepts as a creature, which may be "it" or "she": [a dog], [a baby], [a ship], [France]."""
    traits = mention.traits
    if mention.kind == "pronoun":
        return _BY_FAMILY.get(mention.family, 0)
    if not traits.gender & NEUTER:
        return PERSON
    if traits.type == "animal" or mention.head.lemma in _PERSONIFIED:
        return CREATURE
    if (traits.type == "object" or mention.kind == "name") and _is_vessel_or_land(mention):
        return CREATURE
    return THING if traits.gender == NEUTER or _is_seldom_anyone(mention) else 0


def _is_seldom_anyone(mention: Mention) -> bool:
    """Accepts: We did [the cystoscopy], which no table knows. Refuses: [the cystoscopist]."""
    is_unknown = mention.kind == "nominal" and mention.form == "plain" and not mention.traits.type
    return is_unknown and mention.head.lemma.endswith(endings(_OF_THINGS.words))


def _is_vessel_or_land(mention: Mention) -> bool:
    if mention.kind == "name":
        return mention.traits.type == "object" or "country" in proper_classes(mention.key)
    entry = noun(mention.head.lemma)
    return entry is not None and entry.ace == "VEH"
