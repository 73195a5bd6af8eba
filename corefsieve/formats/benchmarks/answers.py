"""Another system's answers to a pronoun benchmark."""

import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.formats.benchmarks.item import Item
from corefsieve.formats.benchmarks.tables import SEPARATORS, TRUTH, cells_of, column_name

ID_COLUMNS = ("id", "sentid")
ANSWER_COLUMNS = (("acoref", "bcoref"), ("a", "b", "c", "d", "e", "neither"), ("answer",))
NO_CANDIDATE = {"", "-", "none", "neither"}


class Answer(NamedTuple):
    """The candidates chosen and, if given, the probability of each and of none."""

    chosen: frozenset[int]
    probabilities: tuple[float, ...] | None = None


def read_answers(
    path: Path, items: Sequence[Item], warn: Callable[[str], None], optional: Sequence[Item] = ()
) -> dict[str, Answer]:
    """Read rows of an item's id and its answer. Of repeated ids the first wins.

    An answer is TRUE or FALSE for each candidate, a probability for each and for none, or one
    cell with a candidate's letter or words.
    """
    by_id = {item.id.lower(): item for item in (*items, *optional)}
    if len(by_id) < len(items) + len(optional):
        raise InputError("the benchmark files repeat an id; score them one at a time", path)
    text = read_text(path)
    tables = (_in_order(cells_of(text, separator, path)) for separator in SEPARATORS)
    rows = next((t for t in tables if any(cells[0].lower() in by_id for _, cells in t)), None)
    if rows is None:
        raise InputError(f"no row starts with an item's id, such as '{items[0].id}'", path)
    answers: dict[str, Answer] = {}
    for line, (name, *values) in rows:
        item = by_id.get(name.lower())
        if item is None:
            warn(f"{path}, line {line}: '{name}' is no item of the benchmark")
        elif item.id in answers:
            warn(f"{path}, line {line}: a second answer for '{name}' is ignored")
        elif answer := _answer(values, item):
            answers[item.id] = answer
        else:
            raise InputError(
                f"{values} is not TRUE or FALSE for each candidate, a probability for each and for "
                "none, or a candidate's letter or words",
                path,
                line,
            )
    if missing := [item.id for item in items if item.id not in answers]:
        warn(f"{path}: no answer for {len(missing)} of {len(items)} items, first '{missing[0]}'")
    return answers


def _in_order(rows: Iterable[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Each row as its id and its answer, wherever a header puts their columns."""
    ordered: list[tuple[int, list[str]]] = []
    columns: list[int] = []
    for line, cells in rows:
        header = [column_name(cell) for cell in cells]
        if ids := _find(ID_COLUMNS, header)[:1]:
            named = next(filter(None, (_find(names, header) for names in ANSWER_COLUMNS)), None)
            columns = ids + (named or [i for i in range(len(header)) if i not in ids])
        elif columns:
            ordered.append((line, [cells[i].strip() if i < len(cells) else "" for i in columns]))
        else:
            ordered.append((line, [cell.strip() for cell in cells]))
    return ordered


def _find(names: Iterable[str], header: list[str]) -> list[int]:
    return [header.index(name) for name in names if name in header]


def _answer(values: list[str], item: Item) -> Answer | None:
    values = [value.lower() for value in values]
    while len(values) > 1 and not values[-1]:
        values.pop()
    count = len(item.candidates)
    if len(values) == count and all(value in TRUTH for value in values):
        return Answer(frozenset(index for index, value in enumerate(values) if TRUTH[value]))
    if len(values) == count + 1:
        return _most_probable(values)
    if len(values) != 1:
        return None
    if values[0] in NO_CANDIDATE:
        return Answer(frozenset())
    for index, candidate in enumerate(item.candidates):
        names = chr(ord("a") + index), candidate.text.lower().removeprefix("the ")
        if values[0].removeprefix("the ") in names:
            return Answer(frozenset({index}))
    return None


def _most_probable(values: list[str]) -> Answer | None:
    try:
        numbers = tuple(map(float, values))
    except ValueError:
        return None
    if min(numbers) < 0 or not 0 < sum(numbers) < math.inf:
        return None
    return Answer(frozenset({numbers.index(max(numbers))} - {len(numbers) - 1}), numbers)
