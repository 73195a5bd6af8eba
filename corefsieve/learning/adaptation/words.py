"""Mining lexicon entries from annotated documents, and keeping those that help."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE, SINGULAR
from corefsieve.evaluation.gold import Example
from corefsieve.learning.adaptation.draft import NEVER, Draft, Fact
from corefsieve.resolver import Resolver
from corefsieve.schemes import Scheme

_GENDERS = {"he": ("male", MALE), "she": ("female", FEMALE)}
_FEWEST_DOCUMENTS = 2
_MOST_PHRASES = 6  # of one entity, that are paired with each other
_MOST_TRIALS = 4  # documents for each fact
_EFFORT = 4  # the trials together read the documents about this many times
_FEW_TOKENS = 10_000


class Words:
    """Reads each document's facts once, and remembers what each fact gained on it."""

    def __init__(self, examples: Sequence[Example], reader: Resolver) -> None:
        self._facts = {example: _facts(example, reader) for example in examples}
        self._words = {
            example: {word for t in example.document.tokens for word in (t.lower, t.lemma)}
            for example in examples
        }
        self._f1: dict[tuple[str, Fact | None, Example], float] = {}

    def add(self, draft: Draft, examples: Sequence[Example]) -> None:
        """Add what several documents agree on, if it also helps without its best document."""
        start, budget = draft.scheme, _EFFORT * max(_size(examples), _FEW_TOKENS)
        for fact in self._proposed(examples):
            last = fact.phrase.split()[-1]
            trials = [example for example in examples if last in self._words[example]]
            trials.sort(key=lambda example: fact not in self._facts[example])
            # Half of the trials, where there are so many, are documents that do not show the fact.
            if len(trials) > _MOST_TRIALS:
                del trials[_MOST_TRIALS // 2 : -_MOST_TRIALS // 2]
            if (budget := budget - _size(trials)) < 0:
                break
            gains = sorted(self._gains(start, fact, trials))
            if sum(gains[:-1]) > 0:
                draft.scheme = fact.added_to(draft.scheme)
                draft.facts.append(fact)
        note = f"Each entry raised the score of at least {_FEWEST_DOCUMENTS} documents."
        draft.notes["lexicon",] = note

    def _proposed(self, examples: Sequence[Example]) -> list[Fact]:
        seen = Counter(fact for example in examples for fact in self._facts[example])
        missed = {f for each in examples for f, was in self._facts[each].items() if was}
        agreed = [
            fact
            for fact in missed
            if seen[fact] >= _FEWEST_DOCUMENTS
            if fact.kind != NEVER or not seen[fact._replace(value=False)]
        ]
        return sorted(agreed, key=lambda fact: (fact.kind == NEVER, -seen[fact], str(fact)))

    def _gains(self, scheme: Scheme, fact: Fact, trials: list[Example]) -> list[float]:
        settings = scheme.model_dump_json(exclude={"weights", "confidence"})
        for tried in (None, fact):
            if fresh := [each for each in trials if (settings, tried, each) not in self._f1]:
                resolver = Resolver(tried.added_to(scheme) if tried else scheme)
                for each in fresh:
                    self._f1[settings, tried, each] = each.scores(resolver, scheme.singletons).conll
        return [self._f1[settings, fact, each] - self._f1[settings, None, each] for each in trials]


def _size(examples: Sequence[Example]) -> int:
    return sum(len(example.document.tokens) for example in examples)


def _facts(example: Example, resolver: Resolver) -> dict[Fact, bool]:
    """Return what a document says of words, each with whether the resolver missed it."""
    resolution = resolver.resolve(example.document).resolution
    ours = {m: number for number, cluster in enumerate(resolution.clusters) for m in cluster}
    labels = example.labels(resolution.mentions)
    clusters: defaultdict[int, list[Mention]] = defaultdict(list)
    for mention in resolution.mentions:
        if mention in labels:
            clusters[labels[mention]].append(mention)
    facts: dict[Fact, bool] = {}
    for mention in resolution.mentions:
        if mention.kind in ("name", "nominal") and mention.key:
            fact = Fact(NEVER, mention.key, mention not in labels)
            facts[fact] = facts.get(fact) or (mention in ours and mention not in labels)
    for mentions in clusters.values():
        facts.update(_pronouns_taken(mentions))
        facts.update(_renamings(mentions, ours))
    return facts


def _phrase(mention: Mention) -> str:
    return mention.key if mention.kind == "name" else mention.head.lemma


def _distinct(mentions: list[Mention]) -> list[Mention]:
    plain = (m for m in mentions if m.kind in ("name", "nominal") and m.form == "plain")
    return list({_phrase(m): m for m in plain if _phrase(m).strip()}.values())[:_MOST_PHRASES]


def _pronouns_taken(mentions: list[Mention]) -> Iterator[tuple[Fact, bool]]:
    families = {mention.family for mention in mentions} & {"he", "she", "it", "they"}
    for mention in _distinct(mentions):
        phrase, traits = _phrase(mention), mention.traits
        if len(families) == 1 and (family := min(families)) in _GENDERS:
            gender, bit = _GENDERS[family]
            if mention.kind == "name":
                known = bit in (traits.gender, traits.usual_gender) and traits.personhood > 0.5
                yield Fact("gender", phrase, gender), not known
            else:
                yield Fact("animacy", phrase, "animate"), traits.personhood < 0.6
        elif families == {"it"}:
            yield Fact("gender", phrase, "neuter"), traits.personhood > 0.5
        elif "they" in families and traits.number == SINGULAR:
            yield Fact("collective", phrase), not traits.collective


def _renamings(mentions: list[Mention], ours: dict[Mention, int]) -> Iterator[tuple[Fact, bool]]:
    # A person's name is someone else's in the next document.
    phrases = [m for m in _distinct(mentions) if m.kind != "name" or m.traits.personhood < 0.5]
    for one, other in combinations(phrases, 2):
        if set(_phrase(one).split()).isdisjoint(_phrase(other).split()):
            missed = ours.get(one, -1) != ours.get(other)
            if one.kind == other.kind == "name":
                yield Fact("aliases", *sorted((one.key, other.key))), missed
            elif other.kind == "nominal" and other.definiteness in ("definite", "demonstrative"):
                yield Fact("is_a", _phrase(one), _phrase(other)), missed
