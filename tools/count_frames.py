"""Count which nouns fill which frames, and write the tables `frames`, `topics` and `selection`.

    python -m tools.count_frames ../shared/data

The text is that of `wide`, TNE, LitBank and the working texts, none of it from dev. A document
counts once for each pair, and only what five documents share is kept, so the tables hold no
passage. It takes about twenty minutes, and needs PyTorch.
"""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

from corefsieve import Resolver, formats
from corefsieve.evaluation.labelled import labelled_pieces
from corefsieve.files import read_text
from corefsieve.lexicon.selection import STEP, TOTAL, ZERO
from corefsieve.lexicon.tables import DATA
from corefsieve.mentions.frames import filler_of, frame_of, nouns_of
from tools.build_lexicon import serialise
from tools.corpora import command_line
from tools.selection_vectors import fit_vectors

FEWEST_DOCUMENTS = 5
SMOOTHING = 10
_NO_NOUNS = ("it", "they", "this")
Table = dict[str, tuple[str]]


class Use(NamedTuple):
    """One phrase in its place."""

    frame: str
    filler: str
    noun: str
    is_common: bool
    leads: bool  # it is a subject or an owner


def texts(data: Path) -> Iterator[str]:
    for path in sorted(data.glob("wide/unlabelled/*")):
        with gzip.open(path) as lines:
            yield from (json.loads(line)["text"] for line in lines)
    yield from (piece.text for piece in labelled_pieces([data / "wide/train"]))
    yield from map(read_text, sorted(data.glob("working/train/*/*")))
    for path in sorted(data.glob("tne/train/*")):
        yield from (json.loads(line)["text"] for line in read_text(path).splitlines())
    for path in sorted(data.glob("litbank/train/*.conll")):
        yield from (document.text for document in formats.read(path))


def uses_in(text: str, finder: Resolver) -> set[Use]:
    return {
        Use(
            frame_of(m), filler_of(m), nouns_of(m)[0], m.kind == "nominal" and m.role != "modifier",
            m.role in ("subject", "possessor"),
        )
        for m in finder.resolve(text).resolution.mentions
        if m.kind != "verb" and not m.conjuncts
    }  # fmt: skip


def frames(documents: Sequence[set[Use]], kept: set[str]) -> Table:
    fillers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for uses in documents:
        for frame, filler in {(use.frame, use.filler) for use in uses if use.frame and use.filler}:
            fillers[frame][filler] += 1
            fillers[f"{frame.split()[0]} {TOTAL}"][filler] += 1
    return {
        frame: (" ".join(f"{filler}:{uses}" for filler, uses in sorted(counts.items())),)
        for frame, counts in fillers.items()
        if frame.endswith(f" {TOTAL}") or frame in kept
    }


def topics(documents: Sequence[set[Use]], kept: set[str]) -> Table:
    roles: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for uses in documents:
        for lemma, leads in {(use.noun, use.leads) for use in uses if use.is_common}:
            roles[lemma][leads] += 1
    overall = sum(roles.values(), Counter())
    usual = overall[True] / overall.total()

    def lift(seen: Counter[bool]) -> float:
        odds = (seen[True] + SMOOTHING * usual) / (seen[False] + SMOOTHING * (1 - usual))
        return log(odds * (1 - usual) / usual)

    return {word: (str(round(10 * lift(seen))),) for word, seen in roles.items() if word in kept}


def selection(documents: Sequence[set[Use]], kept: set[str]) -> Table:
    """A noun that is too rare to keep counts for its class."""
    pairs: Counter[tuple[str, str]] = Counter()
    classes: dict[str, str] = {}
    for uses in documents:
        seen = {
            (use.frame, use.noun if use.noun in kept else f"*{use.filler}"): use.filler
            for use in sorted(uses)
            if use.frame in kept and use.filler not in _NO_NOUNS
        }
        pairs.update(pair for pair in seen if pair[1] != "*")
        classes |= {word: f"*{filler}" for (_, word), filler in seen.items()}
    of_frames, of_nouns = fit_vectors(pairs, classes)
    return {
        key: ("".join(chr(max(33, min(126, ZERO + round(each / STEP)))) for each in vector),)
        for key, vector in (of_frames | of_nouns).items()
    }


def write_tables(documents: Sequence[set[Use]]) -> None:
    spread = Counter(
        key for uses in documents for key in {k for u in uses for k in (u.frame, u.noun)}
    )
    kept = {
        words
        for words, count in spread.items()
        if count >= FEWEST_DOCUMENTS and words.replace(" ", "").replace("-", "").isalpha()
    }
    for build in (frames, topics, selection):
        table = build(documents, kept)
        (DATA / f"{build.__name__}.tsv.gz").write_bytes(gzip.compress(serialise(table), mtime=0))
        print(f"{build.__name__:10}{len(table):8} rows")


def main() -> None:
    arguments = command_line(__doc__).parse_args()
    finder = Resolver(sieves=[], cache=arguments.cache)
    write_tables([uses_in(text, finder) for text in texts(arguments.data)])


if __name__ == "__main__":
    main()
