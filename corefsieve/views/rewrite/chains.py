"""The chains of links that lead from a mention to a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link
from corefsieve.views.phrases import Phrase

# A link's confidence also doubts the edges of its mentions, which do not matter to a name.
_SHORTENED_NAME = 0.9


class Chain(NamedTuple):
    """A way from one mention to a phrase."""

    end: Phrase
    uses: int  # how many of the entity's phrases have the end's head word
    acts: bool  # one of them is a subject or an object
    strength: float = 1.0  # the product of its links' confidences
    weakest: float = 1.0
    links: int = 0
    first_step: Mention | None = None
    first_link: float = 1.0
    nearest: Phrase | None = None  # the first phrase on the way
    pronouns: int = 0  # on the way to that one


class Chains:
    """The links of a document, which can be followed in either direction."""

    def __init__(self, links: Iterable[Link], withheld: Iterable[Link] = ()) -> None:
        # A tentative link leads nowhere, but it still shows that the text repeats a noun.
        repeats = (k for k in withheld if k.anaphor.head.lemma == k.antecedent.head.lemma)
        self._repeats = Counter(end for k in repeats for end in (k.anaphor, k.antecedent))
        self._neighbours: defaultdict[Mention, list[tuple[Mention, float]]] = defaultdict(list)
        for link in links:
            self._neighbours[link.anaphor].append((link.antecedent, link.confidence))
            self._neighbours[link.antecedent].append((link.anaphor, link.confidence))

    def lead_to(
        self, ends: Iterable[Phrase], phrases: Mapping[Mention, Phrase]
    ) -> dict[Mention, Chain]:
        """Give each linked mention its strongest chain to one of the ends.

        The uses of one proper name count as one place, or a chain would weaken with every
        repetition of the name.
        """
        namesakes: defaultdict[str, list[Mention]] = defaultdict(list)
        for phrase in phrases.values():
            if phrase.proper:
                namesakes[phrase.words].append(phrase.mention)
        heads = Counter(mention.anchor.lemma for mention in phrases)
        for mention in phrases:
            heads[mention.anchor.lemma] += self._repeats[mention]
        order, acts = count(), any(mention.role in ("subject", "object") for mention in phrases)
        waiting = [
            (-1.0, next(order), end.mention, Chain(end, heads[end.mention.anchor.lemma], acts))
            for end in ends
        ]
        reached: dict[Mention, Chain] = {}
        while waiting:
            _, _, mention, chain = heappop(waiting)
            if mention in reached:
                continue
            reached[mention] = chain
            if chain.links and mention.definiteness == "quantified":
                continue  # the "its" of "each party" is no one party's
            if mention in phrases:
                chain = chain._replace(nearest=phrases[mention], pronouns=-1)
            if mention in phrases and phrases[mention].proper:
                for other in namesakes.pop(phrases[mention].words, ()):
                    heappush(waiting, (-chain.strength, next(order), other, chain))
            for other, sure in self._neighbours.get(mention, ()):
                if other not in reached:
                    if _abbreviates(phrases.get(mention), phrases.get(other)):
                        sure = max(sure, _SHORTENED_NAME)
                    strength, weakest = chain.strength * sure, min(chain.weakest, sure)
                    longer = Chain(
                        chain.end, chain.uses, acts, strength, weakest, chain.links + 1, mention,
                        sure, chain.nearest, chain.pronouns + 1,
                    )  # fmt: skip
                    heappush(waiting, (-strength, next(order), other, longer))
        return reached


def _abbreviates(one: Phrase | None, other: Phrase | None) -> bool:
    """Accepts: [Daniel Reeve] and [Reeve]. Refuses: [Daniel Reeve] and [Ann Reeve]."""
    if not (one and other and one.proper and other.proper):
        return False
    words, others = set(one.words.lower().split()), set(other.words.lower().split())
    return words <= others or others <= words
