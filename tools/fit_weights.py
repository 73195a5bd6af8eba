"""Refit the weights and confidences of the ontonotes preset on the train splits.

    python tools/fit_weights.py ../shared/data

OntoGUM train fits every table. LitBank train and GAP train add to the table for "he" and "she",
which OntoGUM alone has too few hard cases of. Only numbers are kept, and no word of any text.
"""

import argparse
import csv
from collections.abc import Iterator
from pathlib import Path

import tomlkit

from corefsieve import Resolver, formats
from corefsieve.document.offsets import token_range
from corefsieve.evaluation.fitting.confidence import fit_confidence
from corefsieve.evaluation.fitting.gold import Example
from corefsieve.evaluation.fitting.weights import collect_choices, fit_table
from corefsieve.files import write_text
from corefsieve.schemes import load_scheme

PRESET = Path(__file__).parents[1] / "corefsieve/schemes/presets/ontonotes.toml"
MARK = "# Fitted on train splits by tools/fit_weights.py."
HEADER = f"""{MARK}
# Weights are points, of which 100 are one unit of log odds; docs/sieves.md explains the factors.
# A confidence is [precision at no margin, log odds added by 100 points of margin].
"""
SMALLEST_WEIGHT = 15


def corpus(paths: list[Path], resolver: Resolver) -> list[Example]:
    documents = (gold for path in paths for gold in formats.read(path))
    return [Example.of(gold, resolver.parse(gold)) for gold in documents]


def gap(path: Path, resolver: Resolver) -> Iterator[Example]:
    with path.open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            document = resolver.parse(row["Text"])
            spans = {}
            for name in ("Pronoun", "A", "B"):
                start = int(row[f"{name}-offset"])
                spans[name] = token_range(document, start, start + len(row[name]))
            for name in "AB":
                if row[f"{name}-coref"] == "TRUE":
                    yield Example(document, [[spans["Pronoun"], spans[name]]], complete=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    arguments = parser.parse_args()
    data, reader = arguments.data, Resolver(cache=arguments.cache)
    ontogum = corpus([data / "ontogum/train"], reader)
    further = [
        (corpus(sorted(data.glob("litbank/train/*.conll")), reader), 0.3),
        (list(gap(data / "gap/train/gap-development.tsv", reader)), 0.7),
    ]
    scheme = load_scheme(PRESET)
    # Each choice depends on the links before it, so the fit is repeated on its own output.
    for _ in range(arguments.rounds):
        resolver = Resolver(scheme)
        choices = collect_choices(resolver, ontogum)
        for examples, importance in further:
            choices["he-she"] += collect_choices(resolver, examples, importance)["he-she"]
        weights = {
            table: {k: w for k, w in fit_table(seen).items() if abs(w) >= SMALLEST_WEIGHT}
            for table, seen in sorted(choices.items())
        }
        scheme = scheme.model_copy(update={"weights": weights})
    confidence = fit_confidence(Resolver(scheme), ontogum)
    fitted = tomlkit.dumps({"weights": scheme.weights, "confidence": confidence})
    write_text(PRESET, PRESET.read_text(encoding="utf-8").split(MARK)[0] + HEADER + fitted)


if __name__ == "__main__":
    main()
