"""The pairs of mentions that a learnt system judges, and the features that it sees of them."""

from collections.abc import Iterable
from functools import cached_property

from corefsieve.classics.base import is_noun_phrase
from corefsieve.constraints.binding import not_nested
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE, NEUTER
from corefsieve.sieves.base import Sieve

# The twelve of Soon, Ng and Lim (2001).
SOON = (
    "sentences", "antecedent-pronoun", "anaphor-pronoun", "same-string", "definite",
    "demonstrative", "same-number", "same-gender", "same-class", "both-names", "alias",
    "apposition",
)  # fmt: skip
# Pair scores also see what later systems added. "rivals" counts the nearer phrases that agree.
FEATURES = (
    *SOON, "rivals", "same-head", "adds-modifiers", "anaphor-name", "third-person", "it",
    "possessive", "antecedent-subject", "antecedent-nested", "bound-apart",
)  # fmt: skip
COUNTS = ("sentences", "rivals")
THREE_VALUED = ("same-gender", "same-class")
UNKNOWN = 0.5
_NEAREST, _WITH_WORD = 30, 10
_FARTHEST = 5  # sentences; any more count as this many
_DETERMINERS = frozenset(("a", "an", "the", "this", "that", "these", "those"))

Values = tuple[float, ...]


class Phrase:
    """A mention with what the features need of it, worked out once."""

    def __init__(self, mention: Mention, discourse: Discourse) -> None:
        traits = mention.traits
        tokens = discourse.document.tokens[mention.start : min(mention.end, mention.start + 60)]
        words = [token.lower for token in tokens if token.tag != "POS"]
        self.is_pronoun = mention.kind == "pronoun"
        self.string = mention.family or [w for w in words if w not in _DETERMINERS] or words
        self.word = mention.family or mention.head.lemma.lower()
        self.name = mention.key.split() if mention.kind == "name" else []
        self.initials = "".join(word[0] for word in self.name) if self.name[1:] else self.word
        self.gender = traits.usual_gender or traits.gender
        self.has_gender = self.gender in (MALE, FEMALE, NEUTER)
        self.type = "person" if mention.family not in ("", "it", "they") else traits.type


class Pairs:
    """A document's noun phrases, for `Discourse.table`."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self.mentions = list(filter(is_noun_phrase, discourse.noun_phrases))
        self._phrases = {mention: Phrase(mention, discourse) for mention in self.mentions}

    @cached_property
    def _by_word(self) -> dict[str, list[Mention]]:
        phrases = self._phrases
        return index_by(self.mentions, lambda m: {phrases[m].word, phrases[m].initials})

    def candidates(self, anaphor: Mention) -> list[Mention]:
        """Return the nearest phrases, and further ones that share its head word, nearest first."""
        alike = earlier(self._by_word[self._phrases[anaphor].word], anaphor, _WITH_WORD)
        found = {*earlier(self.mentions, anaphor, _NEAREST), *alike}
        return sorted(found, key=lambda mention: -mention.index)

    def described(self, anaphor: Mention) -> dict[Mention, Values]:
        """Return the values of `FEATURES` for each candidate, nearest first."""
        described, rivals = {}, 0
        for candidate in self.candidates(anaphor):
            described[candidate] = values = self._values(anaphor, candidate, rivals)
            rivals += agrees(values)
        return described

    def _values(self, anaphor: Mention, candidate: Mention, rivals: int) -> Values:
        mine, theirs, discourse = self._phrases[anaphor], self._phrases[candidate], self._discourse
        gender = mine.gender & theirs.gender and (
            (mine.has_gender and theirs.has_gender) or UNKNOWN
        )
        are_names = bool(mine.name and theirs.name)
        is_apart = anaphor.sentence == candidate.sentence and (
            discourse.are_paired(discourse.coarguments, anaphor, candidate)
            or not not_nested(anaphor, candidate, discourse)
        )
        return (
            min(anaphor.sentence - candidate.sentence, _FARTHEST),
            theirs.is_pronoun,
            mine.is_pronoun,
            mine.string == theirs.string,
            anaphor.definiteness == "definite",
            "demonstrative" in (anaphor.definiteness, anaphor.form),
            anaphor.traits.number & candidate.traits.number > 0,
            gender if anaphor.traits.person == candidate.traits.person else 0,
            mine.type == theirs.type if mine.type and theirs.type else UNKNOWN,
            are_names,
            are_names and _is_alias(mine, theirs),
            anaphor.role == "apposition" and anaphor.governor is candidate.head,
            rivals,
            mine.word == theirs.word,
            any(word not in candidate.modifiers for word in anaphor.modifiers),
            bool(mine.name),
            anaphor.traits.person == 3 and bool(anaphor.family),
            anaphor.family == "it",
            anaphor.form == "possessive",
            candidate.role == "subject",
            candidate.parent is not None,
            is_apart,
        )


_NUMBER, _GENDER, _CLASS = map(SOON.index, ("same-number", "same-gender", "same-class"))


def agrees(values: Values) -> bool:
    return bool(values[_NUMBER] and values[_GENDER] and values[_CLASS])


def _is_alias(one: Phrase, other: Phrase) -> bool:
    """Accepts: [Paula Wynn], [Wynn]; [World Trade Organization], [WTO]. Refuses: two Wynns."""
    short, long = sorted((one, other), key=lambda phrase: len(phrase.name))
    size = len(short.name)
    return short.name in (long.name[:size], long.name[-size:], [long.initials])


class PairSystem(Sieve):
    """Reads every noun phrase from left to right. Only the hard constraints bind it."""

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(discourse.table(Pairs).mentions)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(Pairs).candidates(anaphor)
