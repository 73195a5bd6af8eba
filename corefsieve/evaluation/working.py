"""How often `rewrite` names the right entity in texts whose pronouns are labelled."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.labelled import Labelled, labelled_pieces, labelled_texts
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.metrics.scores import ratio
from corefsieve.views.phrases import Phrase, spell
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.rewriter import Rewriter

SURE = 0.9
CONTEXT_CHARACTERS = 100
_JOINT = re.compile(r"\b(of|for|in|on|to|and|or)\b|&")


class Verdict(NamedTuple):
    """What became of one labelled pronoun."""

    genre: str
    family: str
    nameable: bool
    quoted: bool
    confidence: float | None  # none if it was left as it is
    right: bool
    example: str


class Key:
    """Tells whether a name is one by which a labelled text calls a mention's entity."""

    def __init__(self, example: Example, names: Names) -> None:
        self._labels = example.labels(names.resolution.mentions)
        self._called: list[set[str]] = [
            {spell(example.document, *span).lower() for span in spans} for spans in example.clusters
        ]
        for mention, number in self._labels.items():
            if phrase := names.phrases(mention).get(mention):
                self._called[number].add(phrase.words.lower())

    def accepts(self, mention: Mention, phrase: Phrase | None) -> bool:
        number = self._labels.get(mention)
        if number is None or phrase is None:
            return False
        if self._labels.get(phrase.mention) == number:
            return True
        # "The cyst" is a fair name for "a large cyst", but "England" is none for its Bank.
        words = f" {phrase.words.lower()}"
        return any(
            f" {called}".endswith(words) and not _JOINT.search(called[: -len(words) + 1])
            for called in self._called[number]
        )


def evaluate_working(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """Rewrite each labelled text with the default options, and judge every replacement."""
    texts = labelled_pieces(paths) if name == "wide" else labelled_texts(paths)
    return report_of(
        [verdict for found in run.each(_judge, texts) for verdict in found],
        run.settings.examples * run.settings.errors,
    )


def report_of(verdicts: Sequence[Verdict], examples: int = 0) -> Report:
    sure = [verdict for verdict in verdicts if (verdict.confidence or 0) >= SURE]
    groups = {
        "all": verdicts,
        "it and they": [v for v in verdicts if v.family in ("it", "they")],
        **{f: [v for v in verdicts if v.family == f] for f in ("he", "she", "it", "they")},
        "outside quotations": [verdict for verdict in verdicts if not verdict.quoted],
    }
    genres = sorted({verdict.genre for verdict in verdicts})
    report: Report = {
        "sure_replacements": len(sure),
        "sure_and_right": _shares(sure)["right"],
        "pronouns": {group: _shares(members) for group, members in groups.items()},
        "genres": {genre: _shares([v for v in verdicts if v.genre == genre]) for genre in genres},
    }
    if examples:
        wrong = [v for v in verdicts if v.confidence is not None and not v.right]
        wrong.sort(key=lambda verdict: -(verdict.confidence or 0))
        report["examples"] = [verdict.example for verdict in wrong[:examples]]
    return report


def _shares(verdicts: Sequence[Verdict]) -> Report:
    replaced = [verdict for verdict in verdicts if verdict.confidence is not None]
    nameable = sum(verdict.nameable for verdict in verdicts)
    return {
        "labelled": len(verdicts),
        "nameable": nameable,
        "replacements": len(replaced),
        "right": ratio(sum(verdict.right for verdict in replaced), len(replaced)),
        "replaced": ratio(sum(verdict.nameable for verdict in replaced), nameable),
    }


def _judge(run: Run, labelled: Labelled) -> list[Verdict]:
    resolution = run.resolver.resolve(labelled.text).resolution
    return list(verdicts_on(labelled, Rewriter(Names(resolution), {})))


def verdicts_on(labelled: Labelled, rewriter: Rewriter) -> Iterator[Verdict]:
    names, text = rewriter.names, labelled.text
    key = Key(labelled.example(names.document), names)
    replaced = {mention.head.start: each for mention, each in rewriter.replacements.items()}
    quoted = {token.start for token in names.document.tokens if rewriter.is_quoted(token)}
    nameable = [span for pronouns, _ in labelled.entities for span in pronouns]
    for position, (start, end) in enumerate(nameable + labelled.nameless):
        confidence, right, example = None, False, ""
        if start in replaced:
            mention, name, _ = replaced[start]
            confidence, right = name.confidence, key.accepts(mention, name.phrase)
            before = text[max(0, start - 2 * CONTEXT_CHARACTERS) : start]
            after = text[end : end + CONTEXT_CHARACTERS]
            marked = f"{before}[{text[start:end]} -> {name.text}, {confidence:.2f}]{after}"
            example = f"{labelled.name}: {' '.join(marked.split())}"
        yield Verdict(
            labelled.genre, PRONOUNS[text[start:end].lower()].family, position < len(nameable),
            start in quoted, confidence, right, example,
        )  # fmt: skip
