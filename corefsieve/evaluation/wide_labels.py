"""Model-labelled pronouns in many kinds of text, each piece with its labels on one JSON line."""

import json
from collections.abc import Sequence
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.evaluation.working_labels import Labelled
from corefsieve.files import read_text


def labelled_pieces(paths: Sequence[Path]) -> list[Labelled]:
    """Read these files, and the `.jsonl` files in these folders. A file's name is its genre."""
    found = []
    for path in paths:
        for file in sorted(path.rglob("*.jsonl")) if path.is_dir() else [path]:
            for number, line in enumerate(read_text(file).split("\n"), 1):
                if line.strip():
                    found.append(_piece(line, file, number))
    if not found:
        raise InputError("holds no .jsonl file of labelled pieces", paths[0])
    return found


def _piece(line: str, file: Path, number: int) -> Labelled:
    try:
        record = json.loads(line)
        return Labelled.of(f"{file.parent.name}/{file.stem}/{record['id']}", record["text"], record)
    except (ValueError, LookupError, TypeError):
        cause = f"line {number} is not a record with an id, a text, entities and none"
        raise InputError(cause, file) from None
