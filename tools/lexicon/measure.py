"""Measure the shipped lexicon on the dev sets, and its cost to load.

Run from the repository's root: python -m tools.lexicon.measure [DATA]
"""

import resource
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from corefsieve.lexicon import nouns, tables, words
from tools.lexicon import corpora


def _load_cost() -> None:
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.process_time()
    for path in sorted(tables.DATA.glob("*.tsv.gz")):
        tables.lookup(path.name.removesuffix(".tsv.gz"), "word")
    nouns.title_gender("mr"), nouns.name_head_type("inc"), words.formal_names("bill")
    milliseconds = 1000 * (time.process_time() - start)
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - kilobytes) / 1024
    print(f"loading every table: {milliseconds:.0f} ms of CPU, {megabytes:.1f} MB at the peak")


def _checks(data: Path) -> Iterator[tuple[str, bool]]:
    for path in sorted((data / "gum" / "dev").glob("*.conllu")):
        for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()):
            tag = row[4] if len(row) == 10 else ""
            if tag in ("NN", "NNS"):
                yield "noun lemma", words.noun_lemma(row[1].lower()) == row[2].lower()
            elif tag.startswith("VB"):
                yield "verb lemma", words.verb_lemma(row[1].lower()) == row[2].lower()
        for lemma, kind in corpora.gum_heads(path):
            entry = nouns.noun(lemma)
            yield "head noun is known", entry is not None
            if entry:
                yield "type is the dominant one", kind == entry.type
                yield "type is a plausible one", kind in entry.types
                yield "person or not", (kind == "person") == (entry.type == "person")
    for path in sorted((data / "litbank" / "dev" / "tsv").glob("*.ann")):
        for word, ace in corpora.litbank_uses(path):
            entry = nouns.noun(words.noun_lemma(word))
            if entry and ace:
                yield "ACE type of labelled heads", entry.ace == ace
            elif entry:
                yield "no ACE type for unlabelled heads", entry.ace in ("", "WEA")


def main() -> None:
    _load_cost()
    results: dict[str, list[bool]] = {}
    for name, is_right in _checks(Path(sys.argv[1] if sys.argv[1:] else "../shared/data")):
        results.setdefault(name, []).append(is_right)
    for name, outcomes in sorted(results.items()):
        print(f"{name}: {sum(outcomes) / len(outcomes):.1%} of {len(outcomes)}")


if __name__ == "__main__":
    main()
