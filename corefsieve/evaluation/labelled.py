"""Texts with a label for each pronoun: the pieces of the wide set, and the working texts."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distributions
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

from corefsieve.document.offsets import Range, token_range
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_lines, read_text
from corefsieve.formats.benchmarks import files_in
from corefsieve.formats.records import expecting, offsets, records
from corefsieve.lexicon.pronouns import PRONOUNS

_SHAPE = 'an "id", a "text", and the offsets of its pronouns under "entities" and "none"'
_LABELS = "benchmarks/labels/working.jsonl"  # model-made; they hold offsets, and no text


@dataclass(frozen=True, slots=True)
class Labelled:
    """A text with a label for each of its third-person pronouns. Ranges count characters."""

    name: str  # split/genre/file
    text: str
    entities: list[tuple[list[Range], list[Range]]]  # the pronouns, and the phrases that name them
    nameless: list[Range]  # pronouns that no one phrase names

    @classmethod
    def of(cls, name: str, text: str, record: dict[str, Any]) -> "Labelled":
        def ranges(spans: list[list[int]]) -> list[Range]:
            return [offsets(span[:2]) for span in spans]

        entities = [(ranges(e["pronouns"]), ranges(e["names"])) for e in record["entities"]]
        return cls(name, text, entities, ranges(record["none"]))

    @property
    def genre(self) -> str:
        return self.name.split("/")[1]

    def example(self, document: Document) -> Example:
        def tokens(spans: Sequence[Range]) -> Iterator[Range]:
            for span in spans:
                with suppress(InputError):  # in markup, which is not parsed
                    yield token_range(document, *span)

        clusters = [list(tokens(pronouns + names)) for pronouns, names in self.entities]
        return Example(document, clusters, False, frozenset(tokens(self.nameless)), True)


def labelled_pieces(paths: Sequence[Path]) -> list[Labelled]:
    """Read these files, and the `.jsonl` files in these folders. A file's name is its genre."""
    found = []
    for file in files_in(paths, "*.jsonl"):
        for line, record in records(read_lines(file), file):
            with expecting(_SHAPE, file, line):
                name = f"{file.parent.name}/{file.stem}/{record['id']}"
                found.append(piece := Labelled.of(name, record["text"], record))
                for start, end in chain(piece.nameless, *(own for own, _ in piece.entities)):
                    if (word := piece.text[start:end]).lower() not in PRONOUNS:
                        cause = f"characters {start}-{end} are {word[:40]!r}, and not a pronoun"
                        raise InputError(cause, file, line)
    if not found:
        raise InputError("holds no labelled pieces", paths[0])
    return found


def labelled_texts(paths: Sequence[Path]) -> list[Labelled]:
    """Return the working texts among these. Labels go by the text, so a file may be moved."""
    labels, found = _labels_in_clone(), []
    by_text = {record["sha256"]: record for _, record in records(read_lines(labels), labels)}
    for path in paths:
        files = [each for each in sorted(path.rglob("*")) if each.suffix in (".txt", ".md")]
        for text in map(read_text, files if path.is_dir() else [path]):
            if record := by_text.get(sha256(text.encode()).hexdigest()[:16]):
                found.append(Labelled.of(record["file"], text, record))
    if not found:
        raise InputError("holds none of the working texts that have labels", paths[0])
    return found


def _labels_in_clone() -> Path:
    """Look in the clone that this runs in, or that pip installed it from."""
    origins = filter(
        None, (d.read_text("direct_url.json") for d in distributions(name="corefsieve"))
    )
    clones = [url2pathname(urlparse(json.loads(origin)["url"]).path) for origin in origins]
    for labels in (Path(each, _LABELS) for each in (str(Path(__file__).parents[2]), ".", *clones)):
        if labels.is_file():
            return labels
    raise InputError("the labels of the working texts are not installed; run this in a clone")
