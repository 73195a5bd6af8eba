"""Descriptions that refer back with a different noun."""

from collections.abc import Iterable
from math import log1p

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import hypernyms, synonyms
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.lexicon.words import given_name_gender, proper_classes
from corefsieve.sieves.heads import novelty
from corefsieve.sieves.renaming import (
    FIRM_NOUNS,
    are_cited,
    is_defined_as,
    is_person,
    is_subject_of_study,
    names_a_study,
    renames_firm,
    renames_subject,
    repeats_title,
    sums_up,
)
from corefsieve.sieves.weighing import Factors, WeighingSieve

_GUESSES = ("name-of-type", "noun-of-person", "pronoun-of-person", "noun-of-type", "other-type")
_GENERAL_NOUNS = {
    "organization": WordClass("organization-nouns"),
    "place": WordClass("place-nouns"),
    "person": WordClass("person-nouns"),
}


class Description(WeighingSieve):
    """Link a short definite description to something that it is a synonym or a class of.

    Accepts: [Toyota] recalled two models. [The company] apologised.
    Refuses: [Toyota] recalled two models. [The engine] was at fault.
    """

    name = "description"
    constraints = (
        "number-matches",
        "gender-agrees",
        "not-nested",
        "principle-b",
        "principle-c",
        "same-character",
        "same-bearer",
        "no-opposite-modifiers",
        "not-contrasted",
    )
    window = 3
    most_clusters = 8

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if mention.form == "plain"
            and (
                mention.definiteness == "demonstrative"
                or (mention.definiteness == "definite" and not mention.complements)
                or (mention.definiteness in {"definite", "possessed"} and is_person(mention))
            )
            and len(mention.modifiers) < 3
            and discourse.cluster(mention).first is mention
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        reach = self.reach(discourse)
        is_studied = names_a_study(anaphor)
        found = [
            mention
            for mention in discourse.recent(anaphor, reach)
            if (relation := _relation(anaphor, mention, discourse, is_studied))
            and not (relation in _GUESSES and _lacks_evidence(anaphor, mention, discourse))
        ]
        # What a text opens with stays in reach.
        return found + [
            mention
            for mention in discourse.noun_phrases[:8]
            if mention.sentence < anaphor.sentence - reach
            and (is_studied or mention.role == "predicate")
            and (
                (is_studied and is_subject_of_study(anaphor, discourse.cluster(mention)))
                or _renames_definition(anaphor, mention, discourse)
            )
        ]

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = []
        for mentions in rivals:
            candidate = mentions[0]
            cluster = discourse.cluster(candidate)
            factors: Factors = {
                _relation(anaphor, candidate, discourse): 1,
                "distance": log1p(anaphor.sentence - candidate.sentence),
                "repeated": log1p(len(cluster.mentions) - 1),
                f"antecedent-{candidate.definiteness}": 1,
            }
            if candidate.sentence == anaphor.sentence:
                factors["same-sentence"] = 1
            if any(mention.role == "subject" for mention in mentions):
                factors["antecedent-subject"] = 1
            if candidate.governor is not None and candidate.governor.head is None:
                factors["in-main-clause"] = 1
            if candidate.conjuncts:
                factors["antecedent-coordination"] = 1
            if candidate.role == "predicate":
                factors["antecedent-predicate"] = 1
            if cluster.first.sentence == 0:
                factors["opens-text"] = 1
            if anaphor.traits.type == "time":
                factors["time"] = 1
            if candidate.role == "modifier":
                factors["antecedent-modifier"] = 1
            if candidate.traits.type == anaphor.traits.type:
                factors["same-type"] = 1
            if anaphor.modifiers and anaphor.modifiers[0] in cluster.words:
                factors["shares-modifier"] = 1
            if cluster.gender in (MALE, FEMALE) and cluster.gender == anaphor.traits.gender:
                factors["same-gender"] = 1
            if _is_topic(cluster, discourse):
                factors["topic"] = 1
                if _renames_topic(anaphor, cluster):
                    factors["topic-renamed"] = 1
            if _renames_definition(anaphor, candidate, discourse):
                factors["defines-topic"] = 1
            if renames_firm(anaphor, cluster):
                factors["named-firm"] = 1
            if is_subject_of_study(anaphor, cluster):
                factors["subject-of-study"] = 1
            if repeats_title(anaphor, cluster):
                factors["title-of-name"] = 1
            for mention in mentions:
                if way := renames_subject(anaphor, mention, discourse):
                    factors[way] = 1
            if anaphor.definiteness == "demonstrative" and _relation_is_plain(factors):
                factors["pointed-at"] = 1 / max(1, anaphor.sentence - candidate.sentence)
            if is_person(anaphor):
                factors |= _of_person(anaphor, mentions, discourse)
            described.append(factors)
        described[0]["nearest"] = 1
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        return novelty(anaphor, discourse)


