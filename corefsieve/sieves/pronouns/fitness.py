"""How well an entity suits a pronoun in meaning: its gender, its kind, and what is said of it."""

from bisect import bisect_right
from itertools import chain

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, by_index
from corefsieve.document.traits import ANY_GENDER, FEMALE, HUMAN_GENDERS, MALE
from corefsieve.lexicon import WordClass, verbs
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.selection import AGENTS, fit_between, frame, likeness
from corefsieve.lexicon.words import name_counts
from corefsieve.mentions.frames import filler_of, frame_of, nouns_of
from corefsieve.sieves.weighing import Factors

_CONTENTS = WordClass("contents-of-things")
# Classes of noun that mostly have a person for their owner.
_PERSONAL = frozenset(("body", "person", "feeling", "cognition", "possession", "motive"))
_DAMAGE = WordClass("verbs-of-damage")
_GUESSES = ("named-entity recogniser", "pronoun counts of the name")
_OF_ANIMALS = WordClass("verbs-of-animals")
_MOST_USES = 4  # on each side of the pronoun
_PHYSICAL = ("object", "substance", "plant")


def _within(limit: float, value: float) -> float:
    return limit if value > limit else -limit if value < -limit else value


class Fitness:
    """What a pronoun's verb, or the noun that it owns, asks of an antecedent."""

    def __init__(self, pronoun: Mention, place: str, discourse: Discourse) -> None:
        self.pronoun, self.discourse = pronoun, discourse
        self.needs_person = self.needs_thing = self.owns_personal = self.owns_part = False
        self.is_damaged = self.animal_does = False
        self.place = place
        self.frame = frame(self.place) if pronoun.family in {"it", "they"} else None
        verb = pronoun.governor
        if verb is None:
            return
        if pronoun.head.relation == "nsubj":
            self.needs_person = verbs.needs_animate_subject(verb.lemma)
            # Accepts: [it] broke. Refuses: [it] broke the law; [it] broke up.
            self.is_damaged = verb.lemma in _DAMAGE and not verb.child("dobj", "prt", "acomp")
            self.animal_does = verb.lemma in _OF_ANIMALS
        elif pronoun.head.relation in {"dobj", "nsubjpass"}:
            self.needs_person = verbs.needs_animate_object(verb.lemma)
            self.needs_thing = verbs.needs_inanimate_object(verb.lemma)
        elif pronoun.role == "possessor":
            entry = noun(verb.lemma)
            self.owns_personal = entry is not None and entry.category in _PERSONAL
            self.owns_part = verb.lemma in _CONTENTS

    def describe(self, mentions: list[Mention], cluster: Cluster, factors: Factors) -> None:
        pronoun, nearest = self.pronoun, mentions[0]
        factors["personhood"] = cluster.personhood
        if pronoun.traits.gender in (MALE, FEMALE):
            self._person(nearest, cluster, factors)
        elif pronoun.traits.gender != HUMAN_GENDERS:
            self._other(cluster, factors)
            self._selection(mentions, cluster, factors)

    def _selection(self, mentions: list[Mention], cluster: Cluster, factors: Factors) -> None:
        for named in chain(mentions, cluster.mentions[:12]):
            if named.kind != "pronoun":
                break
        else:
            return
        filler, pronoun = filler_of(named), self.pronoun
        nouns = nouns_of(named, filler)
        # What has a name and is called "it" may be a firm or a country, whatever it was taken for.
        is_body = named.kind == "name" and pronoun.family == "it"
        if is_body and filler == "person":
            filler = "group"
        acts = filler in AGENTS or (is_body and filler in {"name", "location"})
        if filler == "name":
            factors["unknown-name"] = 1
        if acts and pronoun.role == "possessor":
            factors["agent-for-possessive"] = 1
        if acts and "subject-over-possessive" in factors and not self.owns_part:
            factors["agent-over-possessive"] = 1
        if acts and pronoun.head.relation in {"dobj", "nsubjpass"} and not self.needs_person:
            factors["agent-acted-on"] = 1
        if self.is_damaged:
            factors["can-be-damaged"] = -1 if acts else float(cluster.type in _PHYSICAL)
        if self.owns_part:
            factors["owns-part"] = -1 if acts else 1
            if acts:
                factors.pop("owns-its-object", None)  # "Acme accepts its provisions"
        if acts and "subject-of-reporting-verb" in factors:
            factors["group-reports"] = 1
        if self.frame:
            factors["agency-fits"] = self.frame.agency * (0.5 if acts else -0.5)
            lift = self.frame.lift(filler) if filler in self.frame.usual else 0
            factors["class-fits"] = _within(2, lift)
            fit = fit_between(self.place, *nouns)
            factors["noun-fits" if fit > 0 else "noun-misfits"] = _within(5, abs(fit))
            self._other_uses(named, factors)
        if self.animal_does:
            factors["animal-does"] = 1 if cluster.type == "animal" else -1

    def _other_uses(self, named: Mention, factors: Factors) -> None:
        """Compare the frames that this entity, or another with its noun, fills near the pronoun."""
        uses = self.discourse.by_noun.get(named.head.lemma, [])
        end = bisect_right(uses, self.pronoun.index, key=by_index)
        alike, agency, places, known = 0.0, 0.0, 0, 0
        for use in uses[end - _MOST_USES if end > _MOST_USES else 0 : end + _MOST_USES]:
            if place := frame_of(use):
                alike, places = alike + likeness(self.place, place), places + 1
                if counted := frame(place):
                    agency, known = agency + counted.agency, known + 1
        if places:
            factors["used-alike"] = _within(3, alike / (places + 1))
            factors["acts"] = agency / (known + 1)

    def _person(self, nearest: Mention, cluster: Cluster, factors: Factors) -> None:
        gender = self.pronoun.traits.gender
        if cluster.gender == gender:
            factors["known-gender"] = 1
        elif cluster.usual_gender:
            factors["usual-gender" if cluster.usual_gender == gender else "unusual-gender"] = 1
        if nearest.name:
            # Anyone is addressed by a lone name, known before or not.
            if not (nearest.name.given or nearest.name.title or nearest.role == "adverbial"):
                factors["short-name"] = 1
            if cluster.gender != gender and (shares := name_counts(nearest.key)):
                factors["counted-gender"] = (shares[0] - shares[1]) * (1 if gender == MALE else -1)
                factors["counted-thing"] = shares[2]
        if cluster.type not in {"", "person", "animal"}:
            is_guess = nearest.name and nearest.traits.source in _GUESSES
            factors["guessed-not-a-being" if is_guess else "not-a-being"] = 1

    def _other(self, cluster: Cluster, factors: Factors) -> None:
        pronoun = self.pronoun
        if cluster.type not in {"", "person"}:
            factors[f"type-{cluster.type}"] = 1
        if pronoun.traits.gender == ANY_GENDER and not cluster.number & pronoun.traits.number:
            is_group = cluster.collective or cluster.type == "place"
            factors["collective" if is_group else "singular-they"] = 1
            if pronoun.governor and pronoun.governor.tag == "VBD" and not is_group:
                factors["singular-they-in-past"] = 1
            if pronoun.role not in {"subject", "possessor"}:
                factors["singular-as-them"] = 1
        agency = 1 if cluster.collective or cluster.type == "animal" else cluster.personhood
        if self.needs_person:
            factors["verb-needs-person"] = (1 if cluster.collective else cluster.personhood) - 0.5
        elif self.needs_thing:
            factors["verb-needs-thing"] = 0.5 - cluster.personhood
        elif self.owns_personal and cluster.type:
            factors["agent-owns-personal"] = agency - 0.5
