"""The train splits as parsed examples, for the tools that fit and train."""

import argparse
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.document.offsets import token_range
from corefsieve.errors import InputError
from corefsieve.evaluation.canard import is_fair_name, questions
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.labelled import Labelled, labelled_pieces, labelled_texts
from corefsieve.evaluation.runs import unlabelled
from corefsieve.formats.benchmarks import read_items
from tools import teaching, winogrande

CORPORA = {
    "ontonotes": "ontogum/{}/*.conllu",
    "gum": "gum/{}/*.conllu",
    "litbank": "litbank/{}/*.conll",
    "email": "emailcoref/{}/*",
}


def to_learn(examples: list, folds: int = 6) -> list:
    """Return all but the fold on which the neural models' confidences are calibrated."""
    return [each for number, each in enumerate(examples) if number % folds]


def held_out(examples: list, folds: int = 6) -> list:
    return examples[::folds]


def each_alone(*groups: list[Example]) -> list[list[Example]]:
    """Return the examples as documents that have one key each."""
    return [[example] for group in groups for example in group]


def command_line(description: str | None) -> argparse.ArgumentParser:
    """Return a parser that takes the data folder and `--cache`. A tool adds its own arguments."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="folder in which to keep the parses")
    return parser


class Corpora:
    def __init__(self, data: Path, cache: Path | None = None, split: str = "train") -> None:
        self.data, self.split, self.cache = data, split, cache
        self.reader = Resolver(cache=cache)

    def gold(self, scheme: str) -> list:
        paths = sorted(self.data.glob(CORPORA[scheme].format(self.split)))
        return [gold for path in paths for gold in formats.read(path)]

    def of(self, scheme: str) -> list[Example]:
        return [Example.of(gold, self.reader.parse(unlabelled(gold))) for gold in self.gold(scheme)]

    def both_gums(self) -> list[list[Example]]:
        """Return each GUM document with its OntoGUM key and, where the words match, its own."""
        keys = []
        for brief, full in zip(self.of("ontonotes"), self.of("gum"), strict=True):
            same = [t.text for t in brief.document.tokens] == [t.text for t in full.document.tokens]
            keys.append([brief, replace(full, document=brief.document)][: 1 + same])
        return keys

    def gap(self) -> list[Example]:
        examples = []
        for item in read_items("gap", self.data / "gap" / self.split, warn=print):
            document = self.reader.parse(item.text)
            for answer in sorted(item.answers):
                pair = item.pronoun, item.candidates[answer].range
                examples.append(
                    Example(document, [[token_range(document, *s) for s in pair]], False)
                )
        return examples

    def working(self) -> dict[str, list[Example]]:
        """Return the model-labelled working texts, by genre."""
        return self._by_genre(labelled_texts([self.data / "working" / self.split]))

    def wide(self) -> dict[str, list[Example]]:
        """Return the model-labelled pieces of fourteen kinds of text, by genre."""
        return self._by_genre(labelled_pieces([self.data / "wide" / self.split]))

    def winogrande(self) -> list[Example]:
        return list(winogrande.examples(self.data / "winogrande/train_l.jsonl.gz", self.reader))

    def _by_genre(self, texts: list[Labelled]) -> dict[str, list[Example]]:
        genres: dict[str, list[Example]] = {}
        for each in texts:
            genres.setdefault(each.genre, []).append(each.example(self.reader.parse(each.text)))
        return genres

    def taught(self) -> list[Example]:
        return [
            teaching.taught(self.reader.parse(t), self.cache) for t in teaching.texts(self.data)
        ]

    def canard(self) -> list[Example]:
        """Return the half for tuning. The phrases in a person's words stand for the entity."""
        examples = []
        for chat, at, words, is_for_tuning in questions([self.data / "canard"]):
            if is_for_tuning:
                document = self.reader.parse(chat)
                pronoun = token_range(document, chat.start + at, chat.start + at + 1)
                named = [
                    (mention.start, mention.end)
                    for mention in self.reader.resolve(document).resolution.mentions
                    if mention.kind in ("name", "nominal") and mention.end <= pronoun[0]
                    if is_fair_name(mention.key, words)
                ]
                if named:  # else the person misspelt the name, or reworded the question
                    examples.append(
                        Example(document, [[pronoun, *named]], False, has_wordings=True)
                    )
        return examples

    def tne(self, part: slice, is_closed: bool = False) -> list[Example]:
        """TNE marks base phrases and some pronouns. Without `is_closed`, only those count."""
        examples = []
        for line in (self.data / "tne/train/tne-train.jsonl").read_text().splitlines()[part]:
            record = json.loads(line)
            document = self.reader.parse(record["text"])
            with suppress(InputError):  # a mention in text that is not parsed, such as a link
                clusters = [
                    [token_range(document, m["start"], m["end"]) for m in cluster["mentions"]]
                    for cluster in record["clusters"]
                    if is_closed or len(cluster["mentions"]) > 1
                ]
                examples.append(Example(document, clusters, False, is_closed=is_closed))
        return examples
