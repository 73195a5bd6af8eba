"""How well an entity suits a pronoun in meaning: its gender, its kind, and what is said of it."""

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANY_GENDER, FEMALE, HUMAN_GENDERS, MALE
from corefsieve.lexicon import verbs
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.words import name_counts
from corefsieve.sieves.weighing import Factors

# Classes of noun that mostly have a person for their owner.
_PERSONAL = frozenset(("body", "person", "feeling", "cognition", "possession", "motive"))


class Fitness:
    """What a pronoun's verb, or the noun that it owns, asks of an antecedent."""

    def __init__(self, pronoun: Mention, discourse: Discourse) -> None:
        self.pronoun, self.discourse = pronoun, discourse
        self.needs_person = self.needs_thing = False
        self.asks = ""
        verb = pronoun.governor
        if verb is None:
            return
        if pronoun.head.relation == "nsubj":
            self.needs_person = verbs.needs_animate_subject(verb.lemma)
            if verb.lemma != "be":
                self.asks = "acts-on-object" if verb.child("dobj") else "acts"
        elif pronoun.head.relation in ("dobj", "nsubjpass"):
            self.needs_person = verbs.needs_animate_object(verb.lemma)
            self.needs_thing = verbs.needs_inanimate_object(verb.lemma)
            self.asks = "acted-on"
        elif pronoun.role == "possessor":
            entry = noun(verb.lemma)
            self.asks = "owns-personal" if entry and entry.category in _PERSONAL else "owns"

    def describe(self, nearest: Mention, factors: Factors) -> None:
        pronoun = self.pronoun
        cluster = self.discourse.cluster(nearest)
        factors["personhood"] = cluster.personhood
        if nearest.kind == "nominal":
            owner = nearest.head.child("poss")
            held = self.discourse.phrases.get(owner) if owner else None
            if held is not None and held.family == pronoun.family:
                factors["owned-by-same-pronoun"] = 1  # "They raised their arms, and they ..."
            if pronoun.governor and pronoun.governor.lemma == nearest.head.lemma:
                factors["owns-own-noun"] = 1
        if pronoun.traits.gender in (MALE, FEMALE):
            self._person(nearest, cluster, factors)
        elif pronoun.traits.gender != HUMAN_GENDERS:
            self._other(nearest, cluster, factors)

    def _person(self, nearest: Mention, cluster: Cluster, factors: Factors) -> None:
        gender = self.pronoun.traits.gender
        if cluster.gender == gender:
            factors["known-gender"] = 1
        elif cluster.usual_gender:
            factors["usual-gender" if cluster.usual_gender == gender else "unusual-gender"] = 1
        if cluster.named:
            factors["named"] = 1
        if nearest.name:
            if not nearest.name.given and not nearest.name.title:
                factors["short-name"] = 1
            if cluster.gender != gender and (shares := name_counts(nearest.key)):
                factors["counted-gender"] = (shares[0] - shares[1]) * (1 if gender == MALE else -1)
                factors["counted-thing"] = shares[2]
        if cluster.type not in ("", "person", "animal"):
            factors["not-a-being"] = 1
        if nearest.head.child("appos", "relcl"):
            factors["described"] = 1

    def _other(self, nearest: Mention, cluster: Cluster, factors: Factors) -> None:
        pronoun = self.pronoun
        if cluster.type not in ("", "person"):
            factors[f"type-{cluster.type}"] = 1
        if "subject-of-reporting-verb" in factors and nearest.kind != "pronoun":
            if pronoun.family == "it" and (cluster.collective or cluster.named):
                factors["group-reports"] = 1  # "Acme said it would appeal"
        if pronoun.traits.gender == ANY_GENDER and not cluster.number & pronoun.traits.number:
            factors["collective" if cluster.collective else "singular-they"] = 1
            if cluster.named and not cluster.collective:
                factors["singular-they-for-name"] = 1
        agency = 1 if cluster.collective or cluster.type == "animal" else cluster.personhood
        if self.needs_person:
            factors["verb-needs-person"] = (1 if cluster.collective else cluster.personhood) - 0.5
        elif self.needs_thing:
            factors["verb-needs-thing"] = 0.5 - cluster.personhood
        elif self.asks and cluster.type:
            factors[f"agent-{self.asks}"] = agency - 0.5
