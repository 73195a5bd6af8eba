"""Count which classes of noun fill which frames, and write the tables `frames` and `topics`.

    python -m tools.count_frames ../shared/data

The text is that of TNE, LitBank and the working texts, all from train. A document counts once for
each pair, and only what five documents share is kept, so the tables hold no passage.
"""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.document.parsed import Document
from corefsieve.files import read_text
from corefsieve.lexicon.selection import TOTAL
from corefsieve.lexicon.tables import DATA
from corefsieve.mentions.frames import filler_of, frame_of
from tools.build_lexicon import serialise
from tools.corpora import command_line

FEWEST_DOCUMENTS = 5
SMOOTHING = 10


def texts(data: Path) -> Iterator[str]:
    yield from map(read_text, sorted(data.glob("working/train/*/*")))
    for path in sorted(data.glob("tne/train/*")):
        yield from (json.loads(line)["text"] for line in read_text(path).splitlines())
    for path in sorted(data.glob("litbank/train/*.conll")):
        yield from (document.text for document in formats.read(path))


def count(documents: Iterable[Document]) -> None:
    finder = Resolver(sieves=[])
    fillers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    roles: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    spread: Counter[str] = Counter()
    for document in documents:
        mentions = finder.resolve(document).resolution.mentions
        phrases = [m for m in mentions if m.kind != "verb" and not m.conjuncts]
        placed = [(frame, m) for m in phrases if (frame := frame_of(m))]
        common = [m for m in phrases if m.kind == "nominal" and m.role != "modifier"]
        spread.update({frame for frame, _ in placed} | {m.head.lemma for m in common})
        for frame, filler in {(frame, filler_of(m)) for frame, m in placed if filler_of(m)}:
            fillers[frame][filler] += 1
            fillers[f"{frame.split()[0]} {TOTAL}"][filler] += 1
        for lemma, leads in {(m.head.lemma, m.role in ("subject", "possessor")) for m in common}:
            roles[lemma][leads] += 1
    frames = {
        frame: (" ".join(f"{filler}:{uses}" for filler, uses in sorted(counts.items())),)
        for frame, counts in fillers.items()
        if frame.endswith(f" {TOTAL}") or kept(frame, spread[frame])
    }
    overall = sum(roles.values(), Counter())
    usual = overall[True] / overall.total()

    def lift(seen: Counter[bool]) -> float:
        odds = (seen[True] + SMOOTHING * usual) / (seen[False] + SMOOTHING * (1 - usual))
        return log(odds * (1 - usual) / usual)

    topics = {w: (str(round(10 * lift(seen))),) for w, seen in roles.items() if kept(w, spread[w])}
    for name, table in (("frames", frames), ("topics", topics)):
        (DATA / f"{name}.tsv.gz").write_bytes(gzip.compress(serialise(table), mtime=0))
        print(f"{name:8}{len(table):8} rows")


def kept(words: str, documents: int) -> bool:
    return documents >= FEWEST_DOCUMENTS and words.replace(" ", "").replace("-", "").isalpha()


def main() -> None:
    arguments = command_line(__doc__).parse_args()
    count(map(Resolver(cache=arguments.cache).parse, texts(arguments.data)))


if __name__ == "__main__":
    main()
