"""Who speaks each quotation of LitBank."""

from collections.abc import Sequence
from pathlib import Path

from corefsieve.document.offsets import Range, overlap
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run
from corefsieve.formats.benchmarks import files_in
from corefsieve.formats.benchmarks.quotations import Quotation, read_quotations
from corefsieve.metrics.scores import ratio
from corefsieve.result import Result

SHOWN_CHARACTERS = 120


def evaluate_speakers(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """The share of all gold quotations whose speaker is a mention of the gold speaker."""
    files = [
        file
        for path in paths
        for file in files_in([path], "*.ann" if path.name == name else f"{name}/*.ann")
    ]
    verdicts = [verdict for found in run.each(_judge_file, files) for verdict in found]
    outcomes = [outcome for outcome, _ in verdicts]
    report: Report = {
        "quotations": len(verdicts),
        "accuracy": ratio(outcomes.count("right"), len(verdicts)),
        **{
            outcome: ratio(outcomes.count(outcome), len(verdicts))
            for outcome in ("wrong_speaker", "no_speaker", "not_found")
        },
    }
    if run.settings.errors:
        wrong = [example for outcome, example in verdicts if outcome != "right"]
        report["examples"] = wrong[: run.settings.examples]
    return report


def _judge_file(run: Run, path: Path) -> list[tuple[str, str]]:
    document, quotations, mentions = read_quotations(path)
    result = run.resolver.resolve(document)
    verdicts = []
    for quotation in quotations:
        outcome, speaker = _judge(quotation, result, mentions)
        said = document.text[slice(*quotation.range)][:SHOWN_CHARACTERS]
        ours = document.text[slice(*speaker)] if speaker else outcome.replace("_", " ")
        gold = document.text[slice(*min(quotation.speaker, default=(0, 0)))]
        verdicts.append((outcome, f"{document.id}: {said} -- {ours}, not {gold}"))
    return verdicts


def _judge(gold: Quotation, result: Result, mentions: list[Range]) -> tuple[str, Range | None]:
    ours = max(result.quotations, key=lambda q: overlap((q.start, q.end), gold.range), default=None)
    if ours is None or overlap((ours.start, ours.end), gold.range) <= 0:
        return "not_found", None
    if (speaker := ours.speaker) is None:
        return "no_speaker", None
    # Our mention stands for the one gold mention that it overlaps best, whoever that is.
    nearest = max(mentions, key=lambda mention: overlap(mention, speaker), default=None)
    right = nearest is not None and nearest in gold.speaker and overlap(nearest, speaker) > 0
    return "right" if right else "wrong_speaker", speaker
