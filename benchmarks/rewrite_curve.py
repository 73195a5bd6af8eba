"""How many pronouns `rewrite` replaces on OntoGUM, and how many of them rightly.

    python benchmarks/rewrite_curve.py

prints both figures for each threshold and redraws docs/images/rewrite-curve.svg.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from corefsieve import Resolver
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.runs import unlabelled
from corefsieve.formats import read
from corefsieve.views.rewrite.names import Name, Names
from corefsieve.views.rewrite.options import THRESHOLD
from corefsieve.views.rewrite.rewriter import Rewriter

ROOT = Path(__file__).resolve().parents[1]
THRESHOLDS = sorted({THRESHOLD, *(step / 20 for step in range(20))})
THIRD_PERSON = frozenset("he him his she her hers it its they them their theirs".split())


@dataclass
class Point:
    threshold: float
    counts: Counter[str]

    @property
    def precision(self) -> float:
        return self.counts["right"] / max(self.counts["replaced"], 1)

    @property
    def coverage(self) -> float:
        return self.counts["covered"] / max(self.counts["nameable"], 1)


def nameable_pronouns(example: Example) -> set[int]:
    """The third-person pronouns whose gold cluster has a name or a description."""
    tokens = example.document.tokens
    found = set()
    for cluster in example.clusters:
        if any(t.pos in ("NOUN", "PROPN") for start, end in cluster for t in tokens[start:end]):
            found |= {s for s, e in cluster if e == s + 1 and tokens[s].lower in THIRD_PERSON}
    return found


def is_right(pronoun, name: Name, names: Names, labels) -> bool:
    """A mention that bears the very name that was written is in the pronoun's gold cluster."""
    if pronoun not in labels:
        return False
    bearers = [name.phrase.mention]
    if name.phrase.words:
        bearers += [m for m, p in names.phrases(pronoun).items() if p.text == name.phrase.text]
    return any(labels.get(bearer) == labels[pronoun] for bearer in bearers)


def measure(examples: Iterable[Example], resolver: Resolver) -> list[Point]:
    points = [Point(threshold, Counter()) for threshold in THRESHOLDS]
    for example in examples:
        resolution = resolver.resolve(example.document).resolution
        names = Names(resolution)
        labels, nameable = example.labels(resolution.mentions), nameable_pronouns(example)
        quoted = sum(names.quotation_at(example.document.tokens[i]) is not None for i in nameable)
        for point in points:
            point.counts.update(nameable=len(nameable), quoted=quoted)
            replacements = Rewriter(names, {"threshold": point.threshold}).replacements
            for pronoun, name, _ in replacements.values():
                point.counts.update(
                    replaced=1,
                    right=is_right(pronoun, name, names, labels),
                    covered=pronoun.start in nameable,
                )
    return points


def draw(points: list[Point], path: Path) -> None:
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.hashsalt": "corefsieve", "svg.fonttype": "none"})
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    points = [point for point in points if point.counts["replaced"] >= 20]
    axes.plot([100 * p.coverage for p in points], [100 * p.precision for p in points], ".-")
    for point in points:
        place = 100 * point.coverage, 100 * point.precision
        default = point.threshold == THRESHOLD
        if default:
            axes.plot(*place, "o", color="C3")
        if default or point.threshold in (0, 0.3, 0.6, 0.9):
            label = f"{point.threshold:g}{' (default)' * default}"
            axes.annotate(label, place, xytext=(5, 5), textcoords="offset points")
    axes.set(
        title="Rewriting OntoGUM dev, by threshold",
        xlabel="Pronouns replaced, of those with a named or described antecedent (%)",
        ylabel="Replacements that name the right entity (%)",
    )
    axes.margins(0.08)
    axes.grid(alpha=0.3)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("gold", nargs="*", type=Path, help="other annotated files; draws no plot")
    parser.add_argument("--cache", type=Path, help="folder in which to keep parses")
    arguments = parser.parse_args()
    dev = ROOT.parent / "shared/data/ontogum/dev"
    paths = arguments.gold or sorted(dev.glob("*.conllu"))
    if not paths:
        parser.error(f"no CoNLL-U files in {dev}")
    resolver = Resolver(cache=arguments.cache)
    documents = (gold for path in paths for gold in read(path))
    examples = (Example.of(gold, resolver.parse(unlabelled(gold))) for gold in documents)
    points = measure(examples, resolver)
    print(
        "{nameable} pronouns have an antecedent, {quoted} in quotations".format(**points[0].counts)
    )
    print("threshold  replacements   right  replaced")
    for point in points:
        print(
            f"{point.threshold:9.2f}  {point.counts['replaced']:12}  {point.precision:6.1%}  "
            f"{point.coverage:8.1%}{'  default' * (point.threshold == THRESHOLD)}"
        )
    if not arguments.gold:
        draw(points, ROOT / "docs/images/rewrite-curve.svg")


if __name__ == "__main__":
    main()
