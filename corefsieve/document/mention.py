"""A phrase that may refer."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal, NamedTuple

from corefsieve.document.parsed import Token
from corefsieve.document.traits import Traits

Kind = Literal["name", "nominal", "pronoun", "verb"]
Role = Literal[
    "subject",
    "existential",  # there is [a hole]
    "object",
    "indirect",  # gave [her] a book
    "oblique",  # object of a verb's or adjective's preposition
    "complement",  # object of a noun's preposition
    "possessor",
    "predicate",
    "apposition",
    "modifier",  # the [Lisbon] flight
    "adverbial",  # also a vocative
    "fragment",
]
Definiteness = Literal[
    "proper", "definite", "demonstrative", "possessed", "indefinite", "quantified", "bare"
]
Form = Literal[
    "plain",
    "coordination",
    "headless",  # [two], [many of them], [the poor]
    "title",  # [actress] Jo Lee
    "demonym",  # the [Israeli] army
    "personal",
    "possessive",
    "reflexive",
    "reciprocal",  # each other
    "locative",  # there
    "demonstrative",
    "relative",
    "indefinite",  # someone, everything
]


@dataclass(frozen=True, slots=True)
class Pronoun:
    """An entry of the pronoun table."""

    family: str  # the subject form: "she" for her, hers and herself
    form: Form
    traits: Traits


class PersonName(NamedTuple):
    """The parts of a name, in lower case. A lone word without a title is kept as `last`."""

    title: str
    given: tuple[str, ...]
    last: str
    suffix: str = ""  # jr, iii
    nickname: str = ""  # Robert "Bobby" Vance


@dataclass(slots=True, eq=False, repr=False)
class Mention:
    """The tokens from `start` up to `end`, with what the rules need to know about them."""

    start: int
    end: int
    head: Token
    kind: Kind
    form: Form
    role: Role
    governor: Token | None  # the word whose argument or modifier this is
    definiteness: Definiteness
    traits: Traits
    sentence: int
    # The phrase up to its head, or the whole of a name: lower case, with no determiner.
    key: str
    why: str = ""  # it was proposed: "the head of a noun phrase"
    family: str = ""  # of a personal pronoun
    modifiers: tuple[str, ...] = ()  # content words before the head
    complements: tuple[str, ...] = ()  # content words after it, appositions aside
    name: PersonName | None = None
    index: int = -1  # position among the document's mentions
    parent: "Mention | None" = None  # the smallest mention around this one
    conjuncts: "tuple[Mention, ...]" = ()
    edge: str = ""  # where it ends, if a rule chose: "before a comment"

    def __repr__(self) -> str:
        return f"<{self.kind} {self.key!r} {self.start}:{self.end}>"

    def contains(self, other: "Mention") -> bool:
        return self.start <= other.start and other.end <= self.end

    @property
    def anchor(self) -> Token:
        """The head as reported: in "the mayor, Ann Lee" it is the name's."""
        if self.kind == "nominal" and self.form == "plain":
            renamed = self.head.child("appos")
            if renamed and renamed.pos == "PROPN" and self.start <= renamed.index < self.end:
                return renamed
        return self.head


by_index = attrgetter("index")  # the key of text order
by_start = attrgetter("start")
_FIELDS = attrgetter(*(each.name for each in fields(Mention)))


def copied(mentions: list[Mention], wanted: Iterable[Mention]) -> list[Mention]:
    """Return the mentions with copies for the `wanted`, and for all that point at a copy."""
    copies: dict[Mention | None, Mention] = {}
    unread, pointers = list(wanted), defaultdict(list)
    for mention in mentions:
        if mention.parent or mention.conjuncts:
            for target in filter(None, (mention.parent, *mention.conjuncts)):
                pointers[target].append(mention)
    while unread:
        if (mention := unread.pop()) not in copies:
            copies[mention] = Mention(*_FIELDS(mention))
            unread += pointers.get(mention, ())
    for copy in copies.values():
        copy.parent = copies.get(copy.parent, copy.parent)
        copy.conjuncts = tuple(copies.get(part, part) for part in copy.conjuncts)
    return [copies.get(mention, mention) for mention in mentions]