def _lacks_evidence(role: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """A role is not someone's with a name or another role just because both are people.

    Accepts: [Lucy] hailed a taxi. [The driver] was rude.
    Refuses: [Lucy], a chauffeur, hailed a taxi. [The driver] was tired.
    """
    cluster, word = discourse.cluster(candidate), role.head.lemma
    if cluster.type != "person" or word in _GENERAL_NOUNS["person"]:
        return False
    if repeats_title(role, cluster) or renames_subject(role, candidate, discourse):
        return False
    nouns = {m.head.lemma for m in cluster.mentions[:24] if m.kind == "nominal"}
    if not cluster.named and nouns <= _GENERAL_NOUNS["person"]:
        return False
    return not any(word in (own, *synonyms(own), *hypernyms(own)) for own in nouns)


def _relation_is_plain(factors: Factors) -> bool:
    return any(name.startswith(("general-", "synonym", "hypernym", "class-of")) for name in factors)


def _is_topic(cluster: Cluster, discourse: Discourse) -> bool:
    """An article is about the named subject of one of its opening sentences."""
    return cluster.named and cluster in map(discourse.cluster, discourse.table(_opening_subjects))


def _opening_subjects(discourse: Discourse) -> list[Mention]:
    early = (m for m in discourse.noun_phrases[:24] if m.role == "subject" and m.sentence < 3)
    return [m for m in early if m.governor is not None and m.governor.head is None]


def _renames_definition(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Accepts: Casablanca is [a film]. [The movie] did well. Refuses: ... [The shark] did well."""
    if not is_defined_as(anaphor, candidate, discourse):
        return False
    return _relation(anaphor, candidate, discourse) in {"synonym", "hypernym"}


def _renames_topic(anaphor: Mention, topic: Cluster) -> bool:
    """Accepts: [Norway] has a fjord. [The country] is old. Refuses: ... [The fjord] is deep."""
    return anaphor.role in {"subject", "possessor"} and _is_general(anaphor.head.lemma, topic.type)


def _is_general(word: str, entity_type: str) -> bool:
    """Accepts "town" for a place. Refuses "fjord"."""
    is_firm = entity_type == "organization" and word in FIRM_NOUNS
    return is_firm or word in _GENERAL_NOUNS.get(entity_type, ())


def _of_person(anaphor: Mention, mentions: list[Mention], discourse: Discourse) -> Factors:
    """A story renames the people whom it is about, above all in "said the old man"."""
    cluster = discourse.cluster(mentions[0])
    factors: Factors = {"person-in-focus": log1p(len(mentions)), "person": 1}
    if cluster.named:
        factors["person-named"] = 1
    if anaphor.head.lemma in _GENERAL_NOUNS["person"]:
        factors["person-general-noun"] = 1
    if anaphor.role == "subject" and anaphor.governor and is_speech_verb(anaphor.governor.lemma):
        factors["person-speaks"] = 1
    if any(m.sentence == anaphor.sentence for m in mentions):
        factors["person-in-sentence"] = 1
    if cluster.usual_gender and not cluster.usual_gender & anaphor.traits.gender:
        factors["unusual-gender"] = 1
    if anaphor.definiteness == "possessed":
        factors["person-possessed"] = 1
    return factors


def _relation(
    anaphor: Mention, candidate: Mention, discourse: Discourse, is_studied: bool = True
) -> str:
    """Name the way in which the anaphor's noun can describe the candidate, if there is one."""
    word, other = anaphor.head.lemma, candidate.head.lemma
    cluster = discourse.clusters[candidate.index]
    if is_studied and word != other and is_subject_of_study(anaphor, cluster):
        return "known-class"
    if candidate.role == "subject":
        if (
            anaphor.role == "subject"
            and renames_subject(anaphor, candidate, discourse) == "epithet"
        ):
            return "known-class"
        if are_cited(anaphor, candidate):
            return "named-group"
    if candidate.conjuncts and sums_up(anaphor, candidate):
        return "named-group"
    if candidate.kind == "pronoun":
        if cluster.named and (renames_firm(anaphor, cluster) or repeats_title(anaphor, cluster)):
            return "known-class"
        is_given = candidate.family in {"he", "she"} and is_person(anaphor)
        return "pronoun-of-person" if is_given else ""
    if word == other or candidate.form not in {"plain", "coordination"}:
        return ""
    if (listed := discourse.additions.classes) and (
        word in listed.get(candidate.key, ()) or word in listed.get(other, ())
    ):
        return "class-of-name"
    entity_type = candidate.traits.type
    if candidate.kind == "name":
        # Most who are called Mary or David are not the ones in the dictionary.
        is_anyone = entity_type == "person" and given_name_gender(candidate.key)
        if word in proper_classes(candidate.key) and not is_anyone:
            return "class-of-name"
        if word in candidate.modifiers:
            return "word-of-name"
        if _is_general(word, entity_type):
            return f"general-{entity_type}"
    if other in synonyms(word):
        return "synonym"
    if word in hypernyms(other):
        return "hypernym"
    if entity_type != anaphor.traits.type:
        points = (
            anaphor.definiteness == "demonstrative" and anaphor.sentence - candidate.sentence < 2
        )
        return "other-type" if points and candidate.parent is None else ""
    if word in candidate.modifiers or other in anaphor.modifiers:
        return "shared-word"
    if candidate.kind == "name":
        return "name-of-type"
    if is_person(anaphor):
        return "noun-of-person"
    return "noun-of-type" if anaphor.definiteness == "demonstrative" else ""


SIEVES = (Description(),)
