"""A record as its file has it, so that the file can be written back with one value changed."""

import json
import re
from dataclasses import dataclass
from typing import Any

from corefsieve.files import JSON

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
        start, end = self._place()
        old = self.raw[start:end]
        if JSON.decode(old) == value:
            return self.raw
        new = json.dumps(value, ensure_ascii=old.isascii() and "\\u" in old)
        return self.raw[:start] + new + self.raw[end:]

    def _place(self) -> tuple[int, int]:
        place, end = (0, len(self.raw)), self.raw.find("{") + 1
        while self.field is not None and self.raw[start := next_value(self.raw, end)] != "}":
            key, end = JSON.raw_decode(self.raw, start)
            _, end = JSON.raw_decode(self.raw, start := next_value(self.raw, end))
            if key == self.field:
                place = start, end
        return place


def next_value(valid_json: str, position: int) -> int:
    """Skip the white space and the comma or colon before a value."""
    found = _NOT_BETWEEN_VALUES.search(valid_json, position)
    return found.start() if found else len(valid_json)
