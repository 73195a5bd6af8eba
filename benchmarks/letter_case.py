"""What lower-casing or upper-casing the text of OntoGUM dev costs, in CoNLL points.

python benchmarks/letter_case.py
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from corefsieve import Resolver, formats
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import unlabelled
from corefsieve.metrics import Scores, score

DEV = Path(__file__).resolve().parents[2] / "shared/data/ontogum/dev"
CASES = {"as written": str, "lower": str.lower, "upper": str.upper}


def recased(gold: AnnotatedDocument, change: Callable[[str], str]) -> AnnotatedDocument:
    """Letters whose other case is longer stay, so that offsets hold."""
    text = "".join(new if len(new := change(old)) == 1 else old for old in gold.text)
    words = [word if word.empty else replace(word, text=change(word.text)) for word in gold.words]
    return replace(unlabelled(replace(gold, words=words)), text=text)


def conll(resolver: Resolver, corpus: list[AnnotatedDocument], change, raw: bool) -> float:
    total = Scores()
    for gold in corpus:
        source = recased(gold, change)
        resolution = resolver.resolve(source.text if raw else source).resolution
        found = [[(m.start, m.end) for m in cluster] for cluster in resolution.clusters]
        key = [cluster for cluster in Example.of(gold, resolution.document).clusters if cluster]
        total += score(key, found, singletons=False)
    return 100 * total.conll


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gold", nargs="?", type=Path, default=DEV)
    corpus, resolver = list(formats.read(parser.parse_args().gold)), Resolver()
    for name, raw in (("raw text", True), ("given tokens", False)):
        scores = {case: conll(resolver, corpus, change, raw) for case, change in CASES.items()}
        written = scores["as written"]
        print(
            name,
            *(f"{case} {f1:.1f} ({f1 - written:+.1f})" for case, f1 in scores.items()),
            sep="; ",
        )


if __name__ == "__main__":
    main()
