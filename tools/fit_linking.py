"""Refit the weights of the cross-document sieves on ECB+ train.

    python tools/fit_linking.py ../shared/data

Choices are gathered with gold mentions and with predicted ones, so that one table serves both.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from corefsieve import Resolver
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Decision
from corefsieve.evaluation.across import Key, Labels, profile_key, read_keys
from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.runs import Run
from corefsieve.files import write_text
from corefsieve.learning.fitting.confidence import fit_line
from corefsieve.learning.fitting.logit import Choice, fit_table
from corefsieve.linking.collection import Collection
from corefsieve.linking.linker import WEIGHTS, join, with_link_weights
from corefsieve.linking.profiles import Profile
from corefsieve.schemes import Scheme

HEADER = "# Fitted by tools/fit_linking.py on ECB+ train (Cybulska and Vossen 2014, CC BY 3.0).\n"
FEWEST = 15  # judged joins, below which a case keeps its sieve's own precision
THRESHOLDS = {
    "across-head": -40,
    "across-trigger": 20,
    "across-description": -40,
    "across-related-trigger": -90,
}


def topic(mention: Mention, collection: Collection) -> str:
    return collection.item(mention).occurrences[0].document.partition("_")[0]


class Recorder:
    """Notes each choice whose anaphor is annotated, and how each link turned out."""

    def __init__(self, keys: Sequence[Key]) -> None:
        self.labels = Labels(keys)
        self.choices: defaultdict[str, list[Choice]] = defaultdict(list)
        self.outcomes: defaultdict[tuple[str, str], list[tuple[float, bool]]] = defaultdict(list)

    def label(self, mention: Mention, collection: Collection) -> str | None:
        members = collection.cluster(mention).mentions[:20]
        return self.labels.of(each for m in members for each in collection.item(m).occurrences)

    def note(self, decision: Decision, collection: Discourse) -> None:
        assert isinstance(collection, Collection)
        wanted = self.label(decision.anaphor, collection)
        if wanted is None or not decision.ranked:
            return
        judged = [
            (option, self.label(option.mention, collection) if option.mention else "")
            for option in decision.ranked
        ]
        judged = [(option, label) for option, label in judged if label is not None]
        right = [label == wanted for _, label in judged]
        for (option, _), is_right in zip(judged, right, strict=True):
            is_made = decision.made and option.mention is decision.made.antecedent
            # ECB+ marks nothing across its topics, so it cannot judge a join of two.
            if is_made and topic(decision.anaphor, collection) == topic(option.mention, collection):
                self.outcomes[decision.sieve, decision.case].append((decision.margin, is_right))
        if len(judged) > 1:
            right = right if any(right) else [option.mention is None for option, _ in judged]
            options = [option.factors or {} for option, _ in judged]
            self.choices[decision.sieve].append(Choice(options, right, 1))


def fit(
    keys: Sequence[Key], corpora: Sequence[Sequence[Profile]], scheme: Scheme, rounds: int
) -> None:
    for _ in range(rounds):
        recorder = Recorder(keys)
        for profiles in corpora:
            join(profiles, with_link_weights(scheme), recorder.note, tentative=True)
        confidence: dict[str, dict[str, tuple[float, float]]] = {}
        for (sieve, case), seen in sorted(recorder.outcomes.items()):
            if len(seen) >= FEWEST:
                confidence.setdefault(sieve, {})[case] = fit_line(seen)
        tables = {
            "sieve": {name: {"threshold": points} for name, points in THRESHOLDS.items()},
            "weights": {name: fit_table(seen) for name, seen in sorted(recorder.choices.items())},
            "confidence": confidence,
        }
        write_text(WEIGHTS, HEADER + tomlkit.dumps(tables))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    arguments = parser.parse_args()
    keys = read_keys("ecbplus", [arguments.data / "ecbplus/train"])
    resolver = Resolver(cache=arguments.cache)
    runs = [Run(resolver, Settings(), print, gold_mentions=gold) for gold in (True, False)]
    corpora = [[profile_key(run, key)[0] for key in keys] for run in runs]
    fit(keys, corpora, resolver.scheme, arguments.rounds)


if __name__ == "__main__":
    main()
