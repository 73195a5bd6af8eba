"""A cluster of mentions, with the summary that constraints read."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from corefsieve.discourse.natures import nature_of
from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.traits import FEMALE, MALE

T = TypeVar("T")
_NO_SPELLINGS: Mapping[str, Mention] = {}
# The marks of a cluster: what one of its mentions is or has. They say which constraints to ask.
NAMED, IN_CAST, IT, REFLEXIVE, MODIFIED, POSSESSED = 1, 2, 4, 8, 16, 32
COARGUMENT, COMMANDED, NESTED = 64, 128, 256
_OUTWEIGHS = 8  # times as many


class Cluster:
    """Mentions known to corefer. What one of them says about the referent holds for all."""

    __slots__ = (
        "animacy", "character", "collective",
        "first", "gender", "marks", "mentions", "names", "nature", "number",
        "personhood", "pronouns", "spellings", "type", "usual_gender", "words",
    )  # fmt: skip

    def __init__(self, mention: Mention) -> None:
        traits = mention.traits
        # Most clusters never grow, so they hold tuples, and borrow the mention's, until they do.
        self.mentions: Sequence[Mention] = (mention,)  # in no particular order
        self.first = mention
        self.character: object = None  # in a novel's cast
        self.gender = traits.gender
        self.number = traits.number
        self.animacy = traits.animacy
        self.type = traits.type
        self.nature = nature_of(mention)
        self.personhood = traits.personhood
        self.usual_gender = traits.usual_gender
        self.collective = traits.collective
        self.words: Collection[str] = mention.modifiers + mention.complements
        self.names: Collection[PersonName] = ()
        self.spellings = _NO_SPELLINGS
        self.pronouns = self.marks = 0
        if mention.kind == "pronoun":
            self.pronouns = 1
            self.marks = IT * (mention.family == "it") | REFLEXIVE * (mention.form == "reflexive")
        elif mention.kind == "name":
            self.spellings, self.marks = {mention.key: mention}, NAMED
            self.names = (mention.name,) if mention.name else ()
        if mention.modifiers:
            self.marks |= MODIFIED
        if mention.definiteness == "possessed":
            self.marks |= POSSESSED

    @property
    def named(self) -> bool:
        return self.marks & NAMED != 0

    def absorb(self, other: "Cluster") -> None:
        """Take in another cluster. Attributes narrow, unless they clash."""
        self.gender = self.gender & other.gender or self._settled("gender", other)
        self.number = self.number & other.number or self._settled("number", other)
        self.animacy = self.animacy & other.animacy or self._settled("animacy", other)
        if not self.type or (other.type and other.named and not self.named):
            self.type = other.type
        if abs(other.personhood - 0.5) > abs(self.personhood - 0.5):
            self.personhood = other.personhood
        self.usual_gender = self.usual_gender or other.usual_gender
        self.character = self.character or other.character
        self.nature |= other.nature
        self.marks |= other.marks
        if self.collective or other.collective:
            # One stray "the party" makes no group of a man or woman who has a name.
            self.collective = not (self.named and self.gender in (MALE, FEMALE))
        self.pronouns += other.pronouns
        if other.first.index < self.first.index:
            self.first = other.first
        self.mentions = self.mentions if isinstance(self.mentions, list) else [*self.mentions]
        self.mentions.extend(other.mentions)
        if other.words:
            self.words = _union(self.words, other.words)
        if other.names:
            self.names = _union(self.names, other.names)
        if other.spellings and not other.spellings.keys() <= self.spellings.keys():
            self.spellings = {**other.spellings, **self.spellings}

    def _settled(self, attribute: str, other: "Cluster") -> int:
        """Keep both of two values that clash, unless one has far more names and nouns behind it.

        Else one wrong link would open a heroine to "they", and the first "they" shut out "she".
        """
        small, large = sorted((self, other), key=_nouns)
        usual: int = getattr(large, attribute)
        is_stray = _nouns(large) >= _OUTWEIGHS * max(_nouns(small), 1)
        return usual if is_stray else usual | getattr(small, attribute)


def _nouns(cluster: Cluster) -> int:
    return len(cluster.mentions) - cluster.pronouns


def _union(mine: Collection[T], theirs: Collection[T]) -> set[T]:
    grown = mine if isinstance(mine, set) else set(mine)
    grown.update(theirs)
    return grown
