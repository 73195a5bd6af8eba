"""Lee et al. (2013): the Stanford sieves 2, 3 and 5 to 10. Sieves 1 and 4 are shared ones."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from corefsieve.classics.base import (
    BINDING,
    GROUP_AGREEMENT,
    PronounAlgorithm,
    is_description,
    phrases_before,
    with_head,
)
from corefsieve.constraints.published import is_referring
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.mentions.clauses import verbs_above
from corefsieve.sieves.base import Sieve

_ATTRIBUTES = ("gender-agrees", "number-matches", "animacy-agrees", "types-agree")
_ALWAYS = ("candidate-refers", "not-nested")
_INDEFINITE_OPENERS = frozenset(
    "a an another anybody anyone each either everybody everyone less little much neither nobody "
    "one other plenty somebody someone something both few fewer many others several more most "
    "some such".split()
)
_LONGEST_STRING = 60


def _seeks_antecedent(mention: Mention, discourse: Discourse) -> bool:
    """Only a cluster's first mention seeks an antecedent, and only if it is not indefinite."""
    if discourse.cluster(mention).first is not mention or not is_referring(mention, discourse):
        return False
    return discourse.document.tokens[mention.start].lower not in _INDEFINITE_OPENERS


def _in_search_order(mentions: Iterable[Mention]) -> list[Mention]:
    """Order by sentence, nearest first, and from left to right in each."""
    return sorted(set(mentions), key=lambda mention: (-mention.sentence, mention.index))


def _text(mention: Mention, discourse: Discourse, relaxed: bool) -> tuple[str, ...]:
    tokens = discourse.document.tokens
    end = min(mention.end, mention.start + _LONGEST_STRING)
    if relaxed:
        after = tokens[mention.head.index + 1 : end]
        cuts = [t for t in after if t.text == ","] or [t for t in after if t.tag.startswith("W")]
        end = cuts[0].index if cuts else end
    if tokens[end - 1].tag == "POS":
        end -= 1
    return tuple(token.lower for token in tokens[mention.start : end])


def _by_text(discourse: Discourse, relaxed: bool) -> dict[tuple[str, ...], list[Mention]]:
    phrases = filter(is_description, discourse.noun_phrases)
    return index_by(phrases, lambda mention: (_text(mention, discourse, relaxed),))


_BY_EXACT_TEXT = partial(_by_text, relaxed=False)
_BY_RELAXED_TEXT = partial(_by_text, relaxed=True)


class StanfordExactString(Sieve):
    """Link phrases of the same words (sieve 2).

    Accepts: [A car] braked. [A car] stopped.
    Refuses: [The blue car] braked. [The car] stopped.
    """

    as_published = True
    name = "stanford-exact-string"
    constraints = _ALWAYS

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return filter(is_description, discourse.noun_phrases)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        same = discourse.table(_BY_EXACT_TEXT)[_text(anaphor, discourse, relaxed=False)]
        return _in_search_order(earlier(same, anaphor))


class FirstMentionSieve(Sieve):
    """A sieve for the names and descriptions that open their clusters."""

    as_published = True

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        phrases = filter(is_description, discourse.noun_phrases)
        return (mention for mention in phrases if _seeks_antecedent(mention, discourse))


class StanfordRelaxedString(FirstMentionSieve):
    """Link phrases of the same words, up to a comma or a wh-word (sieve 3).

    Accepts: [The mayor, who won in May], spoke. [The mayor] left.
    Refuses: [The mayor of Bath] spoke. [The mayor] left.
    """

    name = "stanford-relaxed-string"
    constraints = _ALWAYS

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if anaphor.conjuncts:
            return ()
        same = discourse.table(_BY_RELAXED_TEXT)[_text(anaphor, discourse, relaxed=True)]
        return _in_search_order(m for m in earlier(same, anaphor) if not m.conjuncts)


@dataclass(eq=False)
class HeadMatch(FirstMentionSieve):
    """Link phrases with one head word, under the given constraints (sieves 5 to 7).

    Accepts: [The old stone bridge] fell. [The bridge] was never rebuilt.
    Refuses: [The bridge] fell. [The new bridge] stood.
    """

    name: str
    constraints: tuple[str, ...]

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        head = anaphor.head
        same_lemma = with_head(head.lemma, anaphor, discourse)
        return _in_search_order(m for m in same_lemma if m.head.lower == head.lower)


class ProperHeadMatch(HeadMatch):
    """Link names with one head word (sieve 8).

    Accepts: [Thorne] phoned. [Clara Thorne] was late.
    Refuses: [Alice Thorne] phoned. [Clara Thorne] answered.
    """

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        def ends_in_proper_head(mention: Mention) -> bool:
            ending = _text(mention, discourse, relaxed=True)[-1:]
            return mention.kind == "name" and ending == (mention.head.lower,)

        if not ends_in_proper_head(anaphor):
            return ()
        return list(filter(ends_in_proper_head, super().candidates(anaphor, discourse)))


class RelaxedHeadMatch(HeadMatch):
    """Also link a name to one of its type that holds its head word (sieve 9).

    Accepts: [Toyota Motor] hired him. [Toyota] paid well.
    Refuses: [Toyota Motor] hired him. [Honda] did not.
    """

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        found = list(super().candidates(anaphor, discourse))
        if anaphor.kind == "name" and anaphor.traits.type:
            holders = earlier(discourse.table(_by_word).get(anaphor.head.lower, ()), anaphor)
            found += [name for name in holders if name.traits.type == anaphor.traits.type]
        return _in_search_order(found)


def _by_word(discourse: Discourse) -> dict[str, list[Mention]]:
    def words_and_prefixes(name: Mention) -> set[str]:
        words = name.key.split()[:_LONGEST_STRING]
        return {*words, *(word[:size] for word in words for size in range(3, min(len(word), 20)))}

    return index_by(filter(is_description, discourse.of_kind["name"]), words_and_prefixes)


class StanfordPronoun(PronounAlgorithm):
    """Link a pronoun to the first phrase that agrees, its own clause first (sieve 10).

    Accepts: Tom said that [Sam] had lost [his] hat.
    Refuses: [Tom] said that Sam had lost [his] hat.
    """

    name = "stanford-pronoun"
    constraints = (*GROUP_AGREEMENT, *BINDING, "candidate-refers", "not-participant")
    window = 3

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in super().anaphors(discourse) if discourse.cluster(m).first is m)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        edges = [verb.first for verb in verbs_above(anaphor.head)]
        own = phrases_before(anaphor, anaphor.sentence, discourse)
        yield from sorted(own, key=lambda mention: sum(mention.start < edge for edge in edges))
        for sentence in self.sentences(anaphor, discourse)[1:]:
            yield from phrases_before(anaphor, sentence, discourse)


STRING_SIEVES = (StanfordExactString(), StanfordRelaxedString())
WORD_SIEVES = (
    HeadMatch("stanford-head-a", (*_ALWAYS, "word-inclusion", "adds-no-modifiers")),
    HeadMatch("stanford-head-b", (*_ALWAYS, "word-inclusion")),
    HeadMatch("stanford-head-c", (*_ALWAYS, "adds-no-modifiers")),
    ProperHeadMatch(
        "stanford-proper-head",
        (*_ALWAYS, *_ATTRIBUTES, "one-side-adds-names", "no-location-clash", "no-new-number"),
    ),
    RelaxedHeadMatch("stanford-relaxed-head", (*_ALWAYS, *_ATTRIBUTES, "word-inclusion")),
)
