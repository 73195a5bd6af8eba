"""Our model-made labels for the pronouns of working texts. They hold offsets, and no text."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from corefsieve.document.offsets import Range, token_range
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text

LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True, slots=True)
class Labelled:
    """A text with a label for each of its third-person pronouns. Ranges count characters."""

    name: str  # split/genre/file
    text: str
    entities: list[tuple[list[Range], list[Range]]]  # the pronouns, and the phrases that name them
    nameless: list[Range]  # pronouns that no one phrase names

    @classmethod
    def of(cls, name: str, text: str, record: dict[str, Any]) -> "Labelled":
        entities = [(_ranges(e["pronouns"]), _ranges(e["names"])) for e in record["entities"]]
        return cls(name, text, entities, _ranges(record["none"]))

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


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


@cache
def _records() -> dict[str, str]:
    """Index the lines of the label files by their text, so that a file may be moved or renamed."""
    lines = read_text(LABELS / "working.jsonl").splitlines()
    return {json.loads(line)["sha256"]: line for line in lines}


def labelled_texts(paths: Sequence[Path]) -> list[Labelled]:
    """Return those of the texts in these files and folders that have labels."""
    found = []
    for path in paths:
        files = [each for each in sorted(path.rglob("*")) if each.suffix in (".txt", ".md")]
        for text in map(read_text, files if path.is_dir() else [path]):
            if line := _records().get(fingerprint(text)):
                record = json.loads(line)
                found.append(Labelled.of(record["file"], text, record))
    if not found:
        raise InputError("holds none of the working texts that have labels", paths[0])
    return found


def _ranges(spans: list[list[int]]) -> list[Range]:
    return [(span[0], span[1]) for span in spans]
