"""Algorithms that are an ordered list of rules for each type of anaphor."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from corefsieve.classics.base import backwards, phrases_before, room, with_head
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.nouns import hypernyms, synonyms
from corefsieve.lexicon.words import proper_classes
from corefsieve.sieves.base import Sieve

Pattern = Callable[[Mention, Mention, Discourse], bool]


@dataclass(frozen=True, slots=True)
class Rule:
    """A pattern for the anaphor, one for its antecedent, and how many sentences may part them."""

    name: str
    anaphor: Callable[[Mention], bool]
    antecedent: Pattern
    sentences: int
    same_head: bool = False

    def matches(self, anaphor: Mention, discourse: Discourse) -> list[Mention]:
        """Return matches from right to left in this sentence, then left to right in others."""
        if self.same_head:
            phrases = with_head(anaphor.head.lemma, anaphor, discourse)
        else:
            phrases = [
                mention
                for sentence in backwards(anaphor, self.sentences)
                for mention in phrases_before(anaphor, sentence, discourse)
            ]
        return sorted(
            (
                mention
                for mention in phrases
                if anaphor.sentence - mention.sentence <= self.sentences
                and self.antecedent(anaphor, mention, discourse)
            ),
            key=lambda m: (-m.sentence, -m.index if m.sentence == anaphor.sentence else m.index),
        )


_OFFERED_BY = room(dict[Mention, Rule])  # the rule behind each candidate of the latest anaphor


class RuleList(Sieve):
    """Reads the text once. Each mention uses the first rule that leaves it a candidate."""

    as_published = True
    rules: tuple[Rule, ...]

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(m for m in discourse.noun_phrases if m.form != "title")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        (offered_by := discourse.table(_OFFERED_BY)).clear()
        for rule in self.rules:
            if rule.anaphor(anaphor):
                for mention in rule.matches(anaphor, discourse):
                    if mention not in offered_by:
                        offered_by[mention] = rule
                        yield mention

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        first = next(survivors, None)
        if first is None:
            return []
        offered_by = discourse.table(_OFFERED_BY)
        rule = offered_by[first]
        hits = [first, *takewhile(lambda mention: offered_by[mention] is rule, survivors)]
        return self.choose(anaphor, rule, hits, discourse)

    def choose(
        self, anaphor: Mention, rule: Rule, hits: list[Mention], discourse: Discourse
    ) -> list[Candidate]:
        """Rank what one rule found."""
        raise NotImplementedError


def is_third_person(mention: Mention) -> bool:
    return mention.traits.person == 3 and mention.family not in ("", "one")


def is_reflexive(mention: Mention) -> bool:
    return mention.form == "reflexive"


def is_name(mention: Mention) -> bool:
    return mention.kind == "name" and mention.form == "plain"


def is_definite_nominal(mention: Mention) -> bool:
    definite = mention.definiteness in ("definite", "demonstrative", "possessed")
    return mention.kind == "nominal" and definite


def any_phrase(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return True


def of_kind(kind: str) -> Pattern:
    return lambda anaphor, candidate, discourse: candidate.kind == kind


def same_pronoun(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    return anaphor.family == candidate.family


def fuller_name(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Accepts: [Paula Wynn] ... [Wynn]. Refuses: [Paula Wynn] ... [Tom Wynn]."""
    return candidate.kind == "name" and set(anaphor.key.split()) <= set(candidate.key.split())


def name_of_class(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Accepts: [Athens] ... [the city]. Refuses: [Athens] ... [the river]."""
    return candidate.kind == "name" and anaphor.head.lemma in proper_classes(candidate.key)


def is_a(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Accepts: [a poodle] ... [the dog]. Refuses: [a dog] ... [the poodle]."""
    word, other = anaphor.head.lemma, candidate.head.lemma
    return candidate.kind == "nominal" and (word in synonyms(other) or word in hypernyms(other))
