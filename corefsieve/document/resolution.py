"""What the sieves decided about a document."""

import io
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from corefsieve.document.groups import groups_of
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document, Token


# Not frozen, which would make each four times as dear to build; nothing changes one.
@dataclass(slots=True, unsafe_hash=True)
class Link:
    """Two mentions whose clusters a sieve merged."""

    anaphor: Mention
    antecedent: Mention
    sieve: str
    kind: str  # identity, apposition, predication, relative, role, demonym or event
    confidence: float


def entities_of(mentions: Iterable[Mention], links: Iterable[Link]) -> dict[Mention, list[Mention]]:
    """Give each mention the list of all that the links join it to. They share that one list."""
    return groups_of(mentions, ((link.anaphor, link.antecedent) for link in links))


@dataclass(frozen=True, slots=True)
class Relation:
    """A mention that depends on others without being the same thing."""

    anaphor: Mention
    antecedents: tuple[Mention, ...]
    sieve: str
    kind: str  # split-antecedent, bridging, ...
    confidence: float


@dataclass(slots=True, eq=False)
class Quotation:
    """Direct speech: the tokens from `start` up to `end`, quotation marks included."""

    start: int
    end: int
    speaker: Mention | None = None
    addressee: Mention | None = None
    continues: bool = False  # a further paragraph of the quotation before
    told: Mention | None = None  # whom its tag says that it is said to


class Expletive(NamedTuple):
    """The test that found an "it" to stand for no phrase of the text."""

    test: str
    use: str  # weather (also time and place), idiom, extraposed or cleft
    example: str
    is_empty: bool = True  # or else it means something that is left vague, as in "Got it"


class Candidate(NamedTuple):
    """A possible antecedent with its score in points. No mention stands for "link to nothing"."""

    mention: Mention | None
    score: float = 0.0
    factors: dict[str, float] | None = None  # the evidence that was weighed
    others: tuple[Mention, ...] = ()  # further parts of a split antecedent
    hook_score: float | None = None  # what a re-ranker made of it
    precision: float | None = None  # of a clear case, in place of its sieve's
    probability: float | None = None  # of its entity, by a model that reviews


@dataclass(slots=True)
class Decision:
    """One sieve's look at one mention: the record that explanations are drawn from."""

    sieve: str
    anaphor: Mention
    # Candidates as proposed, each with the constraint that removed it, or None.
    proposed: list[tuple[Mention, str | None]]
    ranked: list[Candidate]  # best first
    case: str = ""  # the row of the scheme's confidence table
    margin: float = 0.0  # the winner's lead over all the rest, in points
    made: Link | Relation | None = None
    notes: dict[str, Any] = field(default_factory=dict)  # a sieve's own workings
    table: str = ""  # the scheme's table that weighed the factors; else they are points
    threshold: float = 0.0  # the lead over "nothing" that the sieve asks of a candidate
    # When tracing: every constraint that each removed candidate failed.
    failed: dict[Mention, list[str]] = field(default_factory=dict)

    def score_of(self, candidate: Candidate) -> float:
        """Return the points as they were compared: "nothing" gets the threshold too."""
        counts = candidate.mention is None and candidate.hook_score is None
        return candidate.score + self.threshold * counts


@dataclass(slots=True, eq=False)
class Resolution:
    """A document with its clusters, as the scheme counts them."""

    document: Document
    mentions: list[Mention]  # every mention found, counted by the scheme or not
    clusters: list[list[Mention]]
    types: list[str]  # of each cluster
    links: list[Link]  # in the order made
    relations: list[Relation]
    quotations: list[Quotation]
    expletives: dict[Token, Expletive]  # each "it" that refers to nothing
    trace: list[Decision] | None = None
    unreported: frozenset[Mention] = frozenset()  # left out by the scheme's weights
    # Why each is in no cluster. One that nothing is linked to is listed only with a trace.
    left_out: dict[Mention, str] = field(default_factory=dict)
    # For each mention that was weighed: the likeliest entities, each with its probability.
    rivals: dict[Mention, Sequence[tuple[Mention, float]]] = field(default_factory=dict)
    overruled: list[Link] = field(default_factory=list)  # the rules' links that a review undid
    # In a novel: the names of its cast, each with a number that stands for its bearer.
    characters: dict[Mention, int] = field(default_factory=dict)
    threshold: float | None = None  # for rewriting, if the re-ranker has a default of its own
    tentative: frozenset[Link | Relation] = frozenset()  # made, but reported only on request

    def __reduce__(self) -> tuple[Any, ...]:
        # Tokens go by index: following their arcs would recurse as deep as the trees.
        stream = io.BytesIO()
        _TokensByIndex(stream).dump([getattr(self, part.name) for part in fields(self)[1:]])
        return _restore, (self.document, stream.getvalue())


class _TokensByIndex(pickle.Pickler):
    def persistent_id(self, value: object) -> int | None:
        return value.index if isinstance(value, Token) else None


def _restore(document: Document, parts: bytes) -> Resolution:
    class TokensOfDocument(pickle.Unpickler):
        def persistent_load(self, index: int) -> Token:
            return document.tokens[index]

    return Resolution(document, *TokensOfDocument(io.BytesIO(parts)).load())
