"""Harabagiu and Maiorano (1999): COCKTAIL, an ordered list of heuristics for each anaphor."""

from corefsieve.classics.base import BINDING, FIRM_AGREEMENT
from corefsieve.classics.rules import (
    Rule,
    RuleList,
    fuller_name,
    is_a,
    is_definite_nominal,
    is_name,
    is_reflexive,
    is_third_person,
    name_of_class,
    of_kind,
    same_pronoun,
)
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.nouns import synonyms
from corefsieve.lexicon.verbs import derived_verbs, is_speech_verb

_NEAR, _FAR = 2, 100


def _is_possessive(mention: Mention) -> bool:
    return is_third_person(mention) and mention.form == "possessive"


def _is_personal(mention: Mention) -> bool:
    return is_third_person(mention) and mention.form == "personal"


def _before_relative(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return candidate.kind == "nominal" and candidate.head.child("relcl") is not None


def _owns_the_like(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    mine, theirs = anaphor.governor, candidate.governor
    if candidate.role != "possessor" or mine is None or theirs is None:
        return False
    return mine.lemma == theirs.lemma or mine.lemma in synonyms(theirs.lemma)


def _communicates(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return all(
        m.role == "subject" and m.governor is not None and is_speech_verb(m.governor.lemma)
        for m in (anaphor, candidate)
    )


def _same_action(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Accepts: [a departure] ... [the departing]. Refuses: [a departure] ... [the arrival]."""
    mine, theirs = derived_verbs(anaphor.head.lemma), derived_verbs(candidate.head.lemma)
    return candidate.kind == "nominal" and not mine.isdisjoint(theirs)


class Cocktail(RuleList):
    """Take the first hit of the first heuristic that has one.

    Accepts: [Athens] voted on Monday. [The city] was calm.
    Refuses: [A dog] barked. [The poodle] slept.
    """

    name = "cocktail"
    # An anaphor may be less specific than its antecedent, never more.
    constraints = (*FIRM_AGREEMENT, *BINDING, "adds-no-words")
    rules = (
        Rule("reflexive-to-name", is_reflexive, of_kind("name"), 0),
        Rule("reflexive-to-relative-head", is_reflexive, _before_relative, 0),
        Rule("reflexive-to-pronoun", is_reflexive, of_kind("pronoun"), 0),
        Rule("reflexive-to-noun", is_reflexive, of_kind("nominal"), 0),
        Rule("possessive-to-possessor", _is_possessive, _owns_the_like, _NEAR),
        Rule("same-pronoun-in-sentence", _is_personal, same_pronoun, 0),
        Rule("pronoun-to-name", is_third_person, of_kind("name"), _NEAR),
        Rule("pronoun-to-communicator", _is_personal, _communicates, _NEAR),
        Rule("pronoun-to-pronoun", is_third_person, same_pronoun, _NEAR),
        Rule("pronoun-to-noun", is_third_person, of_kind("nominal"), _NEAR),
        Rule("repeated-name", is_name, fuller_name, _FAR, same_head=True),
        Rule("repeated-head", is_definite_nominal, of_kind("nominal"), _FAR, same_head=True),
        Rule("name-with-head", is_definite_nominal, of_kind("name"), _FAR, same_head=True),
        Rule("name-of-category", is_definite_nominal, name_of_class, _NEAR),
        Rule("synonym-or-hyponym", is_definite_nominal, is_a, _NEAR),
        Rule("nominalised-verb", is_definite_nominal, _same_action, _NEAR),
    )

    def choose(
        self, anaphor: Mention, rule: Rule, hits: list[Mention], discourse: Discourse
    ) -> list[Candidate]:
        """Let a hit that is in a chain give way to the chain's nearest member."""
        chain = discourse.cluster(hits[0])
        nearest = next(
            mention
            for mention in map(discourse.mentions.__getitem__, range(anaphor.index - 1, -1, -1))
            if discourse.cluster(mention) is chain
        )
        return [Candidate(nearest, 1, {rule.name: 1})]
