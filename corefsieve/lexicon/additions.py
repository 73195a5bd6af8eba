"""A scheme's own words, which beat the built-in ones."""

from dataclasses import replace

from corefsieve.document.traits import (
    ANIMACIES,
    ANIMATE,
    ANY_ANIMACY,
    ANY_GENDER,
    GENDERS,
    HUMAN_GENDERS,
    INANIMATE,
    NEUTER,
    NUMBERS,
    Traits,
)
from corefsieve.lexicon.classes import extend
from corefsieve.lexicon.pronouns import NEEDS_TAG, PRONOUNS, paradigm
from corefsieve.schemes.settings import Entry, LexiconSettings

SOURCE = "the scheme's lexicon"


class Additions:
    """Entries, aliases, is-a pairs, word classes and pronouns, indexed by lower-case phrase."""

    def __init__(self, settings: LexiconSettings) -> None:
        self.entries = {_key(phrase): entry for phrase, entry in settings.entries.items()}
        self.aliases: dict[str, list[str]] = {}
        for group in settings.aliases:
            for phrase in group:
                self.aliases.setdefault(_key(phrase), []).extend(map(_key, group))
        self.classes: dict[str, list[str]] = {}
        for phrase, kind in settings.is_a:
            self.classes.setdefault(_key(phrase), []).append(_key(kind))
        self.non_referring = frozenset(map(_key, settings.non_referring))
        self.words = extend(settings.words)
        self.pronouns = dict(PRONOUNS)
        self.needs_tag = set(NEEDS_TAG)
        for forms in settings.pronouns:
            subject, object_, determiner, independent, reflexive = map(str.lower, forms)
            family = paradigm(f"{subject} {object_} {independent}", determiner, reflexive)
            self.pronouns.update(family)
            self.needs_tag -= family.keys()

    def overrule(self, traits: Traits, *phrases: str) -> Traits:
        """Apply the entry of the first of these phrases that has one."""
        for phrase in phrases:
            if phrase in self.entries:
                return _overruled(traits, self.entries[phrase])
        return traits


def _key(phrase: str) -> str:
    return " ".join(phrase.lower().replace("-", " ").split()).removeprefix("the ")


def _overruled(traits: Traits, entry: Entry) -> Traits:
    animacy = ANIMACIES.get(entry.animacy or "", 0)
    if not animacy and entry.gender:
        animacy = INANIMATE if entry.gender == "neuter" else ANIMATE
    if not animacy and entry.type:
        animacy = {"person": ANIMATE, "animal": ANY_ANIMACY}.get(entry.type, INANIMATE)
    if animacy:
        possible = {ANIMATE: HUMAN_GENDERS, INANIMATE: NEUTER}.get(animacy, ANY_GENDER)
        kept_type = "" if traits.type == "person" else traits.type
        traits = replace(
            traits,
            animacy=animacy,
            gender=traits.gender & possible or possible,
            personhood={ANIMATE: 1.0, INANIMATE: 0.0}.get(animacy, 0.5),
            type=entry.type or ("person" if animacy == ANIMATE else kept_type),
            collective=entry.type == "organization" if entry.type else traits.collective,
            source=SOURCE,
        )
    if entry.gender:
        traits = replace(traits, gender=GENDERS[entry.gender], usual_gender=0, gender_source=SOURCE)
    if entry.collective is not None:
        traits = replace(traits, collective=entry.collective)
    if entry.number:
        traits = replace(traits, number=NUMBERS[entry.number], number_source=SOURCE)
    return traits
