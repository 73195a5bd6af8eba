"""How often a follow-up question gets the name that a person gave it, on CANARD's dialogues."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corefsieve.document.prose import Prose
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run
from corefsieve.files import read_lines
from corefsieve.formats.records import expecting, records
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.metrics.scores import ratio
from corefsieve.sources import conversation

_WORD = re.compile(r"[^\W_]+")
_EMPTY_WORDS = frozenset("s the a an of and in on to for with".split())


class Question(NamedTuple):
    """A question in which a person put words in the place of a pronoun."""

    chat: Prose
    pronoun: int  # where it starts in the question
    words: frozenset[str]
    is_for_tuning: bool  # half of the dialogues are


def questions(paths: Sequence[Path]) -> Iterator[Question]:
    """The article's title is a first user turn. Where a question has several, the first counts."""
    for file in (f for p in paths for f in (sorted(p.glob("*.json")) if p.is_dir() else [p])):
        for line, record in records(read_lines(file), file):
            with expecting("CANARD's History, Question and Rewrite", file, line):
                title, _, *turns = record["History"]
                history = [("user", title)]
                history += [(("user", "assistant")[n % 2], turn) for n, turn in enumerate(turns)]
                if found := next(_replaced(record["Question"], record["Rewrite"]), None):
                    half = crc32(record["QuAC_dialog_id"].encode()) % 2
                    yield Question(conversation(history, record["Question"]), *found, not half)


def _replaced(question: str, rewrite: str) -> Iterator[tuple[int, frozenset[str]]]:
    asked, written = list(_WORD.finditer(question.lower())), _WORD.findall(rewrite.lower())
    matcher = SequenceMatcher(None, [word[0] for word in asked], written, autojunk=False)
    for change, start, end, first, last in matcher.get_opcodes():
        words = frozenset(written[first:last]).difference(_EMPTY_WORDS, PRONOUNS)
        for word in asked[start:end] if change == "replace" and words else ():
            if (entry := PRONOUNS.get(word[0])) and entry.family in ("he", "she", "it", "they"):
                yield word.start(), words


def evaluate_canard(name: str, run: Run, paths: Sequence[Path]) -> Report:
    asked = list(questions(paths))
    verdicts = run.each(_judge, asked)

    def shares(tuning: bool) -> Report:
        own = [v for (v, _), q in zip(verdicts, asked, strict=True) if q.is_for_tuning == tuning]
        counts = {each: ratio(own.count(each), len(own)) for each in ("right", "wrong", "left")}
        return {"questions": len(own), **counts}

    report: Report = {**shares(False), "tuning_half": shares(True)}
    if run.settings.errors:
        pairs = zip(verdicts, asked, strict=True)
        wrong = [shown for (verdict, shown), q in pairs if verdict != "right" and q.is_for_tuning]
        report["examples"] = wrong[: run.settings.examples]
    return report


def _judge(run: Run, question: Question) -> tuple[str, str]:
    rewriting = run.resolver.resolve(question.chat).rewriting()
    shown = f"{rewriting.text} -- {' '.join(sorted(question.words))}"
    edit = next((each for each in rewriting.edits if each.start == question.pronoun), None)
    if edit is None:
        return "left", shown
    return "right" if is_fair_name(edit.name, question.words) else "wrong", shown


def is_fair_name(name: str, written: frozenset[str]) -> bool:
    """A name is right if the person wrote its last word, or at least half of its words."""
    shared = [word in written for word in _WORD.findall(name.lower()) if word not in _EMPTY_WORDS]
    return any(shared[-1:]) or 2 * sum(shared) >= len(shared) > 0
