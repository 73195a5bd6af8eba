"""Accuracy against speed, memory and download size for each re-ranker, with the plot.

python -m benchmarks.rerankers ../shared/data [NAME...]
"""

import argparse
import sys
import time
from pathlib import Path

from benchmarks.speed import SENTENCE, fresh, megabytes
from corefsieve import Resolver, formats
from corefsieve.evaluation.assessment import Settings
from corefsieve.evaluation.benchmarks import evaluate_benchmark
from corefsieve.evaluation.gold import Example, total_scores
from corefsieve.evaluation.runs import Run, unlabelled
from corefsieve.rerank import encoder, hub, load_reranker

PLOT = Path(__file__).resolve().parents[1] / "docs/images/rerankers.svg"
NAMES = ["rules", "neural", "neural-large"]


def download_megabytes(name):
    hook = None if name == "rules" else load_reranker(name)
    if name == "neural-large":
        path = hub.fetch(hook.encoder, "model.safetensors")
    elif getattr(hook, "encoder", None):
        path = hub.fetch(hook.encoder.name, *encoder.GRAPHS)
    elif hasattr(hook, "loader"):
        path = hub.fetch(hook.model, "model.safetensors")
    else:
        return 0
    return Path(path).stat().st_size / 1e6


def measure(name, data):
    """The rules and the re-ranker take turns on each document, parsing included."""
    if not name.startswith(("masked-lm", "question")):
        sys.modules["torch"] = None  # spaCy would import it, and these do not need it
    rules, ours = Resolver(), Resolver(reranker=None if name == "rules" else name)
    ours.resolve(f"{SENTENCE} Ann met Eve. She left.")
    seconds, examples = [0.0, 0.0], []
    for gold in formats.read(data / "ontogum/dev"):
        start = time.process_time()
        document = rules.parse(unlabelled(gold))
        parsing = time.process_time() - start
        # Whichever goes second finds the word caches warm.
        for side in (0, 1) if len(examples) % 2 else (1, 0):
            start = time.process_time()
            (rules, ours)[side].resolve(document)
            seconds[side] += parsing + time.process_time() - start
        examples.append(Example.of(gold, document))
    run = Run(ours, Settings(), print)
    gap, winobias, working = (
        evaluate_benchmark(benchmark, run, [data / folder])
        for benchmark, folder in (("gap", "gap/dev"), ("winobias",) * 2, ("working", "working/dev"))
    )
    return {
        "OntoGUM": 100 * total_scores(ours, examples, False).conll,
        "GAP": 100 * gap["f1"],
        "Working: right": 100 * working["pronouns"]["all"]["right"],
        "Replaced": 100 * working["pronouns"]["all"]["replaced"],
        "WinoBias 1": 100 * winobias["type"]["1"]["accuracy"],
        "Its gap": 100 * winobias["type"]["1"]["gap"],
        "Speed, %": 100 * seconds[0] / seconds[1],
        "Peak MB": megabytes("VmHWM"),
        "Download MB": download_megabytes(name),
    }


def draw(rows):
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.hashsalt": "corefsieve", "svg.fonttype": "none"})
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    grid = figure.subplots(2, 3, sharex="col", sharey="row")
    for line, accuracy in zip(grid, ("OntoGUM", "GAP"), strict=True):
        for axes, cost in zip(line, ("Speed, %", "Peak MB", "Download MB"), strict=True):
            for marker, (name, row) in zip("osD", rows.items(), strict=True):
                axes.plot(row[cost], row[accuracy], marker, label=name, markersize=9)
            axes.set(xlabel=cost, ylabel=f"{accuracy} dev, F1")
            axes.label_outer()
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*", default=NAMES)
    arguments, rows = parser.parse_args(), {}
    for name in arguments.names:
        row = rows[name] = fresh(measure, name, arguments.data)
        if len(rows) == 1:
            print("| Re-ranker |", " | ".join(row), "|\n" + "|---" * (len(row) + 1) + "|")
        digits = {"Speed, %": 0, "Peak MB": 0, "Download MB": 0}
        cells = (f"{value:.{digits.get(column, 1)}f}" for column, value in row.items())
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
    if list(rows) == NAMES:
        draw(rows)


if __name__ == "__main__":
    main()
