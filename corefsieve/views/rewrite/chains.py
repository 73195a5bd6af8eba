"""How surely a chain of links leads from a mention to a name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import count

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link
from corefsieve.views.phrases import Phrase


class Chains:
    """The links of a document, which can be followed in either direction."""

    def __init__(self, links: Iterable[Link]) -> None:
        self._neighbours: defaultdict[Mention, list[tuple[Mention, float]]] = defaultdict(list)
        for link in links:
            self._neighbours[link.anaphor].append((link.antecedent, link.confidence))
            self._neighbours[link.antecedent].append((link.anaphor, link.confidence))

    def lead_to(
        self, ends: Iterable[Phrase], phrases: Mapping[Mention, Phrase]
    ) -> dict[Mention, tuple[Phrase, float]]:
        """Give each linked mention the end that it reaches most surely, and how surely.

        A chain holds only if each link does, so confidences multiply. The uses of one proper
        name count as one place, or a chain would weaken with every repetition of the name.
        """
        namesakes: defaultdict[str, list[Mention]] = defaultdict(list)
        for phrase in phrases.values():
            if phrase.proper:
                namesakes[phrase.words].append(phrase.mention)
        order = count()
        waiting = [(-1.0, next(order), end.mention, end) for end in ends]
        reached: dict[Mention, tuple[Phrase, float]] = {}
        while waiting:
            doubt, _, mention, end = heappop(waiting)
            if mention in reached:
                continue
            reached[mention] = end, -doubt
            steps = self._neighbours.get(mention, [])
            if mention in phrases and phrases[mention].proper:
                steps = steps + [
                    (other, 1.0) for other in namesakes.pop(phrases[mention].words, ())
                ]
            for other, confidence in steps:
                if other not in reached:
                    heappush(waiting, (doubt * confidence, next(order), other, end))
        return reached
