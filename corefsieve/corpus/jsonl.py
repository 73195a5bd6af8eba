"""Records from JSON lines: one object a line, with a text and any other fields."""

from collections.abc import Iterator
from typing import IO, Any

from corefsieve import files
from corefsieve.corpus.records import Failure, Record
from corefsieve.errors import InputError
from corefsieve.sources import conversation


def objects(stream: IO[bytes], path: str) -> Iterator[tuple[int, dict[str, Any]] | Failure]:
    """Yield the object on each line that is not blank, with the line's number."""
    number, opening = 0, True
    while data := stream.readline(files.MAX_LINE_BYTES + 1):
        number += 1
        try:
            if (line := files.decode_line(data, path, number)).strip():
                if opening and line.strip() in ("[", "{"):
                    break
                opening = False
                yield number, as_object(files.parse_json(line, path, number), path, number)
        except InputError as error:
            if opening and 0 in data:  # the whole file's fault gets one message, not one a line
                raise
            yield Failure(str(error))
            while data and not data.endswith(b"\n"):
                data = stream.readline(2**20)
    else:
        return
    raise InputError("indented or broken JSON; write one whole JSON object a line", path, number)


def as_object(value: Any, path: str, number: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError("expected a JSON object, one a line", path, number)
    return value


def text_record(
    fields: dict[str, Any], text_field: str, path: str, number: int, name: str = ""
) -> Record:
    """Take the text or the messages, and the id, out of an object. The rest is its `meta`."""
    has_id = type(fields.get("id")) in (str, int, float)
    if text_field not in fields and "messages" in fields:
        try:
            chat = conversation(fields.pop("messages"))
        except InputError as error:
            raise InputError(str(error), path, number) from None
        own = fields.pop("id") if has_id else name or f"{path}:{number}"
        return Record(own, chat, fields, path, number)
    if text_field not in fields:
        found = ", ".join(map(repr, list(fields)[:10])) or "no fields"
        cause = f"no field '{text_field}' (found {found}); choose one with --text-field"
        raise InputError(cause, path, number)
    text = fields.pop(text_field)
    if not isinstance(text, str):
        raise InputError(f"field '{text_field}' is not a string", path, number)
    own = fields.pop("id") if has_id else name or f"{path}:{number}"
    return Record(own, text, fields, path, number)
