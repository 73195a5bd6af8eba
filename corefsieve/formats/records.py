"""JSON objects, one a line or indented, with errors that name the line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corefsieve.errors import InputError
from corefsieve.files import JSON, json_faults, shallow


def records(lines: Iterable[str], path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each object with its line. A list stands for its items."""
    remaining = iter(lines)
    for number, line in enumerate(remaining, 1):
        if line.strip() in ("{", "[", "[{"):
            line = "\n".join(part.rstrip("\r\n") for part in (line, *remaining))
        for at, value in _values(line.rstrip(), path, number):
            for record in value if isinstance(value, list) else [value]:
                if not isinstance(record, dict):
                    raise InputError("expected a JSON object", path, at)
                yield at, record


def _values(text: str, path: Path, first: int) -> Iterator[tuple[int, Any]]:
    position, line = 0, first
    while position < len(text):
        if text[position].isspace():
            line += text[position] == "\n"
            position += 1
            continue
        with json_faults(path, first):
            value, end = JSON.raw_decode(text, position)
            shallow(value, text[position:end])
        yield line, value
        line, position = line + text.count("\n", position, end), end


@contextmanager
def expecting(shape: str, path: Path, line: int | None) -> Iterator[None]:
    """Turn the failure to take a record apart into a message that says what it should be."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{error} is missing; expected {shape}", path, line) from None
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError):
        raise InputError(f"expected {shape}", path, line) from None


def offsets(pair: Any) -> tuple[int, int]:
    """Take two whole numbers, which a data frame may have saved as 3.0."""
    start, end = pair
    if int(start) != start or int(end) != end:
        raise TypeError
    return int(start), int(end)
