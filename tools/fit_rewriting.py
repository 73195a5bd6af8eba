"""Refit how far `rewrite` trusts a chain of links, on OntoGUM train.

    python tools/fit_rewriting.py ../shared/data

Run it whenever the sieves or their confidences change. Only numbers are kept.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.evaluation.gold import Example
from corefsieve.files import write_text
from corefsieve.learning.fitting.logit import Choice, fit_table
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.rewriter import kind_of
from corefsieve.views.rewrite.trust import WEIGHTS, evidence

HEADER = """# Fitted on OntoGUM train (Zhu, Pradhan and Zeldes 2021) by tools/fit_rewriting.py.
# Weights are points, of which 100 are one unit of log odds; trust.py defines the factors.
version = 1

[weights]
"""


def choices(resolver: Resolver, examples: Iterable[Example]) -> Iterable[Choice]:
    """Yield each chain against not replacing. It is right if the name is in the gold cluster."""
    for example in examples:
        resolution = resolver.resolve(example.document).resolution
        names, labels = Names(resolution), example.labels(resolution.mentions)
        for mention in filter(kind_of, resolution.mentions):
            for chain in names.chains_from(mention):
                if chain.strength in (0, 1) or (mention.kind != "pronoun" and not chain.end.proper):
                    continue
                right = mention in labels and any(
                    labels.get(bearer) == labels[mention]
                    for bearer, phrase in names.phrases(mention).items()
                    if phrase.text == chain.end.text
                )
                factors = evidence(mention, chain, resolution.mentions)
                yield Choice([factors, {}], [right, not right], 1.0)


def fit(resolver: Resolver, examples: Iterable[Example]) -> None:
    weights = fit_table(list(choices(resolver, examples)), stiffness=4)
    write_text(WEIGHTS, HEADER + "".join(f"{name} = {w}\n" for name, w in weights.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    arguments = parser.parse_args()
    resolver = Resolver(cache=arguments.cache)
    documents = formats.read(arguments.data / "ontogum/train")
    fit(resolver, (Example.of(gold, resolver.parse(gold)) for gold in documents))


if __name__ == "__main__":
    main()
