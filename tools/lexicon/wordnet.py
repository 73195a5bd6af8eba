"""WordNet through NLTK, with each word's senses weighted by their tagged frequency."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nltk

Synset = Any
Table = dict[str, tuple[str, ...]]
"""The fields of each key's row."""

FREQUENT = 0.15
"""The share of a word's uses from which a sense counts as frequent."""

# The table of lexnames(5WN). NLTK needs it as a file, which Debian's packages leave out.
_LEXICOGRAPHER_FILES = [
    *"adj.all adj.pert adv.all".split(),
    *(
        f"noun.{name}"
        for name in """Tops act animal artifact attribute body cognition communication event
        feeling food group location motive object person phenomenon plant possession process
        quantity relation shape state substance time""".split()
    ),
    *(
        f"verb.{name}"
        for name in """body change cognition communication competition consumption contact
        creation emotion motion perception possession social stative weather""".split()
    ),
    "adj.ppl",
]


class Sense(NamedTuple):
    """One meaning of one word."""

    synset: Synset
    lemma: Any
    tagged: int
    share: float

    @property
    def capitalised(self) -> bool:
        return not self.lemma.name().islower()


def spelling(lemma: Any) -> str:
    """Return a WordNet lemma as the tables spell it."""
    return str(lemma.name()).lower().replace("_", " ")


def field(phrases: Iterable[str]) -> str:
    """Join a set of phrases into one field of a row."""
    return " ".join(sorted({phrase.replace(" ", "_") for phrase in phrases}))


def synset_name(synset: Synset) -> str:
    """Return a synset's name as the written lists give it once read: "body of water.n.01"."""
    return str(synset.name()).replace("_", " ")


def category(synset: Synset) -> str:
    return str(synset.lexname()).partition(".")[2].lower()


def parents(synset: Synset) -> list[Synset]:
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


@cache
def lineage(synset: Synset) -> dict[str, int]:
    """Map the names of a synset and of all above it to their distance, nearest first."""
    distances: dict[str, int] = {}
    queue = [(synset, 0)]
    for current, distance in queue:
        if synset_name(current) not in distances:
            distances[synset_name(current)] = distance
            queue += [(parent, distance + 1) for parent in parents(current)]
    return distances


def nearest(synset: Synset, anchors: dict[str, str]) -> str | None:
    """Return the label of the nearest anchor at or above a synset."""
    return next((anchors[name] for name in lineage(synset) if name in anchors), None)


def reweigh(senses: list[Sense]) -> list[Sense]:
    """Share a word's use among senses. WordNet's order decides where counts are few."""
    weights = [sense.tagged + 2 / rank**1.5 for rank, sense in enumerate(senses, 1)]
    total = sum(weights)
    return [s._replace(share=weight / total) for s, weight in zip(senses, weights, strict=True)]


def shares(senses: list[Sense], label: Callable[[Synset], str]) -> defaultdict[str, float]:
    """Sum the shares of senses by a label of their synsets."""
    totals: defaultdict[str, float] = defaultdict(float)
    for sense in senses:
        totals[label(sense.synset)] += sense.share
    return totals


def frequent(senses: list[Sense]) -> list[Sense]:
    return senses[:1] + [sense for sense in senses[1:] if sense.share >= FREQUENT]


class WordNet:
    """The senses of every word, by part of speech (n, v, a, r)."""

    def __init__(self, reader: Any, folder: Path) -> None:
        self._reader = reader
        self._folder = folder
        rows = map(str.split, (folder / "index.sense").read_text().splitlines())
        index = {key: (int(rank), int(count)) for key, _, rank, count in rows}
        self.senses = {pos: self._read(pos, index) for pos in "nvar"}
        self.common_nouns = {
            word: reweigh(kept)
            for word, senses in self.senses["n"].items()
            if " " not in word and (kept := _common_senses(senses))
        }

    def _read(self, pos: str, index: dict[str, tuple[int, int]]) -> dict[str, list[Sense]]:
        found: dict[str, dict[int, Sense]] = defaultdict(dict)
        for synset in self._reader.all_synsets(pos):
            # A synset may hold a word in both cases (Earth, earth); the lower-case one stands.
            for lemma in sorted(synset.lemmas(), key=lambda lemma: lemma.name()):
                rank, count = index.get(lemma.key(), (99, 0))
                found[spelling(lemma)][rank] = Sense(synset, lemma, count, 0)
        return {
            word: reweigh([ranked[rank] for rank in sorted(ranked)])
            for word, ranked in sorted(found.items())
        }

    def synset(self, name: str) -> Synset:
        """Find a synset by its own name. Another name for it would never match in a lineage."""
        synset = self._reader.synset(name.replace(" ", "_"))
        if synset_name(synset) != name:
            raise ValueError(f"write {name} as {synset.name()}")
        return synset

    def tagged(self, word: str, parts_of_speech: str) -> int:
        """Count a word's uses in WordNet's tagged texts."""
        return sum(s.tagged for pos in parts_of_speech for s in self.senses[pos].get(word, ()))

    def is_frequent(self, lemma: Any) -> bool:
        """Tell whether a noun or verb is often used in this one of its senses."""
        synset, word = lemma.synset(), spelling(lemma)
        entries = self.common_nouns if synset.pos() == "n" else self.senses[synset.pos()]
        return any(sense.synset == synset for sense in frequent(entries.get(word, [])))

    def exceptions(self, name: str) -> dict[str, list[str]]:
        """Map irregular forms to their lemmas, for "noun", "verb" or "adj"."""
        rows = map(str.split, (self._folder / f"{name}.exc").read_text().splitlines())
        return {form: lemmas for form, *lemmas in rows if "_" not in form}


def _common_senses(senses: list[Sense]) -> list[Sense]:
    """Leave out names, and rare capitalised senses (a Black) of lower-case words."""
    kinds = [sense for sense in senses if not sense.synset.instance_hypernyms()]
    return [sense for sense in kinds if sense.tagged or not sense.capitalised] or kinds


@contextmanager
def open_wordnet(folder: Path) -> Iterator[WordNet]:
    """Lay a WordNet 3.0 database out as NLTK expects it, and read it."""
    with TemporaryDirectory() as root:
        copy = Path(root, "corpora", "wordnet")
        copy.mkdir(parents=True)
        for path in folder.iterdir():
            if path.is_file():
                shutil.copyfile(path, copy / path.name)
        rows = (f"{number:02}\t{name}\t0\n" for number, name in enumerate(_LEXICOGRAPHER_FILES))
        (copy / "lexnames").write_text("".join(rows))
        nltk.data.path.insert(0, root)
        yield WordNet(nltk.corpus.wordnet, copy)
