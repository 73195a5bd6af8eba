"""Changes to a scheme that only its score can judge: which sieves run, and how far they look."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from corefsieve.evaluation.gold import Example, total_scores
from corefsieve.learning.adaptation.draft import Draft, Key, with_setting
from corefsieve.resolver import Resolver

_ENOUGH = 10  # judged links, below which a sieve stays where it is
_DOUBTFUL, _POOR = 0.7, 0.4  # precisions
_MOST_DOUBTED = 4
_REACHING = ("lappin-leass-pass", "description")
_WORTHWHILE = 0.002  # of CoNLL F1
_LENIENCE = 100  # points


class Trials:
    """Tries one change at a time on the documents, and keeps it if it gains."""

    def __init__(self, draft: Draft, examples: Sequence[Example]) -> None:
        self._draft, self._examples = draft, examples
        self._best = self._f1(Resolver(draft.scheme))

    def _f1(self, resolver: Resolver) -> float:
        return total_scores(resolver, self._examples, resolver.scheme.singletons).conll

    def _try(self, key: Key, value: Any, evidence: str = "") -> bool:
        f1 = self._f1(Resolver(with_setting(self._draft.scheme, key, value)))
        if gains := f1 > self._best + _WORTHWHILE:
            note = f"{evidence}This gained {100 * (f1 - self._best):.1f} points."
            self._draft.set(key, value, note)
            self._best = f1
        return gains

    def arrange_sieves(self) -> None:
        """Try the chain without each doubtful sieve, without all the poor ones, and reordered."""
        if self._draft.scheme.links.tentative:
            self._try(("links", "tentative"), [])
        made, right = _judge(Resolver(self._draft.scheme), self._examples)
        share = {name: right[name] / count for name, count in made.items() if count >= _ENOUGH}
        evidence = "".join(f"{name}: {right[name]} of {made[name]} links right\n" for name in share)
        doubted = sorted((name for name in share if share[name] < _DOUBTFUL), key=share.__getitem__)
        poor = [name for name in doubted if share[name] < _POOR]
        for gone in (*([name] for name in doubted[:_MOST_DOUBTED]), poor):
            chain = [name for name in self._draft.scheme.sieves if name not in gone]
            if tuple(chain) != self._draft.scheme.sieves:
                self._try(("sieves",), chain, evidence)
        chain = list(self._draft.scheme.sieves)
        ranked = iter(sorted(set(chain) & {*share}, key=lambda name: (-share[name], name)))
        self._try(("sieves",), [next(ranked) if n in share else n for n in chain], evidence)

    def set_reach(self) -> None:
        """Try each of the main sieves with twice its window, and with half."""
        for sieve in Resolver(self._draft.scheme).sieves:
            if sieve.name in _REACHING:
                own = self._draft.scheme.sieve.get(sieve.name)
                usual, key = (own and own.window) or sieve.window, ("sieve", sieve.name, "window")
                if not self._try(key, usual * 2):
                    self._try(key, usual // 2)

    def set_lenience(self) -> None:
        """Report more freely, since a doubtful mention may be what holds a cluster together."""
        key = ("weights", "reporting", "constant")
        for _ in range(3):
            weights = self._draft.scheme.weights.get("reporting", {})
            if not weights or not self._try(key, weights.get("constant", 0) + _LENIENCE):
                return


def _judge(resolver: Resolver, examples: Sequence[Example]) -> tuple[Counter[str], Counter[str]]:
    """Count each sieve's links between marked phrases, and those of them that are right.

    A link that the scheme does not report counts too, since it can join two clusters that it does.
    """
    made: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for example in examples:
        resolution = resolver.resolve(example.document).resolution
        labels = example.labels(resolution.mentions)
        for link in resolution.links:
            marked = (link.anaphor in labels) + (link.antecedent in labels)
            if marked == 2 or (marked and link.kind in ("identity", "event")):
                made[link.sieve] += 1
                right[link.sieve] += labels.get(link.anaphor, -1) == labels.get(link.antecedent)
    return made, right
