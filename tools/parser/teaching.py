"""Lessons for the built-in parser: stretches of the train texts, as the teacher parses them."""

import csv
import gzip
import json
import random
import time
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import numpy
import spacy
import torch
from spacy.language import Language

from corefsieve import formats
from corefsieve.files import read_text
from corefsieve.formats.benchmarks import read_items
from corefsieve.syntax.builtin.stretches import stretches
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.pipeline import load_pipeline
from corefsieve.syntax.raw_text import text_pieces
from tools.count_frames import texts as running_texts
from tools.parser.drills import drills

SHARD = 4000  # stretches in a file
DRILLS, NAMES, RIDDLES = 9000, 1500, 4000
NOVEL_CHARACTERS = 500_000


def short_texts(data: Path) -> Iterator[str]:
    with (data / "names/ssa-given-names.tsv").open() as lines:
        rows = [row for row in csv.reader(lines, delimiter="\t") if row[1].isdigit()]
    rows.sort(key=lambda row: -int(row[1]) - int(row[2]))
    names = [row[0].title() for row in rows[:NAMES]]
    yield from drills(DRILLS, names + 10 * names[:100])
    riddles = gzip.decompress((data / "winogrande/train_l.jsonl.gz").read_bytes()).splitlines()
    for item in map(json.loads, random.Random(0).sample(riddles, RIDDLES)):
        yield item["sentence"].replace("_", item["option1"])


def varied_texts(data: Path) -> Iterator[str]:
    for path in sorted([*data.glob("gum/train/*.conllu"), *data.glob("emailcoref/train/*")]):
        yield from (document.text for document in formats.read(path))
    yield from (item.text for item in read_items("gap", data / "gap/train", warn=print))
    yield from (read_text(p)[:NOVEL_CHARACTERS] for p in sorted(data.glob("litbank/books/766*")))


def cut(texts: Iterator[str]) -> list[Piece]:
    """Return the distinct stretches, cleaned and split into words as in use."""
    split, found = load_pipeline(None).split, {}
    for text in texts:
        for piece in text_pieces(text, split):
            for start, end in stretches(piece):
                words, spaces = piece.words[start:end], piece.spaces[start:end]
                found[" ".join(words)] = Piece(words, piece.norms[start:end], spaces)
    return list(found.values())


def syllabus(data: Path) -> list[Piece]:
    """Return the stretches, the scarce kinds first, so that teaching can stop at any point."""
    scarce, plenty = cut(chain(short_texts(data), varied_texts(data))), cut(running_texts(data))
    scarce += [piece for piece in plenty if "?" in piece.words]
    plenty = [piece for piece in plenty if "?" not in piece.words]
    for part in (scarce, plenty):
        random.Random(0).shuffle(part)
    return scarce + plenty


def load_teacher(name: str, sample: list[Piece]) -> Language:
    """Load the pipeline, its transformer in 8-bit numbers: twice as fast, and 0.3% different."""
    nlp = spacy.load(name, exclude=["attribute_ruler", "lemmatizer"])
    [network] = [
        shim._model for at in nlp.get_pipe("transformer").model.walk() for shim in at.shims
    ]
    peaks = {}

    def measure(layer: torch.nn.Linear, given: tuple[torch.Tensor]) -> None:
        peaks[layer] = given[0].abs().flatten(0, -2).amax(0)

    linear = [layer for layer in network.modules() if isinstance(layer, torch.nn.Linear)]
    hooks = [layer.register_forward_pre_hook(measure) for layer in linear]
    list(lessons(sample, nlp))
    for layer, hook in zip(linear, hooks, strict=True):
        hook.remove()
        layer.forward = in_eight_bits(layer, peaks[layer])
    return nlp


def in_eight_bits(layer: torch.nn.Linear, peaks: torch.Tensor) -> Callable:
    # A few inputs are far larger than the rest, so the weights take over part of their size.
    weights, bias = layer.weight.detach(), layer.bias.detach()
    shares = (peaks.clamp(min=0.3) / weights.abs().amax(0)).sqrt()
    steps = (weights * shares).abs().amax(1) / 127
    whole = (weights * shares / steps[:, None]).round().to(torch.int8)
    packed, zeros = torch.ops.onednn.qlinear_prepack(whole, None), torch.zeros(len(whole)).long()

    def forward(vectors: torch.Tensor) -> torch.Tensor:
        vectors = vectors / shares
        step = vectors.abs().amax(-1, keepdim=True) / 127
        products = torch.ops.onednn.qlinear_pointwise(
            vectors.div_(step).add_(128.5).to(torch.uint8), 1.0, 128, packed, steps, zeros,
            None, 1.0, 0, torch.float32, "none", [], "",
        )  # fmt: skip
        return torch.addcmul(bias, products, step, out=products)

    return forward


def lessons(pieces: list[Piece], teacher: Language) -> Iterator[dict]:
    docs = [spacy.tokens.Doc(teacher.vocab, piece.words, piece.spaces) for piece in pieces]
    splitter = teacher.get_pipe("transformer").model.get_ref("piece_encoder")
    sizes = [len(parts.dataXd) for parts in splitter.predict(docs)]  # like sizes need no padding
    for doc in teacher.pipe((docs[at] for at in numpy.argsort(sizes)), batch_size=24):
        yield {
            "words": [word.text for word in doc],
            "spaces": [bool(word.whitespace_) for word in doc],
            "tags": [word.tag_ for word in doc],
            "heads": [word.head.i for word in doc],
            "relations": [word.dep_ for word in doc],
            "names": [(name.start, name.end, name.label_) for name in doc.ents],
        }


def teach(data: Path, teacher_name: str, folder: Path, most_words: int) -> None:
    """Write the files of lessons that are still missing."""
    pieces, words = syllabus(data), 0
    teacher = load_teacher(teacher_name, pieces[:20])
    for first in range(0, len(pieces), SHARD):
        shard, start = pieces[first : first + SHARD], time.monotonic()
        words += sum(len(piece.words) for piece in shard)
        if not (path := folder / f"lessons-{first // SHARD:03}.json").exists():
            path.write_text(json.dumps(list(lessons(shard, teacher))))
            print(f"{words:,} words; {time.monotonic() - start:.0f} s", flush=True)
        if words >= most_words:
            return
