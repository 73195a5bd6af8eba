"""Non-referential "it", against the `expl` relation of a dependency treebank."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run, unlabelled
from corefsieve.evaluation.scoring import read_corpus
from corefsieve.formats.benchmarks import files_in
from corefsieve.metrics.scores import Counts, rates, ratio
from corefsieve.metrics.spans import has_syntax

CONTEXT_CHARACTERS = 60


class Verdict(NamedTuple):
    """Whether one "it" refers to nothing, by the treebank and by the resolver."""

    gold: bool
    judged: bool
    example: str


def evaluate_expletives(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """Precision, recall and F1 of the non-referential class, over every "it"."""
    documents = read_corpus(files_in(paths, "*.conllu"), None, run.warn)
    verdicts = [verdict for found in run.each(_judge, documents) for verdict in found]
    counts = Counts.of(
        sum(verdict.gold and verdict.judged for verdict in verdicts),
        sum(verdict.gold for verdict in verdicts),
        sum(verdict.judged for verdict in verdicts),
    )
    wrong = [verdict.example for verdict in verdicts if verdict.gold != verdict.judged]
    report: Report = {
        "settings": {"syntax": run.told()["syntax"]},
        "items": len(verdicts),
        name: counts.recall_denominator,
        "accuracy": ratio(len(verdicts) - len(wrong), len(verdicts)),
        **rates(counts),
    }
    if run.settings.errors:
        report["examples"] = wrong[: run.settings.examples]
    return report


def _judge(run: Run, key: AnnotatedDocument) -> list[Verdict]:
    if not has_syntax(key):
        raise InputError(f"document '{key.id}' has no dependency relations to find 'expl' in")
    judged = set(run.resolver.resolve(unlabelled(key), gold_syntax=run.gold_syntax).non_referring)
    verdicts = []
    for word in key.words:
        if word.text.lower() == "it" and not word.empty:
            gold = word.relation.partition(":")[0] == "expl"
            before = key.text[max(0, word.start - CONTEXT_CHARACTERS) : word.start]
            after = key.text[word.end : word.end + CONTEXT_CHARACTERS]
            truth = "refers to nothing" if gold else "refers"
            example = f"{key.id}: {before}[{word.text}]{after} -- {truth}"
            verdicts.append(Verdict(gold, (word.start, word.end) in judged, example))
    return verdicts
