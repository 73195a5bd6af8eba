"""What linking gives back."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Occurrence:
    """A mention, by document and characters. `core` is its name or its head word alone."""

    document: str
    start: int
    end: int
    text: str
    core: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Join:
    """Why two documents' clusters were put together, shown on one mention of each."""

    anaphor: Occurrence
    antecedent: Occurrence
    sieve: str
    confidence: float
    evidence: tuple[str, ...]  # the factors that counted most for the join


@dataclass(frozen=True, slots=True)
class Referent:
    """One entity or event, over all the documents."""

    id: int
    kind: str  # entity or event
    name: str
    type: str
    mentions: tuple[Occurrence, ...]
    joins: tuple[Join, ...]
