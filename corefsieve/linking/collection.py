"""Many documents in one ledger, in which each document's cluster is one mention."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import log
from sys import intern

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.events import frames
from corefsieve.discourse.ledger import Ledger
from corefsieve.document.mention import Kind, Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.words import is_common_word, is_proper_word
from corefsieve.linking.profiles import Item, Profile
from corefsieve.schemes.settings import Scheme

# A cluster is described by its first members, so that comparing two costs the same at any size.
MOST_READ = 12
_MOST_VISITED = 6


@dataclass(frozen=True, slots=True)
class Summary:
    heads: Counter[str]
    modifiers: Counter[str]
    context: dict[str, float]
    documents: frozenset[int]
    sentences: frozenset[tuple[int, int]]


class Collection(Ledger):
    """The driver runs on this as on one document. A mention's `sentence` is its document."""

    def __init__(self, profiles: Sequence[Profile], groups: Sequence[int], scheme: Scheme) -> None:
        self.items = [item for profile in profiles for item in profile.items]
        self.groups = groups  # by document
        self.terms = [profile.terms for profile in profiles]
        mentions: list[Mention] = []
        self.roles: dict[Mention, list[tuple[str, Mention]]] = {}
        self._by_sentence: dict[tuple[int, int], list[Mention]] = {}
        known = {}
        for number, profile in enumerate(profiles):
            own = [
                _mention(item, number, len(mentions) + i) for i, item in enumerate(profile.items)
            ]
            mentions += own
            for mention, item in zip(own, profile.items, strict=True):
                for sentence in item.sentences:
                    self._by_sentence.setdefault((number, sentence), []).append(mention)
                for role, index in item.roles:
                    self.roles.setdefault(mention, []).append((role, own[index]))
                    self.roles.setdefault(own[index], []).append((role, mention))
                if item.frame:
                    participants = {role: own[index] for role, index in reversed(item.roles)}
                    known[mention] = replace(item.frame, participants=participants)
        super().__init__(mentions, scheme, Additions(scheme.lexicon))
        for mention, item in zip(mentions, self.items, strict=True):
            cluster = self.cluster(mention)
            # Constraints compare every name that a cluster has, and tell characters by identity.
            cluster.spellings = {
                key: replace(mention, key=key, name=name)
                for key, name in item.spellings.items()
                if not _only_describes(key, item)
            }
            cluster.names = tuple(filter(None, item.spellings.values()))
            cluster.character = intern(item.known) or None
        self._tables[frames] = known
        spread = Counter(word for item in self.items for word in set(item.context))
        self._rarity = {word: log((len(self.items) + 500) / n) for word, n in spread.items()}
        self._summaries: dict[Cluster, tuple[int, Summary]] = {}

    def item(self, mention: Mention) -> Item:
        return self.items[mention.index]

    def group(self, mention: Mention) -> int:
        return self.groups[mention.sentence]

    def summary(self, mention: Mention) -> Summary:
        cluster = self.cluster(mention)
        members = cluster.mentions[:MOST_READ]
        size, summary = self._summaries.get(cluster, (0, None))
        if summary is None or size != len(members):
            items = [self.item(member) for member in members]
            words = Counter(word for item in items for word in item.context)
            summary = Summary(
                Counter(head for item in items for head in item.heads),
                Counter(word for item in items for word in item.modifiers),
                {word: (1 + log(n)) * self._rarity[word] for word, n in words.items()},
                frozenset(member.sentence for member in members),
                frozenset((m.sentence, s) for m in members for s in self.item(m).sentences),
            )
            if len(self._summaries) > 20_000:
                self._summaries.clear()
            self._summaries[cluster] = len(members), summary
        return summary

    def arguments(self, mention: Mention) -> Counter[Hashable]:
        """Count the clusters that take part in this event, or that this entity takes part in."""
        return Counter(
            (role, self.cluster(other).first.index)
            for member in self.cluster(mention).mentions[:MOST_READ]
            for role, other in self.roles.get(member, ())[:MOST_READ]
        )

    def company(self, mention: Mention) -> Counter[Cluster]:
        """Count the clusters that share a sentence with this one, and come in other documents."""
        own = self.cluster(mention)
        return Counter(
            cluster
            for member in own.mentions[:_MOST_VISITED]
            for other in self._by_sentence[member.sentence, self.item(member).sentences[0]][:20]
            if (cluster := self.clusters[other.index]) is not own and len(cluster.mentions) > 1
        )


def _only_describes(name: str, item: Item) -> bool:
    """Accepts: [Prison]; the [Great Quake]. Refuses: [Harlow Capital]; [Hurricane Ida]."""
    words = name.split()
    is_plain = all(is_common_word(word) and not is_proper_word(word) for word in words)
    return is_plain and (item.event or not (words[1:] or item.type == "person"))


def collection_of(ledger: Ledger) -> Collection:
    assert isinstance(ledger, Collection)
    return ledger


def _mention(item: Item, document: int, index: int) -> Mention:
    lemma = item.heads[0]
    head = Token(index, lemma, lemma, lemma, "", "", "ROOT", document)
    kind: Kind = "name" if item.names else "verb" if item.verbal else "nominal"
    return Mention(
        index, index + 1, head, kind, "plain", "fragment", None, "definite",
        replace(item.traits, type=item.type), document, item.names[0] if item.names else lemma,
        modifiers=item.modifiers, name=item.person, index=index,
    )  # fmt: skip
