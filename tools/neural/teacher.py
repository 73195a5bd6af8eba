"""Rebuild `neural-large`, in five stages of one to two hours each, on one core.

    python -m tools.neural.teacher ../shared/data SCRATCH

It is seeded, and keeps only numbers and the names of grammatical features. A run that was stopped
goes on from what it left in SCRATCH. The second stage's model taught the `neural` that ships.
"""

import argparse
from functools import partial
from pathlib import Path

from corefsieve import Resolver
from corefsieve.learning.training.tuned.procedure import Course, tune
from corefsieve.rerank.loading import SHIPPED
from corefsieve.rerank.storage import write_model
from corefsieve.rerank.tuned.model import TunedReranker
from tools.corpora import Corpora, each_alone, to_learn

KIND, ENCODER = "neural-large", "FacebookAI/roberta-base"
CREDIT = (
    "the train splits of GUM (Zeldes and others), OntoGUM (Zhu, Pradhan and Zeldes 2021), LitBank "
    "(Bamman, Lewke and Mansoor 2020), GAP (Webster and others 2018), TNE (Elazar and others "
    "2022) and WinoGrande (Sakaguchi and others 2020), and model-labelled texts of many kinds"
)


def first_courses(corpora: Corpora) -> list[Course]:
    default = [Resolver()]
    return [
        Course(corpora.both_gums(), [*default, Resolver("gum")], 3),
        Course(each_alone(corpora.of("litbank")[::2]), [Resolver("litbank")], 1),
        Course(each_alone(corpora.gap()), default, 2),
        Course(each_alone(corpora.tne(slice(100))), default, 1),
        Course(each_alone(*corpora.working().values()), default, 1),
    ]


def second_courses(corpora: Corpora) -> list[Course]:
    """Add many kinds of text and common sense, with enough of the first courses to keep them."""
    default = [Resolver()]
    return [
        Course(corpora.both_gums(), [*default, Resolver("gum")], 1),
        Course(each_alone(corpora.of("litbank")[1::4]), [Resolver("litbank")], 1),
        Course(each_alone(corpora.gap()), default, 2),
        Course(each_alone(*map(to_learn, corpora.wide().values())), default, 1),
        Course(each_alone(corpora.winogrande()[::2]), default, 1),
    ]


def deeper_courses(corpora: Corpora, turn: int) -> list[Course]:
    """Add the links between nouns in news. The second turn reads other parts of the large sets."""
    default, gum = [Resolver()], [Resolver("gum")]
    news = corpora.tne(slice(600 * turn, 600 * (turn + 1)), is_closed=True)
    wide = each_alone(*map(to_learn, corpora.wide().values()))
    return [
        Course(corpora.both_gums(), default + gum, 2 - turn),
        Course(each_alone(corpora.of("litbank")[4 * turn :: 8]), [Resolver("litbank")], 1),
        Course(each_alone(news), gum, 1),
        Course(each_alone(corpora.gap()[turn::2]), default, 1),
        Course(wide[turn :: 3 * (turn + 1)], default, 1),
        Course(each_alone(corpora.winogrande()[1 + 2 * turn :: 8]), default, 1),
    ]


def last_courses(corpora: Corpora) -> list[Course]:
    """Read the whole wide set again, beside news and common sense that are new."""
    default, gum = [Resolver()], [Resolver("gum")]
    fiction, sentences = corpora.of("litbank"), corpora.winogrande()
    return [
        Course(corpora.both_gums(), default + gum, 1),
        Course(each_alone(fiction[2::4], fiction[7::8]), [Resolver("litbank")], 1),
        Course(each_alone(corpora.tne(slice(1200, 3000), is_closed=True)), gum, 1),
        Course(each_alone(corpora.gap()), default, 1),
        Course(each_alone(*map(to_learn, corpora.wide().values())), default, 1),
        Course(each_alone(sentences[5::8], sentences[7::8]), default, 1),
    ]


# Each stage's courses, and how many of the last layers it tunes.
STAGES = (
    (first_courses, 3),
    (second_courses, 3),
    (partial(deeper_courses, turn=0), 6),
    (partial(deeper_courses, turn=1), 9),
    (last_courses, 6),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.scratch / "parses")
    model = TunedReranker(KIND, ENCODER, [""], {})
    for number, (courses, layers) in enumerate(STAGES):
        model = tune(courses(corpora), model, arguments.scratch / str(number), tuned=layers)
    model.trained_on = CREDIT
    write_model(model, SHIPPED / KIND)


if __name__ == "__main__":
    main()
