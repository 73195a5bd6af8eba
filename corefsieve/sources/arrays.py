"""A file that is one JSON value: an array of records, a list of messages, or a single record."""

from collections.abc import Iterator
from typing import Any

from corefsieve.files import JSON, parse_json
from corefsieve.sources.messages import is_conversation
from corefsieve.sources.rows import JsonRow, next_value


def read_array(text: str, path: str) -> Iterator[tuple[int, JsonRow, Any]]:
    """Yield each record with its line and its row. The rows, joined, are the whole file."""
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
