"""What a re-ranker is asked, and what it must answer."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, character_range
from corefsieve.document.parsed import Document
from corefsieve.document.resolution import Candidate


@dataclass(frozen=True, slots=True)
class Question:
    """An anaphor with the candidates that met every constraint, in the rules' order.

    Each of `candidates` has a `mention`, a `score` and `factors`. One whose `mention` is None
    stands for linking to nothing. There are also `sieve`, `anaphor`, `document` and `prepared`.
    """

    sieve: str
    anaphor: Mention
    candidates: Sequence[Candidate]
    discourse: Discourse
    prepared: Any  # what the hook's `prepare` made of this document

    @property
    def document(self) -> Document:
        return self.discourse.document

    def range(self, mention: Mention) -> Range:
        """Return a mention's character offsets."""
        return character_range(self.document, mention.start, mention.end)

    def words(self, mention: Mention) -> str:
        """Return a mention's text."""
        return self.document.text[slice(*self.range(mention))]

    def cluster(self, mention: Mention) -> Sequence[Mention]:
        """Return the mentions that are so far known to corefer with this one."""
        return self.discourse.cluster(mention).mentions

    def passage(self, before: int = 2) -> Range:
        """Return the characters from the earliest candidate's sentence to the anaphor's."""
        sentences, here = self.document.sentences, self.anaphor.sentence
        found = [c.mention.sentence for c in self.candidates if c.mention]
        first = max(min(*found, here), here - before)
        return character_range(self.document, sentences[first].start, sentences[here].end)


class LinkHook(Protocol):
    """Scores each candidate; the highest wins. None leaves the choice to the rules.

    It may also have `prepare(document)`, which is called once for a document that raises a
    question, and `sieves`, the names of the only sieves that it answers.
    """

    def __call__(self, question: Question) -> Sequence[float] | None: ...


@runtime_checkable
class MentionHook(Protocol):
    """Scores each span before the sieves run. One under zero is no mention."""

    def score_mentions(
        self, mentions: Sequence[Mention], document: Document, prepared: Any
    ) -> Sequence[float] | None:
        """Return a score for each mention. `prepared` is what `prepare` returned."""


class Opinion(NamedTuple):
    """What a reviewer thinks of one mention. The span counts tokens, end exclusive."""

    span: Range
    mention: Mention | None  # the rules' own, which this keeps or resizes; None adds one
    # Earlier opinions by their place in the review, each with its probability. What they leave
    # of 1 is the probability that it has no antecedent.
    antecedents: Mapping[int, float]
    alone: bool = True  # whether it is worth reporting if nothing is linked to it


@runtime_checkable
class ReviewHook(Protocol):
    """Reads the rules' finished answer, and gives an opinion on every mention that it would keep.

    The scheme's table `rerank` says how much it may change.
    """

    def review(self, discourse: Discourse, reported: Collection[Mention]) -> Iterable[Opinion]:
        """Return an opinion on each mention to keep."""
