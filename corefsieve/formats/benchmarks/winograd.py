"""The benchmarks that need world knowledge: the Winograd collection, KnowRef and DPR."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from corefsieve.document.offsets import Range
from corefsieve.errors import InputError
from corefsieve.files import parse_json, read_text
from corefsieve.formats.benchmarks.item import Candidate, Item, locate, occurrences, unbracket
from corefsieve.formats.markup import read_xml


def read_wsc(path: Path) -> Iterator[Item]:
    """Read the XML of the Winograd Schema collection, which PDP shares."""
    for number, schema in enumerate(read_xml(path).iter("schema"), 1):
        before, word, after = (_words(schema.find(f"text/{t}")) for t in ("txt1", "pron", "txt2"))
        answers = [_words(answer) for answer in schema.iterfind("answers/answer")]
        letter = _words(schema.find("correctAnswer")).rstrip(". ").upper()
        letters = [chr(ord("A") + index) for index in range(len(answers))]
        if not word or letter not in letters:
            raise InputError(
                f"schema {number} needs <pron>, <answers> and the letter of one in <correctAnswer>",
                path,
            )
        before += " " if before else ""
        text = before + word + ("" if re.match(r"[.,;:!?]|$", after) else " ") + after
        pronoun = len(before), len(before) + len(word)
        candidates = tuple(locate(answer, text, pronoun) for answer in answers)
        yield Item(str(number), text, pronoun, candidates, frozenset({letters.index(letter)}))


def _words(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def read_knowref(path: Path) -> Iterator[Item]:
    """Read KnowRef's JSON list."""
    records = parse_json(read_text(path), path)
    if not isinstance(records, list):
        raise InputError("expected a JSON list of items", path)
    for number, record in enumerate(records, 1):
        marked, *names, right = (
            _knowref_field(record, name, number, path)
            for name in ("sentence_with_pronoun", "candidate0", "candidate1", "correct_candidate")
        )
        text, ranges = unbracket(marked)
        if not ranges:
            raise InputError(f"item {number} has no [pronoun] in square brackets", path)
        answers = _named(right, names)
        if not answers:
            raise InputError(f"item {number}: the answer '{right}' is neither candidate", path)
        candidates = tuple(locate(name, text, ranges[0]) for name in names)
        yield Item(str(number), text, ranges[0], candidates, answers, group=str(number))


def _knowref_field(record: Any, name: str, number: int, path: Path) -> str:
    value = record.get(name) if isinstance(record, dict) else None
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if not isinstance(value, str):
        raise InputError(f"item {number} has no text under '{name}'", path)
    return value


def _named(answer: str, names: list[str]) -> frozenset[int]:
    words = answer.lower().split()
    return frozenset(index for index, name in enumerate(names) if name.lower().split() == words)


def swap_names(item: Item) -> Item | None:
    """The item with its two names in each other's places, or None if they cannot be told apart."""
    names = [candidate.text for candidate in item.candidates]
    places = sorted((at, i) for i, name in enumerate(names) for at in occurrences(name, item.text))
    starts = {at for at, _ in places}
    if any(candidate.range not in starts for candidate in item.candidates):
        return None
    text, done = "", 0
    moved: dict[Range, Range] = {}
    for (start, end), index in sorted([*places, (item.pronoun, -1)]):
        if start < done:
            return None
        text += item.text[done:start]
        words = item.text[start:end] if index < 0 else names[1 - index]
        moved[start, end] = len(text), len(text) + len(words)
        text, done = text + words, end
    others = [candidate.range for candidate in reversed(item.candidates)]
    return Item(
        id=f"{item.id}-swapped",
        text=text + item.text[done:],
        pronoun=moved[item.pronoun],
        candidates=tuple(
            Candidate(name, moved[at] if at else None)
            for name, at in zip(names, others, strict=True)
        ),
        answers=frozenset(1 - index for index in item.answers),
        tags={"order": "swapped"},
        group=item.group,
    )


def read_dpr(path: Path) -> Iterator[Item]:
    """Read blocks of four lines: sentence, pronoun, two candidates with a comma between, answer."""
    lines = [(n, line.strip()) for n, line in enumerate(read_text(path).splitlines(), 1)]
    blocks = (list(block) for filled, block in groupby(lines, lambda at: bool(at[1])) if filled)
    for number, block in enumerate(blocks, 1):
        line = block[0][0]
        if len(block) != 4:
            raise InputError(
                "expected four lines (sentence, pronoun, candidates, answer), then a blank one; "
                f"found {len(block)}",
                path,
                line,
            )
        text, word, listed, right = (content for _, content in block)
        names = [name.strip() for name in listed.split(",")]
        answers = _named(right, names)
        if not answers:
            raise InputError(f"the answer '{right}' is not among '{listed}'", path, line + 3)
        places = occurrences(word, text)
        if not places:
            raise InputError(f"the sentence does not hold '{word}'", path, line + 1)
        # Where the word occurs twice, the pronoun in question follows both candidates.
        after = max((at[1] for name in names for at in occurrences(name, text)[:1]), default=0)
        pronoun = next((at for at in places if at[0] >= after), places[0])
        candidates = tuple(locate(name, text, pronoun) for name in names)
        yield Item(str(number), text, pronoun, candidates, answers)
