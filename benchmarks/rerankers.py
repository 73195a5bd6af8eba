"""Accuracy against speed, memory and download size for each re-ranker, with the plot.

python -m benchmarks.rerankers ../shared/data [NAME...]
"""

import argparse
import sys
import time
from pathlib import Path

from benchmarks.speed import fresh, megabytes
from corefsieve import Resolver, formats
from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.benchmarks import evaluate_benchmark
from corefsieve.evaluation.gold import Example, total_scores
from corefsieve.evaluation.runs import Run, unlabelled
from corefsieve.rerank import hub, load_reranker
from corefsieve.rerank.tuned.sources import is_graph
from corefsieve.syntax.models import stock_model

PLOT = Path(__file__).resolve().parents[1] / "docs/images/rerankers.svg"
NAMES = ["rules", "neural", "neural-large"]
PLOTTED = {"Replaced": "Pronouns replaced, %", "OntoGUM": "OntoGUM dev, F1", "GAP": "GAP dev, F1"}


def download_megabytes(hook):
    name = getattr(hook, "encoder", None) or getattr(hook, "model", None)
    if not isinstance(name, str) or is_graph(name):
        return 0
    return hub.fetch(name, "model.safetensors").stat().st_size / 1e6


def conll(hook, scheme, path):
    resolver = Resolver(scheme, reranker=hook)
    examples = (Example.of(gold, resolver.parse(unlabelled(gold))) for gold in formats.read(path))
    return 100 * total_scores(resolver, examples, resolver.scheme.singletons).conll


def loaded(name):
    if not name.startswith(("masked-lm", "question")):
        sys.modules["torch"] = None  # spaCy would import it, and these do not need it
    return None if name == "rules" else load_reranker(name)


def accuracy(name, data):
    hook = loaded(name)
    run = Run(Resolver(reranker=hook), Settings(), print)
    gap, winobias, wide = (
        evaluate_benchmark(benchmark, run, [data / folder])
        for benchmark, folder in (("gap", "gap/dev"), ("winobias",) * 2, ("wide", "wide/dev"))
    )
    return {
        "Wide: right": 100 * wide["pronouns"]["all"]["right"],
        "Replaced": 100 * wide["pronouns"]["all"]["replaced"],
        "OntoGUM": conll(hook, "ontonotes", data / "ontogum/dev"),
        "GAP": 100 * gap["f1"],
        "LitBank": conll(hook, "litbank", data / "litbank/dev"),
        "CRAFT": conll(hook, "craft", data / "craft/dev"),
        "WikiCoref": conll(hook, "ontonotes", data / "wikicoref/dev/key-OntoNotesScheme.conll"),
        "WinoBias 1": 100 * winobias["type"]["1"]["accuracy"],
        "Its gap": 100 * winobias["type"]["1"]["gap"],
        "Peak MB": megabytes("VmHWM"),
        "Download MB": download_megabytes(hook),
    }


def speed(name, data):
    """Plain spaCy and the resolver take turns on whole working texts, parsing included."""
    resolver = Resolver(reranker=loaded(name))
    import spacy

    nlp, seconds = spacy.load(stock_model()), []
    for path in sorted(data.glob("working/dev/*/*"))[::4]:
        text, start = path.read_text(), time.process_time()
        list(nlp.pipe((" ".join(block.split()) for block in text.split("\n\n")), batch_size=32))
        middle = time.process_time()
        resolver.resolve(text).to_dict()
        seconds.append((middle - start, time.process_time() - middle))
    theirs, ours = map(sum, zip(*seconds[1:], strict=True))  # the first text loads the models
    return {"Speed": theirs / ours}


def draw(rows):
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.hashsalt": "corefsieve", "svg.fonttype": "none"})
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    grid = figure.subplots(1, len(PLOTTED))
    for axes, (column, label) in zip(grid, PLOTTED.items(), strict=True):
        for marker, (name, row) in zip("osD", rows.items(), strict=True):
            axes.plot(row["Speed"], row[column], marker, label=name, markersize=9)
        axes.set(xlabel="Speed, in times plain spaCy's", ylabel=label, xlim=(0, None))
        axes.margins(y=0.15)
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=NAMES)
    arguments, rows = parser.parse_args(), {}
    for name in arguments.names:
        row = rows[name] = fresh(accuracy, name, arguments.data) | fresh(
            speed, name, arguments.data
        )
        if len(rows) == 1:
            print("| Re-ranker |", " | ".join(row), "|\n" + "|---" * (len(row) + 1) + "|")
        digits = {"Speed": 2, "Peak MB": 0, "Download MB": 0}
        cells = (f"{value:.{digits.get(column, 1)}f}" for column, value in row.items())
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
    if list(rows) == NAMES:
        draw(rows)


if __name__ == "__main__":
    main()
