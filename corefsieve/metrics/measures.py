"""The measures that need the words of a document, not only its clusters."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument, Span
from corefsieve.metrics.assignment import Pair, best_total
from corefsieve.metrics.links import entities, hobbs, zero_score
from corefsieve.metrics.matching import Comparison
from corefsieve.metrics.scores import Counts, ratio
from corefsieve.metrics.spans import indexes, length
from corefsieve.metrics.twinless import for_predicted_mentions

NOTHING = Counts()
ACE_WEIGHTS = {"name": 1.0, "nominal": 0.5, "verb": 0.5, "pronoun": 0.1}
ACE_FALSE_ALARM = 0.75
Verdicts = Counter[tuple[str, str]]  # named or other; right, wrong or untyped


@dataclass(frozen=True, slots=True)
class Mean:
    """A total and what it is divided by."""

    total: float = 0
    count: float = 0

    def __add__(self, other: "Mean") -> "Mean":
        return Mean(self.total + other.total, self.count + other.count)

    @property
    def value(self) -> float:
        return ratio(self.total, self.count)


@dataclass(frozen=True, slots=True)
class Measures:
    """The further measures of one document, or with `+` of several."""

    mention_overlap: Counts = NOTHING
    zero: Counts = NOTHING
    hobbs: Counts = NOTHING
    split_antecedent: Counts = NOTHING
    bridging: Counts = NOTHING
    bcubed_sys: Counts = NOTHING
    ceaf_m_sys: Counts = NOTHING
    ceaf_e_sys: Counts = NOTHING
    ace: Mean = Mean()
    nec: Mean = Mean()
    nec_not_found: Mean = Mean()
    nec_name: Mean = Mean()
    nec_nominal: Mean = Mean()
    nec_pronoun: Mean = Mean()

    def __add__(self, other: "Measures") -> "Measures":
        return Measures(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def to_dict(self) -> dict[str, Any]:
        names = ["mention_overlap", "zero", "split_antecedent", "bridging"]
        names += "bcubed_sys", "ceaf_m_sys", "ceaf_e_sys"
        return {
            **{name: getattr(self, name).to_dict() for name in names},
            "hobbs": {
                "pronouns": self.hobbs.recall_denominator,
                "accuracy": self.hobbs.precision,
                "success_rate": self.hobbs.recall,
            },
            "ace": {"value": self.ace.value},
            "nec": {
                "entities": self.nec.count,
                "f1": self.nec.value,
                "not_found": self.nec_not_found.value,
                "names": self.nec_name.value,
                "nominals": self.nec_nominal.value,
                "pronouns": self.nec_pronoun.value,
            },
        }


def measure(comparison: Comparison) -> Measures:
    """Every measure of this module, the zero score and Hobbs's accuracy."""
    several: dict[str, Any] = named_entity_coreference(comparison)
    several |= for_predicted_mentions(*_kinds(comparison))
    return Measures(
        mention_overlap=mention_overlap(comparison),
        zero=zero_score(comparison),
        hobbs=hobbs(comparison),
        split_antecedent=relations(comparison, "split-antecedent"),
        bridging=relations(comparison, "bridging"),
        ace=ace_value(comparison),
        **several,
    )


def _mentions(document: AnnotatedDocument) -> list[Span]:
    return [span for cluster in document.clusters for span in dict.fromkeys(cluster)]


def mention_overlap(comparison: Comparison) -> Counts:
    """The words shared under the best one-to-one pairing of mentions, whatever their clusters."""
    ours, theirs = _mentions(comparison.key), _mentions(comparison.response)
    covering = defaultdict(list)
    for row, span in enumerate(ours):
        for index in indexes(span):
            covering[index].append(row)
    shared = Counter(
        (row, column)
        for column, span in enumerate(theirs)
        for index in indexes(span)
        for row in covering.get(index, ())
    )
    return Counts.of(best_total(shared), sum(map(length, ours)), sum(map(length, theirs)))


def relations(comparison: Comparison, kind: str) -> Counts:
    """Anaphor-antecedent pairs of one kind. Any mention of the right key entity will do."""
    entity = entities(comparison.key.clusters)

    def pairs(document: AnnotatedDocument, *, is_key: bool) -> set[tuple[Hashable, ...]]:
        def name(span: Span) -> Hashable:
            # A mention in no cluster, such as a dropped singleton, is known by its words.
            span = span if is_key else comparison.counterparts.get(span, span)
            return entity.get(span, span)

        return {
            (name(relation.anaphor), name(antecedent))
            for relation in document.relations
            if relation.kind.partition(":")[0] == kind
            for antecedent in relation.antecedents
        }

    ours, theirs = pairs(comparison.key, is_key=True), pairs(comparison.response, is_key=False)
    return Counts.of(len(ours & theirs), len(ours), len(theirs))


