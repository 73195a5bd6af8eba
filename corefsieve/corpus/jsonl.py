"""Records from JSON lines: one object a line, with a text and any other fields."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any

from corefsieve import files
from corefsieve.corpus.records import Failure, Record
from corefsieve.errors import InputError
from corefsieve.sources import conversation
from corefsieve.sources.rows import JsonRow


def objects(
    stream: IO[bytes], path: str
) -> Iterator[tuple[int, dict[str, Any], JsonRow] | Failure]:
    """Yield the object on each line that is not blank, with the line's number and its row."""
    number, opening, blank = 0, True, ""
    while data := stream.readline(files.MAX_LINE_BYTES + 1):
        number += 1
        line = ""
        try:
            line = files.decode_line(data, path, number)
            blank += "\ufeff" * data.startswith(BOM_UTF8)
            if not (raw := line.strip()):
                blank += line
                continue
            if opening and raw in ("[", "{"):
                break
            opening = False
            before, _, after = line.partition(raw)
            fields = as_object(files.parse_json(line, path, number), path, number)
            yield number, fields, JsonRow(blank + before, raw, after)
        except InputError as error:
            if opening and 0 in data:  # the whole file's fault gets one message, not one a line
                raise
            yield Failure(str(error), line and blank + line)
            while data and not data.endswith(b"\n"):
                data = stream.readline(2**20)
        blank = ""
    else:
        return
    raise InputError("indented or broken JSON; write one whole JSON object a line", path, number)


def as_object(value: Any, path: str, number: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("expected a JSON object, one a line", path, number)
    return value


def text_record(
    fields: dict[str, Any], row: JsonRow, text_field: str, path: str, number: int, name: str = ""
) -> Record:
    """Take the text or the messages, and the id, out of an object. The rest is its `meta`."""
    key = "messages" if text_field not in fields and "messages" in fields else text_field
    if key not in fields:
        found = ", ".join(map(repr, list(fields)[:10])) or "no fields"
        cause = f"no field '{text_field}' (found {found}); choose one with --text-field"
        raise InputError(cause, path, number)
    source = fields.pop(key)
    if key != text_field:
        try:
            source = conversation(source)
        except InputError as error:
            raise InputError(str(error), path, number) from None
    elif not isinstance(source, str):
        raise InputError(f"field '{text_field}' is not a string", path, number)
    has_id = type(fields.get("id")) in (str, int, float)
    own = fields.pop("id") if has_id else name or f"{path}:{number}"
    return Record(own, source, fields, path, number, replace(row, field=key))
