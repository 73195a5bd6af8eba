"""Print the pronoun accuracy of every published algorithm, and of the default chain, on GUM.

python benchmarks/algorithms.py ../shared/data/gum/dev ../shared/data/gum/trees/dev
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corefsieve import formats
from corefsieve.classics import CHAINS
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document
from corefsieve.errors import CorefsieveError, InputError
from corefsieve.evaluation.runs import unlabelled
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.resolver import Resolver

DEFAULT = "default"  # the scheme's own chain
# The published algorithms are measured on all their links, so this row is the one to compare.
WHOLE = "default --tentative"
# What each paper reports, on its own texts and by its own count.
PAPERS = {
    "hobbs": "88.3%, by hand; 76.8% on news",
    "hobbs-selectional": "91.7%, by hand",
    "lappin-leass": "86% on manuals",
    "bfp": "59.4% on news",
    "lrc": "74.9% on news",
    "lrc-f": "80.4% on news",
    "cogniac": "precision 92%, recall 64%",
    "cogniac-all": "78% on narrative",
    "liang-wu": "77% on Brown",
    "haghighi-klein": "42.5% errors",
    "stanford": "57.8 CoNLL F1",
    "ge-hale-charniak": "82.9% on news",
}
_FAMILIES = ("he", "she", "it", "they")


@dataclass(slots=True)
class Tally:
    """Counts of anaphoric third-person pronouns."""

    pronouns: int = 0
    answered: int = 0
    correct: int = 0

    @property
    def accuracy(self) -> float:
        return self.correct / self.pronouns if self.pronouns else 0.0

    @property
    def precision(self) -> float:
        return self.correct / self.answered if self.answered else 0.0

    def add(self, answered: bool, correct: bool) -> None:
        self.pronouns += 1
        self.answered += answered
        self.correct += correct


@dataclass(frozen=True, slots=True)
class Row:
    """One algorithm's tallies, under "all" and under each of "he", "she", "it" and "they"."""

    algorithm: str
    paper: str
    gold: dict[str, Tally]
    predicted: dict[str, Tally]


def with_trees(keys: Iterable[AnnotatedDocument], folder: Path) -> Iterator[AnnotatedDocument]:
    """Yield those documents for which the folder has `<id>.ptb`, with its trees in them."""
    for key in keys:
        path = folder / f"{key.id}.ptb"
        if not path.is_file():
            continue
        trees = [s.tree for document in formats.read(path) for s in document.sentences]
        if len(trees) != len(key.sentences):
            raise InputError(f"{len(trees)} trees for {len(key.sentences)} sentences", path)
        sentences = [replace(s, tree=tree) for s, tree in zip(key.sentences, trees, strict=True)]
        yield replace(key, sentences=sentences)


def compare_algorithms(
    keys: Iterable[AnnotatedDocument], algorithms: Sequence[str] = (*CHAINS, WHOLE, DEFAULT)
) -> list[Row]:
    """Give each algorithm the keys' mentions, first with their syntax and then with the parser's.

    A pronoun counts if it is a form of he, she, it or they, is a mention by itself, and follows
    another mention of its gold cluster. It is correct if it is linked to a mention of that cluster.
    """
    resolvers = [
        Resolver(sieves=None if name in (WHOLE, DEFAULT) else name, tentative=name == WHOLE)
        for name in algorithms
    ]
    rows = [Row(name, PAPERS.get(name, ""), _tallies(), _tallies()) for name in algorithms]
    reader = Resolver()
    for key in keys:
        labels, pronouns = _labels(key), _anaphoric_pronouns(key)
        for gold_syntax in (True, False):
            document = reader.parse(unlabelled(key), gold_syntax=gold_syntax)
            for resolver, row in zip(resolvers, rows, strict=True):
                tallies = row.gold if gold_syntax else row.predicted
                answers = _antecedents(resolver, document, sorted(labels))
                for pronoun, family in pronouns.items():
                    correct = pronoun in answers and labels[answers[pronoun]] == labels[pronoun]
                    for group in ("all", family):
                        tallies[group].add(pronoun in answers, correct)
    return rows


def _tallies() -> dict[str, Tally]:
    return {group: Tally() for group in ("all", *_FAMILIES)}


def _labels(key: AnnotatedDocument) -> dict[Range, int]:
    """Give the characters of each gold mention the number of its cluster."""
    labels: dict[Range, int] = {}
    for number, cluster in enumerate(key.clusters):
        for span in cluster:
            if words := [word for word in key.words[span.start : span.end] if not word.empty]:
                labels.setdefault((words[0].start, words[-1].end), number)
    return labels


def _anaphoric_pronouns(key: AnnotatedDocument) -> dict[Range, str]:
    pronouns = {}
    for cluster in key.clusters:
        for span in sorted(cluster)[1:]:
            word = key.words[span.start]
            entry = PRONOUNS.get(word.text.lower())
            alone = span.end - span.start == 1 and not word.empty
            if alone and entry and entry.family in _FAMILIES:
                pronouns[word.start, word.end] = entry.family
    return pronouns


def _antecedents(
    resolver: Resolver, document: Document, mentions: list[Range]
) -> dict[Range, Range]:
    tokens = document.tokens
    answers: dict[Range, Range] = {}
    for link in resolver.resolve(document, mentions=mentions).resolution.links:
        anaphor, antecedent = (
            (tokens[m.start].start, tokens[m.end - 1].end) for m in (link.anaphor, link.antecedent)
        )
        answers.setdefault(anaphor, antecedent)
    return answers


def markdown_table(rows: Sequence[Row]) -> str:
    """Lay the rows out in percent. Precision and the four pronouns are with gold syntax."""
    lines = [["Algorithm", "Gold trees", "Predicted syntax", "Precision", *_FAMILIES, "Published"]]
    lines.append(["---", *["---:"] * (len(lines[0]) - 2), "---"])
    for row in rows:
        shares = [row.gold["all"].accuracy, row.predicted["all"].accuracy]
        shares += [row.gold["all"].precision, *(row.gold[name].accuracy for name in _FAMILIES)]
        lines.append([row.algorithm, *(f"{100 * share:.1f}" for share in shares), row.paper])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="CoNLL-U file or folder, with coreference")
    parser.add_argument("trees", type=Path, help="folder with a .ptb file for each document")
    parser.add_argument("--only", nargs="+", default=[*CHAINS, WHOLE, DEFAULT], metavar="NAME")
    arguments = parser.parse_args()
    try:
        keys = list(with_trees(formats.read(arguments.gold), arguments.trees))
        if not keys:
            parser.error(f"{arguments.trees} has no trees for the documents of {arguments.gold}")
        rows = compare_algorithms(keys, arguments.only)
    except CorefsieveError as error:
        parser.error(str(error))
    print(markdown_table(rows))
    counts = ", ".join(f"{name} {tally.pronouns}" for name, tally in rows[0].gold.items())
    print(f"\nGold mentions, {len(keys)} documents. Anaphoric pronouns: {counts}.")


if __name__ == "__main__":
    main()
