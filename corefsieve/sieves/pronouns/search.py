"""What the pronoun sieves share: which pronouns they take, where they look, what must hold."""

from bisect import bisect_right
from collections.abc import Iterator

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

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
    "in-scope",
    "not-participant",
    "same-character",
    "principle-a",
)
_DESCRIPTIVE = ("apposition", "predicate")
_NEVER_ANTECEDENTS = frozenset(("title", "demonym", "relative", "reciprocal", "locative"))


def third_person_pronouns(discourse: Discourse) -> Iterator[Mention]:
    """Yield, left to right, each he, she, it and they that has no antecedent yet."""
    return discourse.unresolved(
        pronoun
        for pronoun in discourse.of_kind["pronoun"]
        if pronoun.traits.person == 3 and pronoun.family and pronoun.family != "one"
    )


def preceding(pronoun: Mention, discourse: Discourse, window: int) -> Iterator[Mention]:
    """Yield the recent noun phrases that a pronoun can stand for, nearest first."""
    sentences, is_person = discourse.document.sentences, pronoun.family not in ("it", "they")
    for mention in discourse.recent(pronoun, window):
        if not is_person and sentences[mention.sentence].kind == "label":
            continue  # whatever a transcript calls its speakers, each is one person
        # A linked apposition or predicate is spoken for by the phrase that it describes.
        described = mention.role in _DESCRIPTIVE and mention in discourse.antecedents
        if not described and mention.form not in _NEVER_ANTECEDENTS:
            yield mention


def following(pronoun: Mention, discourse: Discourse) -> Iterator[Mention]:
    """Yield the later subjects of the sentence, which a fronted pronoun may anticipate."""
    mentions = discourse.by_sentence[pronoun.sentence]
    after = bisect_right(mentions, pronoun.index, key=lambda mention: mention.index)
    for mention in mentions[after : after + 12]:
        verb = mention.governor
        if mention.role == "subject" and mention.kind != "pronoun" and verb is not None:
            fronted = verb.first <= pronoun.start and pronoun.governor is not verb
            if fronted:
                yield mention
