"""xrenner (Zeldes and Zhang 2016): one pass, the first rule that matches, and a small score."""

from corefsieve.classics.base import BINDING, GROUP_AGREEMENT, best_first, scored
from corefsieve.classics.rules import (
    Rule,
    RuleList,
    any_phrase,
    fuller_name,
    is_a,
    is_definite_nominal,
    is_name,
    is_reflexive,
    is_third_person,
    name_of_class,
    same_pronoun,
)
from corefsieve.constraints.published import fits_verb
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

_NAME_LIMIT, _DEFAULT_LIMIT = 100, 15


def _is_participant(mention: Mention) -> bool:
    return bool(mention.family) and mention.traits.person != 3


def _same_voice(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    voices = discourse.speech.voices
    same_speaker = voices[anaphor.index].speaker == voices[candidate.index].speaker
    return same_speaker and same_pronoun(anaphor, candidate, discourse)


def _is_subject(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return candidate.role == "subject"


def _own_subject(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return anaphor.governor is not None and discourse.subject_of(anaphor.governor) is candidate


class Xrenner(RuleList):
    """Take the best-scoring candidate of the first rule that has any.

    Accepts: [The good news] came first. [The news] was true.
    Refuses: [The good news] came first. [The bad news] followed.
    """

    name = "xrenner"
    constraints = (
        *GROUP_AGREEMENT,
        *BINDING,
        "types-agree",
        "no-opposite-modifiers",
        "cardinality-agrees",
    )
    rules = (
        Rule("same-name", is_name, fuller_name, _NAME_LIMIT, same_head=True),
        Rule("reflexive-to-subject", is_reflexive, _own_subject, 0),
        Rule("same-participant", _is_participant, _same_voice, _DEFAULT_LIMIT),
        Rule("pronoun-to-subject", is_third_person, _is_subject, 1),
        Rule("pronoun", is_third_person, any_phrase, _DEFAULT_LIMIT),
        Rule("same-head", is_definite_nominal, any_phrase, _DEFAULT_LIMIT, same_head=True),
        Rule("name-is-a", is_definite_nominal, name_of_class, _DEFAULT_LIMIT),
        Rule("noun-is-a", is_definite_nominal, is_a, _DEFAULT_LIMIT),
    )

    def choose(
        self, anaphor: Mention, rule: Rule, hits: list[Mention], discourse: Discourse
    ) -> list[Candidate]:
        mine, ranked = anaphor.traits, []
        for mention in hits:
            theirs = discourse.cluster(mention)
            points: dict[str, float] = {
                rule.name: 1,  # the same for every hit; it shows in explanations
                "sentence-distance": mention.sentence - anaphor.sentence,
                "other-type": -0.5 * (mine.type not in ("", theirs.type)),
            }
            if anaphor.family:
                points["person"] = 0.1 * (theirs.type == "person")
                identical = (mine.gender, mine.number) == (theirs.gender, theirs.number)
                points["same-agreement"] = 0.1 * identical
                points["fits-verb"] = fits_verb(anaphor, mention, discourse)
            ranked.append(scored(mention, points))
        return best_first(ranked)
