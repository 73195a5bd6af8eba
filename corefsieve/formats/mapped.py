"""JSON that has other names for our fields, as in `json:text=body,clusters=coref`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import SettingError, unknown
from corefsieve.formats import native
from corefsieve.formats.records import expecting, records
from corefsieve.formats.table import Warn

# `spans` is a list of all the mentions, for files whose clusters hold only each one's `span_id`.
FIELDS = ("id", "text", "clusters", "mentions", "type", "start", "end", "spans", "span_id")


def field_names(mapping: str) -> dict[str, str]:
    """Return the file's name for each of our fields."""
    names = {field: field for field in FIELDS} | {"span_id": "id"}
    for pair in filter(str.strip, mapping.replace(";", ",").split(",")):
        ours, _, theirs = map(str.strip, pair.partition("="))
        if ours.lower() not in FIELDS:
            raise unknown("field", ours, FIELDS)
        if not theirs:
            raise SettingError(f"give the file's name for '{ours}', as in {ours}=NAME")
        names[ours.lower()] = theirs
    return names


def parse(
    lines: Iterable[str], path: Path, warn: Warn, mapping: str
) -> Iterator[AnnotatedDocument]:
    names = field_names(mapping)
    for line, record in records(lines, path):
        shape = f"the fields of the mapping; this record has {', '.join(list(record)[:20])}"
        with expecting(shape, path, line):
            ours = _renamed(record, names) | {"id": record.get(names["id"], f"{path.stem}-{line}")}
        yield native.read_record(ours, path, line, warn)


def _renamed(record: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    spans = {span[names["span_id"]]: span for span in record.get(names["spans"], ())}

    def mention(given: Any) -> dict[str, Any]:
        if not isinstance(given, dict | list):
            given = spans[given]
        ends = given if isinstance(given, list) else (given[names["start"]], given[names["end"]])
        return dict(zip(("start", "end"), ends, strict=True))

    def cluster(given: Any) -> dict[str, Any]:
        fields = {names["mentions"]: given} if isinstance(given, list) else given
        mentions = list(map(mention, fields[names["mentions"]]))
        return {"type": fields.get(names["type"]), "mentions": mentions}

    clusters = list(map(cluster, record[names["clusters"]]))
    return {"text": record[names["text"]], "clusters": clusters}
