"""The choices that the weighing sieves faced in annotated documents, with their right answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from corefsieve.chains import find_sieves
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.document.resolution import Candidate, Decision
from corefsieve.evaluation.gold import Example
from corefsieve.learning.fitting.logit import Choice
from corefsieve.report import choose, described
from corefsieve.resolver import Resolver
from corefsieve.sieves.base import MERGING_KINDS
from corefsieve.sieves.weighing import WeighingSieve


def collect_choices(
    resolver: Resolver, examples: Iterable[Example], importance: float = 1.0
) -> dict[str, list[Choice]]:
    """Resolve the examples and note each weighed choice, under the name of its table."""
    sieves = {
        sieve.name: sieve
        for sieve in find_sieves(resolver.sieve_names)
        if isinstance(sieve, WeighingSieve) and sieve.kind in MERGING_KINDS
    }
    choices: defaultdict[str, list[Choice]] = defaultdict(list)
    for example in examples:
        recorder = _Recorder(example, sieves, choices, importance)
        resolver.resolve(example.document, observer=recorder.note)
    return choices


def reporting_choices(resolver: Resolver, example: Example) -> list[Choice]:
    """Note, for each phrase that the switches let through, whether the annotators marked it."""
    seen: list[Discourse] = []
    result = resolver.resolve(example.document, observer=lambda _, state: seen.append(state))
    if not seen:
        return []
    discourse, scheme = seen[0], resolver.scheme
    clusters = choose(scheme, discourse.entities(), discourse.links).clusters
    counted = {mention for cluster in clusters for mention in cluster}
    marked = example.exact_labels(result.resolution.mentions)
    return [
        Choice([factors, {}], [mention in marked, mention not in marked], 1.0)
        for mention, factors in described(discourse)
        if mention in counted
    ]


class _Recorder:
    def __init__(
        self,
        example: Example,
        sieves: Mapping[str, WeighingSieve],
        choices: defaultdict[str, list[Choice]],
        importance: float,
    ) -> None:
        self.example, self.sieves = example, sieves
        self.choices, self.importance = choices, importance
        self.labels: dict[Mention, int] | None = None

    def note(self, decision: Decision, discourse: Discourse) -> None:
        if decision.sieve not in self.sieves or not decision.ranked[1:]:
            return
        if self.labels is None:
            self.labels = self.example.labels(discourse.mentions)
        right = right_options(
            self.example, self.labels, decision.anaphor, decision.ranked, discourse
        )
        if any(right):
            options = [option.factors or {} for option in decision.ranked]
            table = self.sieves[decision.sieve].table(decision.anaphor)
            self.choices[table].append(Choice(options, right, self.importance))


def right_options(
    example: Example,
    labels: Mapping[Mention, int],
    anaphor: Mention,
    options: Sequence[Candidate],
    discourse: Discourse,
) -> list[bool]:
    """Mark the right options. None is marked where the annotation cannot tell."""
    wanted = labels.get(anaphor)
    if (anaphor.start, anaphor.end) in example.unlinked:
        # Two pronouns that no phrase names may well be one entity.
        return [each.mention is None or _is_nameless(each.mention, example) for each in options]
    if wanted is None and discourse.scheme.singletons:
        return []  # no mention at all, which says nothing of its antecedent
    if not example.complete and (wanted is None or anaphor.kind != "pronoun"):
        return []

    def label_of(mention: Mention) -> int | None:
        """A mention that the annotators left out stands for the nearest one linked to it."""
        if mention in labels:
            return labels[mention]
        known = [other for other in discourse.cluster(mention).mentions if other in labels]
        nearest = min(known, key=lambda m: abs(m.index - mention.index), default=None)
        return labels[nearest] if nearest else None

    right = [
        wanted is not None and option.mention is not None and label_of(option.mention) == wanted
        for option in options
    ]
    if wanted is not None and example.has_wordings:
        called = {_wording(span, example) for span in example.clusters[wanted]}
        for at, (mention, *_) in enumerate(options):
            if mention and mention.kind != "pronoun":
                right[at] |= _wording((mention.start, mention.end), example) in called
    if any(right) or not (example.complete or example.has_wordings):
        return right
    return [option.mention is None for option in options]


def _is_nameless(mention: Mention, example: Example) -> bool:
    return (mention.start, mention.end) in example.unlinked


def _wording(span: Range, example: Example) -> str:
    words = example.document.tokens[slice(*span)]
    return " ".join(word.lower for word in words if word.tag != "POS")
