"""Rebuild the small parser behind `--fast`, in about 35 minutes on one core.

    python -m tools.train_parser ../shared/data TEACHER SCRATCH

TEACHER is the spaCy pipeline en_core_web_lg, or its folder. It parses the text of the train splits,
and the small model learns from those parses alone. The run is seeded, and keeps no words.
"""

import argparse
import random
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.util import fix_random_seed
from thinc.api import Adam, NumpyOps

from corefsieve import formats
from corefsieve.files import read_text
from corefsieve.formats.benchmarks import read_items
from corefsieve.syntax.models import SMALL
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.pipeline import Pipeline, load_pipeline
from corefsieve.syntax.raw_text import text_pieces
from corefsieve.syntax.tagged_names import NAME_LABELS, with_names
from tools.count_frames import texts as counted_texts

WIDTH, EPOCHS, BATCH_WORDS, RATE = 64, 5, 700, 3e-3
NOVEL_CHARACTERS = 100_000  # of each, or fiction would outweigh all else
FEWEST_TAGS = 40  # a rarer pair of tag and name label is learnt as the tag alone
LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH, "upstream": "*"}
MODELS = {
    "tok2vec": {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2", "width": WIDTH,
            "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"], "rows": [16000, 300, 3000, 700],
            "include_static_vectors": False,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2", "width": WIDTH, "depth": 4,
            "window_size": 1, "maxout_pieces": 2,
        },
    },
    "tagger": {"@architectures": "spacy.Tagger.v2", "tok2vec": LISTENER},
    "parser": {
        "@architectures": "spacy.TransitionBasedParser.v2", "state_type": "parser",
        "extra_state_tokens": False, "hidden_width": 48, "maxout_pieces": 2, "use_upper": True,
        "tok2vec": LISTENER,
    },
}  # fmt: skip


def texts(data: Path) -> Iterator[str]:
    yield from counted_texts(data)
    for path in sorted(data.glob("gum/train/*.conllu")):
        yield from (document.text for document in formats.read(path))
    yield from (item.text for item in read_items("gap", data / "gap/train", warn=print))
    for path in sorted(data.glob("pdnc/train/*/*.txt")):
        yield read_text(path)[:NOVEL_CHARACTERS]


def blank() -> Language:
    nlp = spacy.blank("en")
    for name, model in MODELS.items():
        # A head that crosses other arcs needs a label of its own, and each label costs time.
        options = {"min_action_freq": 300} if name == "parser" else {}
        nlp.add_pipe(name, config={"model": model, **options})
    return nlp


def taught(data: Path, teacher: str) -> DocBin:
    """Return the teacher's parses of words that are cut and cleaned as in use."""
    ours, theirs, pieces = load_pipeline(None, False), Pipeline(teacher, False), list[Piece]()
    for text in texts(data):
        pieces += text_pieces(text, ours.split)
    for start in range(0, len(pieces), 100):
        theirs.analyse(pieces[start : start + 100])
    tags = [with_names(p.tags, [e for e in p.entities if e[2] in NAME_LABELS]) for p in pieces]
    counts, parses = Counter(tag for each in tags for tag in each), DocBin()
    for piece, joint in zip(pieces, tags, strict=True):
        words = ours.words_of(piece, 0, len(piece.words))
        pairs = zip(joint, piece.tags, strict=True)
        kept = [tag if counts[tag] >= FEWEST_TAGS else plain for tag, plain in pairs]
        doc = Doc(
            words.vocab, [word.text for word in words], piece.spaces,
            tags=kept, heads=piece.heads, deps=piece.relations,
        )  # fmt: skip
        for word, norm in zip(doc, piece.norms, strict=True):
            word.norm_ = norm or word.lower_
        parses.add(doc)
    return parses


def trained(parses: DocBin, scratch: Path) -> Language:
    fix_random_seed(0)
    nlp, chance = blank(), random.Random(0)
    examples = []
    for key in parses.get_docs(nlp.vocab):
        seen = Doc(nlp.vocab, [w.text for w in key], [bool(w.whitespace_) for w in key])
        examples.append(Example(seen.from_array(["NORM"], key.to_array("NORM")), key))
    nlp.initialize(lambda: examples)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():
            layer.ops = NumpyOps(use_blis=False)
    optimiser, total = Adam(RATE, L2=0.01, use_averages=False), sum(map(len, examples)) * EPOCHS
    done, start = 0, time.monotonic()
    for epoch in range(EPOCHS):
        chance.shuffle(examples)
        losses: dict[str, float] = {}
        for batch in minibatch_by_words(examples, BATCH_WORDS):
            done += sum(map(len, batch))
            optimiser.learn_rate = RATE * min(50 * done / total, 1.001 - done / total)
            nlp.update(batch, drop=0.05, sgd=optimiser, losses=losses)
        print(f"epoch {epoch + 1}, {time.monotonic() - start:.0f} s: {losses}", flush=True)
        write(nlp, scratch / "parser")
    return nlp


def write(nlp: Language, folder: Path) -> None:
    """Copy the weights to a fresh pipeline, whose vocabulary holds none of the text."""
    clean = blank()
    for name, component in clean.pipeline:
        component.from_bytes(nlp.get_pipe(name).to_bytes(exclude=["vocab"]), exclude=["vocab"])
        for label in getattr(component, "labels", ()):
            clean.vocab.strings.add(label)
    clean.meta |= {
        "name": "corefsieve_small", "license": "MIT", "spacy_version": ">=3.8.0,<3.9.0",
        "description": "Trained on parses by en_core_web_lg 3.8.0 (Explosion, MIT licence).",
    }  # fmt: skip
    shutil.rmtree(folder, ignore_errors=True)
    clean.to_disk(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("teacher")
    parser.add_argument("scratch", type=Path)
    arguments = parser.parse_args()
    arguments.scratch.mkdir(parents=True, exist_ok=True)
    if not (parses := arguments.scratch / "parses.spacy").exists():
        taught(arguments.data, arguments.teacher).to_disk(parses)
    write(trained(DocBin().from_disk(parses), arguments.scratch), SMALL)


if __name__ == "__main__":
    main()
