"""What the pronoun sieves share: which pronouns they take, where they look, what must hold."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from corefsieve.constraints.agreement import may_agree
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, by_index

AGREEMENT = (
    "gender-agrees",
    "number-agrees",
    "animacy-agrees",
    "person-agrees",
    "same-pronoun-family",
)
SYNTACTIC_FILTER = ("principle-b", "principle-c", "not-nested")
PRONOUN_CONSTRAINTS = (
    *AGREEMENT,
    *SYNTACTIC_FILTER,
    "given-name-agrees",
    "in-scope",
    "not-participant",
    "same-character",
    "principle-a",
)
_DESCRIPTIVE = frozenset(("apposition", "predicate"))
_NEVER_ANTECEDENTS = frozenset(("title", "demonym", "relative", "reciprocal", "locative"))


def third_person_pronouns(discourse: Discourse) -> Iterator[Mention]:
    """Yield, left to right, each he, she, it and they that has no antecedent yet."""
    return discourse.unresolved([m for m in discourse.third_persons if m.family != "one"])


def preceding(pronoun: Mention, discourse: Discourse, window: int) -> list[Mention]:
    """Return the recent noun phrases that a pronoun can stand for, nearest first."""
    return _usable(pronoun, discourse.recent(pronoun, window), discourse)


def agreeing(pronoun: Mention, discourse: Discourse, window: int) -> list[Mention]:
    """Return the same as candidates: some that the constraints would refuse may be left out."""
    return _usable(pronoun, discourse.agreeing(pronoun, window, may_agree), discourse)


def _usable(pronoun: Mention, recent: Iterable[Mention], discourse: Discourse) -> list[Mention]:
    # A linked apposition or predicate is spoken for by the phrase that it describes.
    found = [
        mention
        for mention in recent
        if mention.form not in _NEVER_ANTECEDENTS
        and not (mention.role in _DESCRIPTIVE and mention in discourse.antecedents)
    ]
    if pronoun.family in {"it", "they"} and "label" in discourse.cues:
        # Whatever a transcript calls its speakers, each is one person.
        return [m for m in found if discourse.document.sentences[m.sentence].kind != "label"]
    return found


def following(pronoun: Mention, discourse: Discourse) -> list[Mention]:
    """Return the later subjects of the sentence, which a fronted pronoun may anticipate."""
    mentions = discourse.by_sentence[pronoun.sentence]
    after = bisect_right(mentions, pronoun.index, key=by_index)
    return [
        mention
        for mention in mentions[after : after + 12]
        if mention.role == "subject" and mention.kind != "pronoun" and (verb := mention.governor)
        if verb.first <= pronoun.start and pronoun.governor is not verb
    ]