def _kinds(comparison: Comparison) -> tuple[list[dict[Hashable, str]], list[dict[Hashable, str]]]:
    """Each side's clusters with each mention's kind, as the key has it where both have it."""
    kind = comparison.reading.kind
    counterpart = comparison.counterparts.get
    return (
        [{span: kind(span) for span in cluster} for cluster in comparison.key.clusters],
        [
            {comparison.as_key(span): kind(counterpart(span, span)) for span in cluster}
            for cluster in comparison.response.clusters
        ],
    )


def ace_value(comparison: Comparison) -> Mean:
    """The value of the key that the response delivers, less the cost of its false alarms.

    An entity is worth the weight of its strongest mention, shared among its mentions by weight.
    """

    def shares(cluster: dict[Hashable, str]) -> dict[Hashable, float]:
        weights = {mention: ACE_WEIGHTS[kind] for mention, kind in cluster.items()}
        scale = max(weights.values()) / sum(weights.values())
        return {mention: weight * scale for mention, weight in weights.items()}

    ours, theirs = ([shares(cluster) for cluster in side] for side in _kinds(comparison))
    entity = entities(ours)
    gains: dict[Pair, float] = defaultdict(float)
    for column, cluster in enumerate(theirs):
        for mention, share in cluster.items():
            if (row := entity.get(mention)) is not None:
                gains[row, column] += ours[row][mention] + ACE_FALSE_ALARM * share
    key_value, response_value = (sum(sum(c.values()) for c in side) for side in (ours, theirs))
    return Mean(best_total(gains) - ACE_FALSE_ALARM * response_value, key_value)


def named_entity_coreference(comparison: Comparison) -> dict[str, Mean]:
    """NEC: for each named key entity, the F1 of the best response cluster that holds its name."""
    ours, theirs = _kinds(comparison)
    names = [
        {_name_words(comparison, span) for span in cluster if kinds[span] == "name"}
        for cluster, kinds in zip(comparison.key.clusters, ours, strict=True)
    ]
    holders = _holders(comparison, set().union(*names))
    home = entities(theirs)
    sizes = [Counter(cluster.values()) for cluster in theirs]
    means: dict[str, Mean] = defaultdict(Mean)
    for cluster, own_names in zip(ours, names, strict=True):
        if not own_names:
            continue
        shared: dict[int, Counter[str]] = defaultdict(Counter)
        for mention, kind in cluster.items():
            if mention in home and any(home[mention] in holders[name] for name in own_names):
                shared[home[mention]][kind] += 1
        f1 = {r: 2 * n.total() / (len(cluster) + len(theirs[r])) for r, n in shared.items()}
        best = max(f1, key=f1.__getitem__, default=None)
        means["nec"] += Mean(max(f1.values(), default=0), 1)
        means["nec_not_found"] += Mean(not any(holders[name] for name in own_names), 1)
        for kind, size in Counter(cluster.values()).items():
            part = 0 if best is None else 2 * shared[best][kind] / (size + sizes[best][kind])
            if kind != "verb":
                means[f"nec_{kind}"] += Mean(part, 1)
    return means


Name = Sequence[str]


def _name_words(comparison: Comparison, span: Span) -> Name:
    """The run of capitalised words around the head."""
    words = comparison.reading.words
    start = end = comparison.reading.head(span)
    while start > span.start and words[start - 1].text[:1].isupper():
        start -= 1
    while end + 1 < span.end and words[end + 1].text[:1].isupper():
        end += 1
    return tuple(word.text for word in words[start : end + 1])


def _holders(comparison: Comparison, names: set[Name]) -> dict[Name, set[int]]:
    """For each name, the response clusters with a mention that contains it."""
    holders: dict[Name, set[int]] = {name: set() for name in names}
    lengths = {len(name) for name in names}
    for number, cluster in enumerate(comparison.response.clusters):
        for span in cluster:
            words = tuple(comparison.reading.words[index].text for index in indexes(span))
            for size in lengths:
                for start in range(len(words) - size + 1):
                    if (name := words[start : start + size]) in holders:
                        holders[name].add(number)
    return holders


def judge_types(comparison: Comparison) -> Verdicts:
    """Judge each cluster by the commonest type of its mentions in the key, if they have any."""
    typed = {span: span.type for cluster in comparison.key.clusters for span in cluster}
    verdicts: Verdicts = Counter()
    for cluster in comparison.response.clusters:
        found = (comparison.counterparts.get(span) for span in cluster)
        if truth := Counter(typed[span] for span in found if span and typed[span]):
            kind = cluster[0].type
            verdict = "right" if truth[kind] == max(truth.values()) else "wrong"
            is_named = any(span.kind == "name" for span in cluster)
            verdicts["named" if is_named else "other", verdict if kind else "untyped"] += 1
    return verdicts


def type_shares(verdicts: Verdicts) -> dict[str, dict[str, float]]:
    """Return the share of clusters that have a type, and the share of those that is right."""
    shares = {}
    for group in sorted({group for group, _ in verdicts}):
        right, wrong, untyped = (verdicts[group, each] for each in ("right", "wrong", "untyped"))
        count = right + wrong + untyped
        shares[group] = {
            "clusters": count,
            "typed": ratio(right + wrong, count),
            "right": ratio(right, right + wrong),
        }
    return shares
