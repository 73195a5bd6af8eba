"""One document's labels: our JSON format, with the corrections under `meta.annotate`."""

from pathlib import Path
from typing import Any, NamedTuple

from corefsieve.errors import InputError
from corefsieve.files import json_line, parse_json, read_text, write_text
from corefsieve.formats import native
from corefsieve.formats.records import expecting
from corefsieve.web.editor.answers import Answer
from corefsieve.web.editor.corrections import Corrections

VERSION = 2  # 1 had no `before` and no `stand_ins`


class Labels(NamedTuple):
    text: str
    corrections: Corrections
    revision: int = 0  # how many times it has been saved
    scheme: int = 0  # which of the adapted schemes it was begun with; 0 for none


def save(path: Path, name: str, labels: Labels, answer: Answer, source: str) -> None:
    """The file holds the text, so it is no more readable than the `source`."""
    text, corrections, revision, scheme = labels
    notes = {"version": VERSION, "revision": revision, "scheme": scheme, **corrections.to_dict()}
    clusters = [
        {
            "id": number,
            "type": entity_type,
            "mentions": [{"start": s, "end": e, "text": text[s:e]} for s, e in spans],
        }
        for number, (spans, entity_type) in enumerate(
            zip(answer.entities, answer.types, strict=True)
        )
    ]
    record = {"version": native.VERSION, "id": name, "text": text, "meta": {"annotate": notes}}
    write_text(path, json_line(record | {"clusters": clusters}), [source])


def load(path: Path) -> Labels:
    return _read(path)[1]


def name_and_text(path: Path) -> tuple[str, str]:
    record, labels = _read(path)
    return str(record.get("id")), labels.text


def rename(path: Path, name: str) -> None:
    write_text(path, json_line(_read(path)[0] | {"id": name}), [path])


def _read(path: Path) -> tuple[dict[str, Any], Labels]:
    if path.is_symlink():
        raise InputError("a link, where a file of labels should be", path)
    record = parse_json(read_text(path), path)
    with expecting("a file that annotate wrote", path, None):
        notes = record["meta"]["annotate"]
        if notes["version"] not in (1, VERSION):
            cause = f"labels of version {notes['version']!r} need a newer corefsieve"
            raise InputError(cause, path)
        numbers = int(notes["revision"]), int(notes["scheme"])
        return record, Labels(str(record["text"]), Corrections.from_dict(notes), *numbers)
