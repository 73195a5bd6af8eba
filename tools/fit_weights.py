"""Refit the weights and confidences of the presets on the train splits.

    python tools/fit_weights.py ../shared/data

OntoGUM train fits every table of `ontonotes`. LitBank train and GAP train add to the table for
"he" and "she", which OntoGUM alone has too few hard cases of. The other presets start from those
weights. Only numbers are kept, and no word of any text.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.document.offsets import token_range
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text, write_text
from corefsieve.formats.benchmarks import read_items
from corefsieve.learning.fitting.confidence import fit_confidence
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices
from corefsieve.schemes import Scheme, load_scheme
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
# Weights are points, of which 100 are one unit of log odds.
# A confidence is [precision at no margin, log odds added by 100 points of margin].
"""
ROUNDS = 2  # each choice depends on the links before it, so the fit is repeated on its own output
SPARSITY = 3.0  # the likelihood that a weight must earn for each 100 points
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


def fit(name: str, examples: list[Example], further: list, tables: list[str] | None) -> None:
    """Refit some tables of a preset, or all, and then measure its confidences."""
    scheme, base = load_scheme(name), load_scheme("ontonotes")
    stiffness = 4.0
    if name == "ontonotes":
        base, stiffness = base.model_copy(update={"weights": PRIORS, "confidence": {}}), 2.0
    for _ in range(ROUNDS):
        resolver = Resolver(scheme)
        choices = collect_choices(resolver, examples)
        for others, importance in further:
            choices["he-she"] += collect_choices(resolver, others, importance)["he-she"]
        chosen = {table: seen for table, seen in choices.items() if not tables or table in tables}
        scheme = with_weights(scheme, base, chosen, stiffness, SPARSITY)
    plain = {table: weights for table, weights in scheme.weights.items() if table != "reporting"}
    measured = fit_confidence(Resolver(scheme.model_copy(update={"weights": plain})), examples)
    scheme = scheme.model_copy(update={"confidence": measured})
    if scheme.singletons and (not tables or "reporting" in tables):
        scheme = with_reporting(scheme.model_copy(update={"weights": plain}), base, examples)
    save(name, scheme, base.model_copy(update={"weights": {}}) if name == "ontonotes" else base)


def save(name: str, scheme: Scheme, base: Scheme) -> None:
    changes = differences(scheme, base)
    changes["weights"] = {
        table: dict(sorted(weights.items()))
        for table, weights in sorted(changes["weights"].items())
    }
    fitted = commented({table: changes[table] for table in ("weights", "confidence")}, {})
    path = PRESETS / f"{name}.toml"
    write_text(path, read_text(path).split(MARK)[0] + HEADER + fitted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    parser.add_argument("--schemes", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--tables", nargs="+", help="refit only these tables")
    arguments = parser.parse_args()
    data, reader, tables = arguments.data, Resolver(cache=arguments.cache), arguments.tables
    for name in arguments.schemes:
        further = []
        if name == "ontonotes" and (not tables or "he-she" in tables):
            further = [(corpus(data, "litbank", reader), 0.3), (list(gap(data, reader)), 0.7)]
        fit(name, corpus(data, name, reader), further, tables)


if __name__ == "__main__":
    main()
