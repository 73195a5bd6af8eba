"""Have `neural-large` label the unlabelled wide text, at about 800 words a second.

    python -m tools.neural.labelling ../shared/data SCRATCH

Each document's lesson is one file in SCRATCH/lessons. Those that are there are skipped, so a run
can be stopped, and several can share the work.
"""

import argparse
import gzip
import json
import pickle
import random
import re
import time
from pathlib import Path

import numpy as np

from corefsieve import Resolver
from corefsieve.formats.benchmarks import read_items
from corefsieve.rerank.loading import shipped_model
from corefsieve.rerank.pieces import Pieces
from corefsieve.rerank.tuned.evidence import Names, gather
from corefsieve.rerank.tuned.genders import blends
from corefsieve.rerank.tuned.heads import Answers, Reader
from corefsieve.rerank.tuned.kernels import Kernels
from corefsieve.rerank.tuned.model import TunedReranker
from corefsieve.rerank.tuned.sources import pretrained
from tools.neural.lessons import LIKELIEST, PRETRAINED, Lesson, Taught, pages_of

_LONGEST = 3000  # words in a document
_PATIENCE = 300  # seconds
_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)
_PERSON = re.compile(r"\b(?:he|him|his|she|her)\b", re.IGNORECASE)
_OTHER_SCHEMES = 0.15  # the share of documents that are labelled under another than the default


def documents(data: Path) -> list[tuple[str, str]]:
    """Return each genre and text, with neighbouring pieces joined again.

    Those rich in pronouns tend to come first, so that labelling can stop at any point.
    """
    found: list[tuple[str, str]] = []
    for path in sorted(data.glob("wide/unlabelled/*")):
        expected = None
        for record in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            source, _, number = record["id"].rpartition("#")
            text = record["text"]
            if record["id"] == expected and len(f"{found[-1][1]} {text}".split()) <= _LONGEST:
                text = f"{found.pop()[1]}\n\n{text}"
            found.append((path.name.partition(".")[0], text))
            expected = f"{source}#{int(number) + 1}"
    chance = random.Random(0)

    def turn(text: str) -> float:
        density = len(_PRONOUN.findall(text)) / len(text.split())
        return chance.expovariate(0.004 + min(density, 0.04))

    return sorted(found, key=lambda pair: turn(pair[1]))


def about_people(data: Path) -> list[tuple[str, str]]:
    """Return lives and news in which "he" and "she" are frequent, the most frequent first."""
    items = read_items("gap", data / "gap/train", warn=print)
    found = [("gap", text) for text in dict.fromkeys(item.text for item in items)]
    lines = (data / "tne/train/tne-train.jsonl").read_text().splitlines()
    found += [("news", json.loads(line)["text"]) for line in lines]
    lives = gzip.decompress((data / "wide/unlabelled/biography.jsonl.gz").read_bytes())
    found += [("biography", json.loads(line)["text"]) for line in lives.splitlines()]
    chance = random.Random(0)

    def turn(text: str) -> float:
        return chance.expovariate(1e-6 + (len(_PERSON.findall(text)) / len(text.split())) ** 2)

    return sorted(found, key=lambda pair: turn(pair[1]))


def lesson_of(text: str, rules: Resolver, teacher: TunedReranker, pieces: Pieces) -> Lesson:
    resolution, discourse = rules._run(text)
    document, blended = discourse.document, blends(discourse)
    reported = {mention for cluster in resolution.clusters for mention in cluster}
    evidence, encoder = gather(discourse, reported, Names(teacher.features)), teacher.loaded()
    key, reader = Taught.blank(evidence), Reader(evidence, teacher.weights, Kernels())
    vectors = []
    for window in encoder.pieces.windows(document, encoder.shape.window, blended):
        encoded = encoder.encode(document, window, teacher.weights)
        if answers := reader.read(window, encoded):
            _note(answers, key)
            words = encoded.vectors[encoded.referring - window.start].clip(-3, 3)
            vectors.append(words @ teacher.weights["word"])
    key.vectors = np.concatenate(vectors).astype(np.float16)
    return Lesson(pages_of(document, pieces, blended), [key])


def _note(answers: Answers, key: Taught) -> None:
    """Give each word its chances by entity, and put it in the likeliest, or in one of its own."""
    key.odds[answers.referring] = answers.odds
    for edges, (options, scores) in zip(key.edges, answers.edges, strict=True):
        edges[answers.words] = options[np.arange(len(options)), scores.argmax(axis=1)]
    odds = np.exp(answers.antecedents.scores.astype(np.float64).clip(max=50))
    chances = odds / (1 + odds.sum(axis=1, keepdims=True))
    for word, options, own in zip(answers.words, answers.antecedents.options, chances, strict=True):
        entities, places = np.unique(key.entity[options], return_inverse=True)
        sums, nothing = np.bincount(places, own), 1 - own.sum()
        best = np.argsort(-sums)[:LIKELIEST]
        key.likeliest[word, : len(best)], key.chances[word, : len(best)] = (
            entities[best],
            sums[best],
        )
        key.chances[word, -1] = nothing
        key.entity[word] = entities[best[0]] if sums[best[0]] > nothing else word


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--second", action="store_true", help="label texts about people instead")
    arguments = parser.parse_args()
    texts = (about_people if arguments.second else documents)(arguments.data)
    folder = arguments.scratch / "lessons"
    folder.mkdir(parents=True, exist_ok=True)
    teacher, pieces, words = shipped_model("neural-large"), pretrained(PRETRAINED).pieces, 0
    resolvers = {name: Resolver(name) for name in ("ontonotes", "gum", "litbank")}
    for number, (genre, text) in enumerate(texts):
        words += len(text.split())
        if (path := folder / f"{number:05}.pickle").exists():
            continue
        draft = path.with_suffix(".draft")
        if draft.exists() and time.time() - draft.stat().st_mtime < _PATIENCE:
            continue  # another run is at it
        draft.touch()
        other = "litbank" if genre == "fiction" else "gum"
        rules = resolvers[other if random.Random(number).random() < _OTHER_SCHEMES else "ontonotes"]
        draft.write_bytes(pickle.dumps(lesson_of(text, rules, teacher, pieces)))
        draft.replace(path)
        if number % 100 == 0:
            print(f"{number} documents, {words:,} words", flush=True)


if __name__ == "__main__":
    main()
