"""Dropping and reordering sieves by their measured precision, and setting how far they look."""

from collections import Counter
from collections.abc import Sequence

from corefsieve.evaluation.gold import Example, total_scores
from corefsieve.learning.adaptation.draft import Draft, with_setting
from corefsieve.resolver import Resolver

_ENOUGH = 10  # judged links, below which a sieve stays where it is
_REACHING = ("lappin-leass-pass", "description")
_WORTHWHILE = 0.002  # of CoNLL F1


def arrange_sieves(draft: Draft, examples: Sequence[Example]) -> None:
    """Try the chain without its poor sieves, then in order of precision; keep what gains."""
    made, right = _judge(Resolver(draft.scheme), examples)
    precision = {name: right[name] / count for name, count in made.items() if count >= _ENOUGH}
    evidence = "\n".join(f"{name}: {right[name]} of {made[name]} links right" for name in precision)
    best = _f1(Resolver(draft.scheme), examples)
    for change in ("dropped", "reordered"):
        chain = list(draft.scheme.sieves)
        if change == "dropped":
            chain = [name for name in chain if precision.get(name, 1) >= 0.4]
        else:
            ranked = iter(sorted(set(chain) & {*precision}, key=lambda n: (-precision[n], n)))
            chain = [next(ranked) if name in precision else name for name in chain]
        if tuple(chain) != draft.scheme.sieves:
            f1 = _f1(Resolver(with_setting(draft.scheme, ("sieves",), chain)), examples)
            if f1 > best + _WORTHWHILE:
                evidence += f"\n{change} by precision, for {100 * (f1 - best):.1f} points"
                draft.set(("sieves",), chain, evidence)
                best = f1


def set_reach(draft: Draft, examples: Sequence[Example]) -> None:
    """Try each of the main sieves with twice its window, and with half; keep what gains."""
    resolver = Resolver(draft.scheme)
    best = _f1(resolver, examples)
    for sieve in (sieve for sieve in resolver.sieves if sieve.name in _REACHING):
        key, own = ("sieve", sieve.name, "window"), draft.scheme.sieve.get(sieve.name)
        usual = (own and own.window) or sieve.window
        for window in (usual * 2, usual // 2):
            f1 = _f1(Resolver(with_setting(draft.scheme, key, window)), examples)
            if f1 > best + _WORTHWHILE:
                draft.set(key, window, f"for {100 * (f1 - best):.1f} points")
                best = f1
                break


def _f1(resolver: Resolver, examples: Sequence[Example]) -> float:
    return total_scores(resolver, examples, resolver.scheme.singletons).conll


def _judge(resolver: Resolver, examples: Sequence[Example]) -> tuple[Counter[str], Counter[str]]:
    """Count each sieve's links that touch a marked phrase, and those of them that are right."""
    made: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for example in examples:
        resolution = resolver.resolve(example.document).resolution
        labels = example.labels(resolution.mentions)
        for link in resolution.links:
            if (
                link.kind in ("identity", "event")
                and {link.anaphor, link.antecedent} & labels.keys()
            ):
                made[link.sieve] += 1
                right[link.sieve] += labels.get(link.anaphor, -1) == labels.get(link.antecedent)
    return made, right
