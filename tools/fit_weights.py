"""Refit the weights and confidences of the presets on the train splits.

    python tools/fit_weights.py ../shared/data

OntoGUM train fits every table of `ontonotes`. LitBank train and GAP train add to the table for
"he" and "she", which OntoGUM alone has too few hard cases of. The other presets start from those
weights. Only numbers are kept, and no word of any text.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.document.offsets import token_range
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text, write_text
from corefsieve.formats.benchmarks import read_items
from corefsieve.learning.fitting.confidence import fit_confidence
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices, reporting_choices
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.checking import FACTORS, known_factors
from corefsieve.schemes.loading import PRESETS
from corefsieve.schemes.writing import commented, differences

CORPORA = {
    "ontonotes": "ontogum/train/*.conllu",
    "gum": "gum/train/*.conllu",
    "litbank": "litbank/train/*.conll",
    "email": "emailcoref/train/*",
}
MARK = "# Fitted on train splits by tools/fit_weights.py."
HEADER = f"""{MARK}
# Weights are points, of which 100 are one unit of log odds; docs/sieves.md explains the factors.
# A confidence is [precision at no margin, log odds added by 100 points of margin].
"""
ROUNDS = 2  # each choice depends on the links before it, so the fit is repeated on its own output
# What English is known to do, where the train splits have too few cases to show it. The fit starts
# from these points instead of from zero.
PRIORS: dict[str, dict[str, float]] = {
    "it": {"group-reports": 200},
    "they": {"singular-beside-plural": -250},
    "relaxed-head": {
        "defines-topic": 200,
        "other-bearer": -300,
        "other-class": -250,
        "other-name": -150,
        "other-place": -300,
        "new:equated": 100,
    },
    "description": {
        "defines-topic": 300,
        "topic-renamed": 250,
        "general-organization": 150,
        "named-firm": 380,
        "named-group": 450,
        "subject-of-study": 400,
        "title-of-name": 350,
        "new:equated": 150,
    },
}


def corpus(data: Path, name: str, reader: Resolver) -> list[Example]:
    documents = (gold for path in sorted(data.glob(CORPORA[name])) for gold in formats.read(path))
    return [Example.of(gold, reader.parse(gold)) for gold in documents]


def gap(data: Path, reader: Resolver) -> Iterator[Example]:
    for item in read_items("gap", data / "gap/train", warn=print):
        document = reader.parse(item.text)
        for answer in sorted(item.answers):
            pair = item.pronoun, item.candidates[answer].range
            yield Example(document, [[token_range(document, *span) for span in pair]], False)


def fit(name: str, examples: list[Example], further: list, factors: dict[str, set[str]]) -> None:
    scheme = load_scheme(name)
    base = load_scheme("ontonotes")
    if name == "ontonotes":
        base = base.model_copy(update={"weights": PRIORS, "confidence": {}})
    for _ in range(ROUNDS):
        resolver = Resolver(scheme)
        choices = collect_choices(resolver, examples)
        for others, importance in further:
            choices["he-she"] += collect_choices(resolver, others, importance)["he-she"]
        scheme = with_weights(scheme, base, choices, 2.0 if name == "ontonotes" else 4.0)
    plain = {table: weights for table, weights in scheme.weights.items() if table != "reporting"}
    scheme = scheme.model_copy(update={"weights": plain})
    scheme = scheme.model_copy(update={"confidence": fit_confidence(Resolver(scheme), examples)})
    if scheme.singletons:
        choices["reporting"] = [c for e in examples for c in reporting_choices(resolver, e)]
        scheme = with_reporting(scheme, base, examples)
    for table, seen in choices.items():
        factors[table].update(key for choice in seen for option in choice.options for key in option)
    save(name, scheme, base.model_copy(update={"weights": {}}) if name == "ontonotes" else base)


def save(name: str, scheme: Scheme, base: Scheme) -> None:
    changes = differences(scheme, base)
    fitted = commented({table: changes[table] for table in ("weights", "confidence")}, {})
    path = PRESETS / f"{name}.toml"
    write_text(path, read_text(path).split(MARK)[0] + HEADER + fitted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    arguments = parser.parse_args()
    data, reader = arguments.data, Resolver(cache=arguments.cache)
    examples = {name: corpus(data, name, reader) for name in CORPORA}
    further = [(examples["litbank"], 0.3), (list(gap(data, reader)), 0.7)]
    # A factor stays listed for good, since saved schemes may name it.
    factors = defaultdict(set, {table: set(names) for table, names in known_factors().items()})
    for table, priors in PRIORS.items():
        factors[table].update(priors)
    for name in CORPORA:
        fit(name, examples[name], further if name == "ontonotes" else [], factors)
    lines = [" ".join([table, *sorted(factors[table])]) for table in sorted(factors)]
    note = "# Each table of weights and its factors, listed by tools/fit_weights.py."
    write_text(FACTORS, "\n".join([note, *lines]) + "\n")


if __name__ == "__main__":
    main()
