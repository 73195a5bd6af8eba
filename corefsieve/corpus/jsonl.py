"""Records from JSON lines: one object a line, with a text and any other fields."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import IO, Any

from corefsieve.corpus.records import Failure, Record
from corefsieve.errors import InputError
from corefsieve.files import decode

MAX_LINE_BYTES = 64 * 2**20
MAX_NESTING = 100
_TOO_DEEP = f"JSON is nested more than {MAX_NESTING} deep"


def decode_line(data: bytes, path: str, number: int) -> str:
    if len(data) > MAX_LINE_BYTES:
        raise InputError(f"longer than the limit of {MAX_LINE_BYTES:,} bytes", path, number)
    if b"\0" in data:
        raise InputError("binary or UTF-16, not UTF-8 text; save it as UTF-8", path, number)
    return decode(data, path, number)


def numbered_lines(
    first: bytes, stream: IO[bytes], path: str
) -> Iterator[tuple[int, str] | Failure]:
    """Yield each line that is not blank, never holding more of one than the limit."""
    # These faults are the whole file's, so they get one message, not one a line.
    if b"\0" in first:
        decode_line(first, path, 1)
    if first.removeprefix(BOM_UTF8).strip() in (b"[", b"{"):
        raise InputError("indented or broken JSON; write one whole JSON object a line", path, 1)
    data, number = first, 1
    while data:
        try:
            if (line := decode_line(data, path, number)).strip():
                yield number, line
        except InputError as error:
            yield Failure(str(error))
            while data and not data.endswith(b"\n"):
                data = stream.readline(2**20)
        data, number = stream.readline(MAX_LINE_BYTES + 1), number + 1


def read_object(line: str, path: str, number: int) -> dict[str, Any]:
    """Parse one line. NaN and Infinity, which are not JSON, become null."""
    try:
        fields = json.loads(line.rstrip(), parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        cause = f"broken JSON: {error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise InputError(cause, path, number) from None
    except ValueError:
        raise InputError("a JSON number has too many digits", path, number) from None
    except RecursionError:
        raise InputError(_TOO_DEEP, path, number) from None
    if not isinstance(fields, dict):
        raise InputError("expected a JSON object, one a line", path, number)
    if _too_deep(fields):
        raise InputError(_TOO_DEEP, path, number)
    return fields


def text_record(fields: dict[str, Any], text_field: str, path: str, number: int) -> Record:
    """Take the text and the id out of an object. Its other fields are the record's `meta`."""
    if text_field not in fields:
        found = ", ".join(map(repr, list(fields)[:10])) or "no fields"
        cause = f"no field '{text_field}' (found {found}); name the text's with --text-field"
        raise InputError(cause, path, number)
    text = fields.pop(text_field)
    if not isinstance(text, str):
        raise InputError(f"field '{text_field}' is not a string", path, number)
    has_id = type(fields.get("id")) in (str, int, float)
    return Record(fields.pop("id") if has_id else f"{path}:{number}", text, fields, path, number)


def _too_deep(fields: dict[str, Any]) -> bool:
    level: list[Any] = [fields]
    for _ in range(MAX_NESTING):
        level = [
            item
            for value in level
            for item in (value.values() if isinstance(value, dict) else value)
            if isinstance(item, dict | list)
        ]
        if not level:
            return False
    return True
