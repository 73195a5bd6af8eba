"""Mentions and their growing clusters: all that the driver needs, with or without a document."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import Any, Self, TypeVar

from corefsieve.discourse.binding import Pairs
from corefsieve.discourse.clusters import Cluster
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Decision, Link, Relation
from corefsieve.lexicon.additions import Additions
from corefsieve.schemes import Scheme

T = TypeVar("T")


class Ledger:
    """Sieves and constraints read it. Only the driver calls `merge`."""

    def __init__(self, mentions: list[Mention], scheme: Scheme, additions: Additions) -> None:
        self.scheme = scheme
        self.additions = additions
        self.mentions = mentions
        self.clusters = list(map(Cluster, mentions))  # by mention index
        self.marks = -1  # those that every cluster counts as having: all, unless they are kept up
        self.links: list[Link] = []
        self.relations: list[Relation] = []
        self.antecedents: dict[Mention, Mention] = {}
        self.rivals: dict[Mention, Sequence[tuple[Mention, float]]] = {}
        self.trace: list[Decision] | None = None  # kept only on request
        self.sought: dict[Mention, list[str]] = {}  # when tracing: the sieves that tried each
        self.cannot_link: Pairs = {}
        self.by_names: Container[str] = ()  # keys that may stand beside any name: "the Seller"
        # The index of `Discourse.agreeing`, and whether the sieve at work may use it.
        self._agreeing: dict[Hashable, list[Mention]] = {}
        self.skips_disagreeing = False
        self.lasting: dict[Hashable, Any] = {}  # what is worked out from the scheme alone
        self._tables: dict[Hashable, Any] = {}

    def cluster(self, mention: Mention) -> Cluster:
        return self.clusters[mention.index]

    def merge(self, link: Link) -> None:
        """Join two clusters. The smaller moves, so a mention moves at most log n times."""
        kept, gone = self.clusters[link.antecedent.index], self.clusters[link.anaphor.index]
        if len(kept.mentions) < len(gone.mentions):
            kept, gone = gone, kept
        if not (kept.gender & gone.gender and kept.number & gone.number):
            self._agreeing.clear()  # both values stay, so more pronouns agree than did
        kept.absorb(gone)
        for mention in gone.mentions:
            self.clusters[mention.index] = kept
        self.links.append(link)
        self.antecedents.setdefault(link.anaphor, link.antecedent)

    def entities(self) -> list[Sequence[Mention]]:
        """Return the mentions of each cluster, in order of first mention."""
        everyone = zip(self.mentions, self.clusters, strict=True)
        return [cluster.mentions for mention, cluster in everyone if cluster.first is mention]

    def unresolved(self, mentions: Iterable[Mention]) -> Iterator[Mention]:
        """Yield those of the mentions that no sieve has given an antecedent."""
        return filterfalse(self.antecedents.__contains__, mentions)

    def table(self, build: Callable[[Self], T]) -> T:
        """Return what this function makes of the mentions, calling it only once."""
        table: T | None = self._tables.get(build)
        if table is None:
            table = self._tables[build] = build(self)
        return table

    def forget_tables(self) -> None:
        """Make room, once the sieves are done."""
        self._tables.clear()

    def are_paired(self, pairs: Pairs, one: Mention, other: Mention) -> bool:
        """Tell whether any mention of one cluster is paired with any of the other."""
        clusters = self.clusters
        smaller, larger = clusters[one.index], clusters[other.index]
        if len(smaller.mentions) > len(larger.mentions):
            smaller, larger = larger, smaller
        for mention in smaller.mentions:
            if mention in pairs:
                for partner in pairs[mention]:
                    if clusters[partner.index] is larger:
                        return True
        return False
