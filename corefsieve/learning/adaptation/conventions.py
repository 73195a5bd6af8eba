"""Reading a scheme's switches off its annotations, by counting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Relation, Resolution
from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.evaluation.gold import Example
from corefsieve.learning.adaptation.draft import Draft, Key, with_setting
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.nouns import hypernyms
from corefsieve.mentions.finder import MentionFinder
from corefsieve.report import optional_pronouns
from corefsieve.resolver import Resolver
from corefsieve.schemes import load_scheme
from corefsieve.schemes.loading import changed

Counts = Counter[tuple[str, ...]]

# Each is tried against the default's value, by how many gold spans it finds.
_SPAN_SWITCHES: dict[Key, tuple[Any, Any]] = {
    ("spans", "extent"): ("maximal", "minimal"),
    ("spans", "possessive_marker"): (True, False),
    ("spans", "relative_clauses"): (True, False),
    ("spans", "comments"): (True, False),
    ("links", "apposition"): ("joined", "linked"),
    ("mentions", "verbs"): ("head", "clause"),
}
_EVERYTHING = {
    "mentions": {"compound_modifiers": "all", "relative_pronouns": True, "extraposed_it": True},
    "links": {"apposition": "linked"},
    "sieves": [
        "apposition",
        "predicate-nominal",
        "exact-string",
        "person-name",
        "bound-pronoun",
        "agreement",
        "split-antecedent",
    ],
}
_ENOUGH = 8  # cases, below which a switch stays as it is
_RARE = 0.12  # of the usual share of marked phrases, below which a class counts as unmarked


class Counting:
    """Counts, in one document, the evidence for every switch. Counts of documents add up."""

    def __init__(self) -> None:
        default = load_scheme("ontonotes")
        additions = Additions(default.lexicon)
        self._default = MentionFinder(default, additions)
        self._variants = {
            key: MentionFinder(with_setting(default, key, other), additions)
            for key, (_, other) in _SPAN_SWITCHES.items()
        }
        self._generous = Resolver(changed(default, _EVERYTHING))

    def __call__(self, example: Example) -> Counts:
        counts: Counts = Counter()
        gold = {span for cluster in example.clusters for span in cluster}

        def found(finder: MentionFinder) -> set[tuple[int, int]]:
            return gold & {(m.start, m.end) for m in finder.find(example.document).mentions}

        usual = found(self._default)
        for key, finder in self._variants.items():
            other = found(finder)
            counts[*key, "usual"], counts[*key, "other"] = len(usual - other), len(other - usual)
        counts["seen", "cluster"] = len(example.clusters)
        counts["marked", "cluster"] = sum(len(cluster) == 1 for cluster in example.clusters)
        resolution = self._generous.resolve(example.document).resolution
        for name, marked in _observations(resolution, example):
            counts["seen", name] += 1
            counts["marked", name] += marked
        return counts


def _observations(resolution: Resolution, example: Example) -> Iterator[tuple[str, bool]]:
    labels = example.labels(resolution.mentions)
    exact = example.exact_labels(resolution.mentions)
    expletives = set(resolution.expletives)
    earlier: set[int] = set()
    for mention in resolution.mentions:
        name = "extraposed" if mention.head in expletives else _class_of(mention)
        yield name, mention in (labels if name in ("name", "nominal") else exact)
        if name in ("name", "nominal", "pronoun"):
            yield "phrase", mention in labels
        if name in ("name", "nominal"):
            yield f"type {mention.traits.type}", mention in labels
        if name == "nominal" and (classes := hypernyms(mention.head.lemma)):
            for each in ("noun", *(f"a {word}" for word in {*classes, mention.head.lemma})):
                yield each, mention in labels
        if name == "nominal" and mention in labels and mention.role != "apposition":
            if mention.role != "predicate":
                yield f"repeated {mention.definiteness}", labels[mention] in earlier
        if mention.family == "you" and not resolution.document.sentences[mention.sentence].speaker:
            yield "you", mention in labels
        earlier.add(labels.get(mention, -1))
    relations = [
        *resolution.relations,
        *(r for r in resolution.tentative if isinstance(r, Relation)),
    ]
    for pronoun, setting in optional_pronouns(resolution.clusters, relations):
        yield setting, pronoun in labels
    for link in resolution.links:
        if link.kind in ("apposition", "predication") and link.antecedent in labels:
            yield link.kind, link.anaphor in exact
            if link.anaphor in exact:
                yield f"linked {link.kind}", exact[link.anaphor] == labels[link.antecedent]


def _class_of(mention: Mention) -> str:
    if mention.form in ("relative", "title", "demonym"):
        return mention.form
    return f"{mention.kind} modifier" if mention.role == "modifier" else mention.kind


def set_switches(draft: Draft, documents: Iterable[Counts]) -> None:
    """Set each switch that the counts decide."""
    counts: Counts = sum(documents, Counter())
    shares = _Shares(counts)
    draft.set(("singletons",), has_singletons(counts), shares.told("cluster", "have one mention"))
    for key, (usual, other) in _SPAN_SWITCHES.items():
        wins = {usual: counts[*key, "usual"], other: counts[*key, "other"]}
        loser, winner = sorted(wins, key=wins.__getitem__)
        if wins[winner] - wins[loser] >= _ENOUGH / 2:
            evidence = f"{wins[winner]} spans are right only this way, and {wins[loser]} only not"
            if key != ("links", "apposition") or winner == "joined":
                draft.set(key, winner, evidence)
            elif shares.of("linked apposition") is not None:
                linked = (shares.of("linked apposition") or 0) > 0.5
                evidence += "\n" + shares.told("linked apposition", "join their host's cluster")
                draft.set(key, "linked" if linked else "separate", evidence)
    _set_classes(draft, shares)
    _set_links(draft, shares)
    _set_types(draft, shares)


def has_singletons(counts: Counts) -> bool:
    return counts["marked", "cluster"] > 0.15 * counts["seen", "cluster"]


class _Shares:
    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    def of(self, name: str) -> float | None:
        seen = self.counts["seen", name]
        return self.counts["marked", name] / seen if seen >= _ENOUGH else None

    def is_marked(self, name: str, rare: float = _RARE) -> bool | None:
        share = self.of(name)
        return None if share is None else share > rare * (self.of("phrase") or 0)

    def told(self, name: str, outcome: str = "are marked") -> str:
        marked, seen = self.counts["marked", name], self.counts["seen", name]
        return f"{marked} of {seen} cases ({name}) {outcome}"


def _set_classes(draft: Draft, shares: _Shares) -> None:
    for name, switch in (
        ("relative", "relative_pronouns"), ("extraposed", "extraposed_it"), ("you", "generic_you"),
    ):  # fmt: skip
        if (marked := shares.is_marked(name, 0.4)) is not None and (name != "you" or marked):
            draft.set(("mentions", switch), marked, shares.told(name))
    common, proper = shares.is_marked("nominal modifier"), shares.is_marked("name modifier")
    if common is not None and proper is not None:
        evidence = f"{shares.told('nominal modifier')}\n{shares.told('name modifier')}"
        value = "all" if common else "proper" if proper else "none"
        draft.set(("mentions", "compound_modifiers"), value, evidence)
    clauses = shares.counts["mentions", "verbs", "other"]
    if shares.is_marked("verb", 0.01) is False and clauses < _ENOUGH / 2:
        draft.set(("mentions", "verbs"), "none", shares.told("verb"))
    elif shares.is_marked("verb", 0.02) and draft.scheme.mentions.verbs == "none":
        draft.set(("mentions", "verbs"), "head", shares.told("verb"))
    kinds = ("name", "nominal", "pronoun")
    kept = [kind for kind in kinds if shares.is_marked(kind, 0.03) is not False]
    if kept:
        draft.set(("mentions", "kinds"), kept, "\n".join(map(shares.told, kinds)))


def _set_links(draft: Draft, shares: _Shares) -> None:
    if (marked := shares.of("predication")) is not None:
        linked = (shares.of("linked predication") or 0) > 0.5
        value = "dropped" if marked < 0.3 else "linked" if linked else "separate"
        evidence = shares.told("linked predication", "join their subject's cluster")
        draft.set(("links", "predication"), value, f"{shares.told('predication')}\n{evidence}")
    for switch in ("bound_pronouns", "split_antecedents"):
        # Labels that keep to a few types leave most pronouns out, so the measure is the others.
        if (share := shares.of(switch)) is not None:
            draft.set(
                ("links", switch), share > 0.2 * (shares.of("pronoun") or 0), shares.told(switch)
            )
    for kind, switch in (("bare", "generics"), ("indefinite", "indefinite_anaphors")):
        if (share := shares.of(name := f"repeated {kind}")) is not None:
            draft.set(("links", switch), share > 0.1, shares.told(name, "have an antecedent"))


def _set_types(draft: Draft, shares: _Shares) -> None:
    """Leave out a type only if it is all but never marked. Weights decide the doubtful ones."""
    absent = [
        name
        for name in ENTITY_TYPES
        if shares.counts["seen", f"type {name}"] > 5 * _ENOUGH
        and (shares.of(f"type {name}") or 0) < 0.01
    ]
    kept = [name for name in (*ENTITY_TYPES, "unknown") if name not in absent] if absent else []
    evidence = "\n".join(shares.told(f"type {name}") for name in absent or ENTITY_TYPES)
    draft.set(("mentions", "types"), kept, evidence)
