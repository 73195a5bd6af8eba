"""Mining lexicon entries from annotated documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE
from corefsieve.evaluation.gold import Example
from corefsieve.learning.adaptation.draft import Draft
from corefsieve.resolver import Resolver

Fact = tuple[str, str, str]  # its kind, a phrase, and a value or a second phrase

_GENDERS = {"he": ("male", MALE), "she": ("female", FEMALE)}
_FEWEST_DOCUMENTS = 2
_MOST_NAMES = 6


def facts(example: Example, resolver: Resolver) -> dict[Fact, bool]:
    """Return what a document says of words, each with whether the resolver missed it."""
    resolution = resolver.resolve(example.document).resolution
    ours = {m: number for number, cluster in enumerate(resolution.clusters) for m in cluster}
    clusters: defaultdict[int, list[Mention]] = defaultdict(list)
    for mention, number in example.labels(resolution.mentions).items():
        clusters[number].append(mention)
    return dict(fact for mentions in clusters.values() for fact in _facts_of(mentions, ours))


def _facts_of(mentions: list[Mention], ours: dict[Mention, int]) -> Iterator[tuple[Fact, bool]]:
    names = list({m.key: m for m in mentions if m.kind == "name" and m.form == "plain"}.values())
    names = sorted(names, key=lambda name: name.key)[:_MOST_NAMES]
    families = {mention.family for mention in mentions} & {"he", "she", "it"}
    for name in names:
        if len(families) == 1 and (family := min(families)) in _GENDERS:
            gender, bit = _GENDERS[family]
            known = bit in (name.traits.gender, name.traits.usual_gender)
            yield ("gender", name.key, gender), not (known and name.traits.personhood > 0.5)
        elif families == {"it"}:
            yield ("gender", name.key, "neuter"), name.traits.personhood > 0.5
        for noun in mentions:
            if noun.kind == "nominal" and noun.definiteness in ("definite", "demonstrative"):
                if noun.head.lemma not in name.key.split():
                    yield ("is_a", name.key, noun.head.lemma), ours.get(noun, -1) != ours.get(name)
    for one, other in combinations(names, 2):
        # A first name or a surname alone is someone else's in the next document.
        if set(one.key.split()).isdisjoint(other.key.split()) and one.traits.type != "person":
            yield ("aliases", one.key, other.key), ours.get(one, -1) != ours.get(other)


def add_words(draft: Draft, documents: Iterable[dict[Fact, bool]]) -> None:
    """Add what several documents agree on and the resolver missed."""
    seen: Counter[Fact] = Counter()
    missed: set[Fact] = set()
    for found in documents:
        seen.update(found.keys())
        missed.update(fact for fact, was_missed in found.items() if was_missed)
    genders = Counter(phrase for kind, phrase, _ in seen if kind == "gender")
    pairs: dict[str, list[tuple[str, str]]] = {"aliases": [], "is_a": []}
    for fact in sorted(missed):
        kind, phrase, value = fact
        if seen[fact] < _FEWEST_DOCUMENTS:
            continue
        if kind != "gender":
            pairs[kind].append((phrase, value))
        elif genders[phrase] == 1:
            evidence = f"by its pronouns in {seen[fact]} documents"
            draft.set(("lexicon", "entries", phrase, "gender"), value, evidence)
    for kind, listed in pairs.items():
        evidence = f"each pair shares a cluster in at least {_FEWEST_DOCUMENTS} documents"
        draft.set(("lexicon", kind), listed, evidence)
