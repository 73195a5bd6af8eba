"""Rebuild `neural-large`, in about an hour on one core.

    python -m tools.train_large ../shared/data SCRATCH

It is seeded, and keeps only numbers and the names of grammatical features. A run that was stopped
goes on from what it left in SCRATCH.
"""

import argparse
from pathlib import Path

from corefsieve import Resolver
from corefsieve.learning.training.large.procedure import KIND, Course, tune
from corefsieve.rerank.large.transformer import DEFAULT
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import write_model
from tools.corpora import Corpora

CREDIT = (
    "the train splits of GUM (Zeldes and others), OntoGUM (Zhu, Pradhan and Zeldes 2021), LitBank "
    "(Bamman, Lewke and Mansoor 2020), GAP (Webster and others 2018) and TNE (Elazar and others "
    "2022), and model-labelled working texts"
)


def courses(corpora: Corpora) -> list[Course]:
    default = [Resolver()]
    working = [[example] for genre in corpora.working().values() for example in genre]
    return [
        Course(corpora.both_gums(), [*default, Resolver("gum")], 3),
        Course([[example] for example in corpora.of("litbank")[::2]], [Resolver("litbank")], 1),
        Course([[example] for example in corpora.gap()], default, 2),
        Course([[example] for example in corpora.tne(100)], default, 1),
        Course(working, default, 1),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.scratch / "parses")
    model = tune(courses(corpora), DEFAULT, arguments.scratch / KIND)
    model.trained_on = CREDIT
    write_model(model, SHIPPED / KIND)


if __name__ == "__main__":
    main()
