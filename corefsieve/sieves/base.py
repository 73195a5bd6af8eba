"""What a sieve is."""

from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate

# Links of these kinds merge clusters. Any other kind is reported as a relation.
MERGING_KINDS = frozenset(
    ("identity", "apposition", "predication", "relative", "role", "demonym", "event")
)


class Sieve:
    """Proposes antecedents and names the constraints that they must meet.

    A subclass sets `name` and writes `candidates`. It keeps no state of its own, so that one
    sieve can serve many documents; `Discourse.table` holds what it works out about one.
    """

    name: str
    kind = "identity"
    constraints: tuple[str, ...] = ()
    # It has work only in a document with one of these: a kind, form or role of mention, a lemma or
    # a relation of a mention's head, or another of `Discourse.cues`. Empty means any document.
    needs: tuple[str, ...] = ()
    window = 0  # sentences to look back, in the sieves that have such a limit
    # What a link is trusted with until a scheme has measured the sieve.
    precision = 0.7
    slope = 0.0  # the log odds that 100 points of margin add to that
    points: Mapping[str, float] = MappingProxyType({})  # published weights, if it has any
    as_published = False  # so the hard constraints do not bind it
    only_with_reranker = False  # it proposes, and leaves the choice to a model

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        """Yield the mentions that seek an antecedent, in the order in which they seek it."""
        return discourse.unresolved(discourse.noun_phrases)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        """Yield possible antecedents, the preferred first."""
        raise NotImplementedError

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        """Score the candidates that met the constraints, best first. By default the first wins."""
        first = next(survivors, None)
        return [] if first is None else [Candidate(first)]

    def table(self, anaphor: Mention) -> str:
        """Name the scheme's table that weighs this anaphor's factors, if one does."""
        return ""

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        """Name the class of link whose measured precision gives the confidence."""
        return anaphor.kind

    def workings(self, anaphor: Mention, discourse: Discourse) -> dict[str, Any]:
        """Return plain data on how the choice was made. Only asked for when tracing."""
        return {}

    def passed_over(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> str:
        """Finish "It considered this candidate and ...", if the scores do not tell the reason."""
        return ""

    def reach(self, discourse: Discourse) -> int:
        """Return the window, which a scheme may have changed."""
        settings = discourse.scheme.sieve.get(self.name)
        return self.window if settings is None or settings.window is None else settings.window


# The sieves of a user's file, while a scheme may name them.
LENT: ContextVar[Mapping[str, Sieve]] = ContextVar("lent", default=MappingProxyType({}))
