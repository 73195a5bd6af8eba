"""Print the pronoun accuracy of every published algorithm, and of the default chain, on GUM.

python benchmarks/algorithms.py ../shared/data/gum/dev ../shared/data/gum/trees/dev
"""

import argparse
from pathlib import Path

from corefsieve import formats
from corefsieve.classics import CHAINS
from corefsieve.errors import CorefsieveError
from corefsieve.evaluation.algorithms import DEFAULT, compare_algorithms, markdown_table, with_trees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="CoNLL-U file or folder, with coreference")
    parser.add_argument("trees", type=Path, help="folder with a .ptb file for each document")
    parser.add_argument("--only", nargs="+", default=[*CHAINS, DEFAULT], metavar="NAME")
    arguments = parser.parse_args()
    try:
        keys = list(with_trees(formats.read(arguments.gold), arguments.trees))
        if not keys:
            parser.error(f"{arguments.trees} has no trees for the documents of {arguments.gold}")
        rows = compare_algorithms(keys, arguments.only)
    except CorefsieveError as error:
        parser.error(str(error))
    print(markdown_table(rows))
    counts = ", ".join(f"{name} {tally.pronouns}" for name, tally in rows[0].gold.items())
    print(f"\nGold mentions, {len(keys)} documents. Anaphoric pronouns: {counts}.")


if __name__ == "__main__":
    main()
