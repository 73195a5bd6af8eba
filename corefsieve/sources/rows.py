"""A record as its file has it, so that the file can be written back with one value changed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from corefsieve.files import JSON, parse_json
from corefsieve.sources.messages import is_conversation

_NOT_BETWEEN_VALUES = re.compile(r"[^\s,:]")


@dataclass(frozen=True, slots=True)
class Row:
    """A file is its rows, one after another. The first holds the header, and the last the end."""

    before: str = ""
    raw: str = ""
    after: str = ""

    def holding(self, value: Any) -> str:
        """Return the row with this value in the place of its text."""
        return self.before + self._written(value) + self.after

    @property
    def original(self) -> str:
        return self.before + self.raw + self.after

    def _written(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True, slots=True)
class PageRow(Row):
    encoding: str = "utf-8"  # in which the page was read


@dataclass(frozen=True, slots=True)
class TableRow(Row):
    """`raw` is one cell, with its quotation marks if it has any."""

    delimiter: str = ","
    quoted: bool = False

    def _written(self, value: Any) -> str:
        text: str = value
        if text.startswith(tuple("=+-@")) and not self.raw[self.quoted :].startswith(text[0]):
            text = f"'{text}"  # a name must not turn the cell into a formula
        special = f"{self.delimiter}\r\n" + '"' * (self.delimiter != "\t")
        if self.quoted or any(text.count(mark) > self.raw.count(mark) for mark in special):
            return '"' + text.replace('"', '""') + '"'
        return text


@dataclass(frozen=True, slots=True)
class JsonRow(Row):
    """`raw` is an object with the text under `field`, or else the value to replace."""

    field: str | None = None

    def _written(self, value: Any) -> str:
        start = 0 if self.field is None else _members(self.raw, 0)[self.field]
        text = self.raw
        for begin, end, new in sorted(_changes(self.raw, start, value), reverse=True):
            escaped = text[begin:end].isascii() and "\\u" in text[begin:end]
            text = text[:begin] + json.dumps(new, ensure_ascii=escaped) + text[end:]
        return text


def _changes(raw: str, start: int, new: Any) -> Iterator[tuple[int, int, Any]]:
    """Yield the smallest values that differ, so that all others stay as they were written."""
    old, end = JSON.raw_decode(raw, start)
    if old == new:
        return
    if isinstance(old, dict | list) and type(old) is type(new) and len(old) == len(new):
        members = _members(raw, start)
        if isinstance(new, list) or members.keys() == new.keys():
            for key, place in members.items():
                yield from _changes(raw, place, new[key])
            return
    yield start, end, new


def _members(raw: str, start: int) -> dict[Any, int]:
    """Return where each value of an object or an array begins."""
    places: dict[Any, int] = {}
    end = start + 1
    while raw[place := next_value(raw, end)] not in "]}":
        key = len(places)
        if raw[start] == "{":
            key, end = JSON.raw_decode(raw, place)
            place = next_value(raw, end)
        places[key], end = place, JSON.raw_decode(raw, place)[1]
    return places


def next_value(valid_json: str, position: int) -> int:
    """Skip the white space and the comma or colon before a value."""
    found = _NOT_BETWEEN_VALUES.search(valid_json, position)
    return found.start() if found else len(valid_json)


def read_array(text: str, path: str) -> Iterator[tuple[int, JsonRow, Any]]:
    """Yield each record of a JSON file with its line and row. The rows, joined, are the file."""
    body = text.removeprefix("\ufeff")
    whole, mark = parse_json(body, path), len(text) - len(body)
    start = next_value(text, mark)
    if not isinstance(whole, list) or not whole or is_conversation(whole):
        end = len(text.rstrip())
        yield 1, JsonRow(text[:start], text[start:end], text[end:]), whole
        return
    done, end, line, counted = 0, start + 1, 1, 0
    for number, value in enumerate(whole, 1):
        _, end = JSON.raw_decode(text, start := next_value(text, end))
        line, counted = line + text.count("\n", counted, start), start
        after = text[end:] if number == len(whole) else ""
        yield line, JsonRow(text[done:start], text[start:end], after), value
        done = end
