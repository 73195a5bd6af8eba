"""The teacher's parses as batches of numbers, varied as users' typing varies."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy
import spacy
import torch

from corefsieve.syntax.builtin.analysis import BEGINS, INSIDE, NAME_LABELS
from corefsieve.syntax.builtin.features import key_of, rows_of

KNOWN_WORDS, FEWEST_USES, LONGEST_LESSON = 120_000, 8, 120
_COLUMNS = ("word", "lower", "spaces", "tags", "heads", "relations", "marks", "labels", "opens")


class Vocabulary(NamedTuple):
    known: numpy.ndarray  # keys of the words that have a pretrained vector
    vectors: numpy.ndarray
    common: numpy.ndarray  # keys of the words that have a learnt one too
    tags: list[str]
    relations: list[str]


def pretrained(model: str) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Return the keys and the vectors of a spaCy model's commonest words. Row 0 is empty."""
    vocab = spacy.load(model, enable=[], exclude=["tok2vec", "tagger", "parser", "ner"]).vocab
    rows: dict[int, int] = {}
    for key, row in vocab.vectors.key2row.items():
        if len(rows) < KNOWN_WORDS and vocab.strings[key].isalpha():
            rows[key_of(vocab.strings[key])] = row
    vectors = vocab.vectors.data[[rows[key] for key in sorted(rows)]]
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True) / 10
    vectors = numpy.pad(vectors - vectors.mean(axis=0), ((1, 0), (0, 0)))
    return numpy.array(sorted(rows), dtype=numpy.uint32), vectors


class Course:
    def __init__(self, files: list[Path], known: numpy.ndarray, vectors: numpy.ndarray) -> None:
        lessons = [lesson for path in files for lesson in json.loads(path.read_text())]
        lessons = [lesson for lesson in lessons if len(lesson["words"]) <= LONGEST_LESSON]
        uses = Counter(word.lower() for lesson in lessons for word in lesson["words"])
        common = sorted({key_of(word) for word, count in uses.items() if count >= FEWEST_USES})
        tags = sorted({tag for lesson in lessons for tag in lesson["tags"]})
        relations = sorted({name for lesson in lessons for name in lesson["relations"]} - {"ROOT"})
        self.vocabulary = Vocabulary(known, vectors, numpy.uint32(common), tags, relations)
        self._numbers: dict[str, int] = {}
        self._lessons = [self._table(lesson) for lesson in lessons]
        self._rows = rows_of(list(self._numbers), known, self.vocabulary.common)
        self._stops = {self._numbers[mark] for mark in ".?"}

    def _table(self, lesson: dict) -> numpy.ndarray:
        words, heads, numbers = lesson["words"], lesson["heads"], self._numbers
        table = numpy.zeros((len(_COLUMNS), len(words)), dtype=numpy.int32)
        columns = dict(zip(_COLUMNS, table, strict=True))
        columns["word"][:] = [numbers.setdefault(word, len(numbers)) for word in words]
        columns["lower"][:] = [numbers.setdefault(word.lower(), len(numbers)) for word in words]
        columns["spaces"][:], columns["heads"][:] = lesson["spaces"], heads
        columns["tags"][:] = [self.vocabulary.tags.index(tag) for tag in lesson["tags"]]
        names = self.vocabulary.relations
        columns["relations"][:] = [
            -1 if r == "ROOT" else names.index(r) for r in lesson["relations"]
        ]
        columns["labels"][:] = -1
        for start, end, label in lesson["names"]:
            if label in NAME_LABELS:
                columns["marks"][start:end] = [BEGINS] + [INSIDE] * (end - start - 1)
                columns["labels"][start:end] = NAME_LABELS.index(label)
        # A sentence opens where no arc passes over.
        columns["opens"][:] = 1
        for word, head in enumerate(heads):
            columns["opens"][min(word, head) + 1 : max(word, head) + 1] = 0
        return table

    def _varied(self, chance: random.Random) -> Iterator[numpy.ndarray]:
        """Yield the lessons, some cut into sentences, lower-cased, spaced or with no last stop."""
        at = _COLUMNS.index
        for lesson in self._lessons:
            starts = numpy.flatnonzero(lesson[at("opens")]) if chance.random() < 0.25 else [0]
            for start, end in pairwise([*starts, lesson.shape[1]]):
                part = lesson[:, start:end].copy()
                part[at("heads")] -= start
                is_spare = end - start - 1 not in part[at("heads")]
                if chance.random() < 0.08 and part[at("word"), -1] in self._stops and is_spare:
                    part = part[:, :-1]
                if chance.random() < 0.04:
                    part[at("word")] = part[at("lower")]
                if chance.random() < 0.06:  # as in a file of tokens
                    part[at("spaces")] = 1
                part[at("spaces"), -1] = 0
                yield part

    def batches(self, words: int, chance: random.Random) -> list[dict[str, torch.Tensor]]:
        """Return one pass over the lessons. Those of a batch are of one length."""
        by_length: dict[int, list[numpy.ndarray]] = {}
        for lesson in self._varied(chance):
            by_length.setdefault(lesson.shape[1], []).append(lesson)
        batches = []
        for length, alike in by_length.items():
            chance.shuffle(alike)
            parts = -(-length * len(alike) // words)
            for part in numpy.array_split(numpy.stack(alike).astype(numpy.int64), parts):
                batch = dict(zip(_COLUMNS, part.transpose(1, 2, 0), strict=True))
                batch["rows"] = self._rows[batch["word"]]
                batches.append({name: torch.from_numpy(each) for name, each in batch.items()})
        chance.shuffle(batches)
        return batches
