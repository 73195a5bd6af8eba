"""Pronoun benchmarks: the resolver's answers, or another system's."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from corefsieve.evaluation.report import HEADING, Report
from corefsieve.evaluation.runs import Run
from corefsieve.formats.benchmarks import Item, read_items
from corefsieve.formats.benchmarks.answers import Answer, read_answers
from corefsieve.formats.benchmarks.bias import read_female_shares
from corefsieve.formats.benchmarks.winograd import swap_names
from corefsieve.metrics.pronouns import REPORTS, Decision, winogender

if TYPE_CHECKING:
    from corefsieve.result import Result

OCCUPATION_STATISTICS = "occupations-stats.tsv"


def evaluate_pronouns(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """Resolve each item's text, and see which candidates share the pronoun's cluster."""
    items = read_items(name, *paths, warn=run.warn)
    if name == "knowref":
        items += [swapped for item in items if (swapped := swap_names(item))]
    answers = run.each(_answer, items)
    report = _report(name, paths, items, answers, run.settings.examples * run.settings.errors)
    return {"settings": {"candidates": "given" if run.gold_mentions else "not given"}, **report}


def score_answers(
    name: str, key: Path, response: Path, warn: Callable[[str], None], examples: int = 0
) -> Report:
    """Score a file of answers."""
    items = read_items(name, key, warn=warn)
    swapped = [s for item in items if (s := swap_names(item))] if name == "knowref" else []
    answers = read_answers(response, items, warn, optional=swapped)
    items += [item for item in swapped if item.id in answers]
    report = _report(name, [key], items, [answers.get(item.id) for item in items], examples)
    return HEADING | {"settings": {"benchmark": name}, **report}


def _answer(run: Run, item: Item) -> Answer:
    ranges = [candidate.range for candidate in item.candidates]
    given = sorted({item.pronoun, *filter(None, ranges)}) if run.gold_mentions else None
    return answer_of(run.resolver.resolve(item.text, mentions=given), item)


def answer_of(result: "Result", item: Item) -> Answer:
    """Read a result as an answer, which is as probable as the pronoun's link is confident."""
    pronoun = result.mention_at(*item.pronoun)
    count = len(item.candidates)
    if pronoun is None:
        return Answer(frozenset(), (1.0,) * (count + 1))
    mentions = (c.range and result.mention_at(*c.range) for c in item.candidates)
    chosen = frozenset(
        index
        for index, mention in enumerate(mentions)
        if mention
        and mention != pronoun
        and result.cluster_of(mention) is result.cluster_of(pronoun)
    )
    if pronoun.confidence is None:
        return Answer(chosen, (1.0,) * (count + 1))
    favoured = chosen or {count}
    high = pronoun.confidence / len(favoured)
    low = (1 - pronoun.confidence) / (count + 1 - len(favoured))
    return Answer(chosen, tuple(high if i in favoured else low for i in range(count + 1)))


def _report(
    name: str,
    paths: Sequence[Path],
    items: Sequence[Item],
    answers: Sequence[Answer | None],
    examples: int,
) -> Report:
    decisions = [
        Decision(item.answers, None, item.tags, item.group)
        if answer is None
        else Decision(item.answers, answer.chosen, item.tags, item.group, answer.probabilities)
        for item, answer in zip(items, answers, strict=True)
    ]
    statistics = (paths[0] if paths[0].is_dir() else paths[0].parent) / OCCUPATION_STATISTICS
    if name == "winogender" and statistics.is_file():
        report = winogender(decisions, read_female_shares(statistics))
    else:
        report = REPORTS[name](decisions)
    if examples:
        wrong = [pair for pair in zip(items, decisions, strict=True) if not pair[1].is_correct]
        report["examples"] = [_describe(*pair) for pair in wrong[:examples]]
    return report


def _describe(item: Item, decision: Decision) -> str:
    def names(indexes: frozenset[int] | None) -> str:
        return " and ".join(item.candidates[i].text for i in sorted(indexes or ())) or "neither"

    start, end = item.pronoun
    marked = f"{item.text[:start]}[{item.text[start:end]}]{item.text[end:]}"
    return f"{item.id}: {marked} -- chose {names(decision.chosen)}, not {names(decision.right)}"
