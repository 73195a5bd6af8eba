"""A scheme in the making, with the evidence for each change."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from corefsieve.files import read_text, write_text
from corefsieve.schemes import Scheme
from corefsieve.schemes.loading import changed, overlay

Key = tuple[str, ...]
NEVER = "non_referring"


class Fact(NamedTuple):
    kind: str  # a field of a lexicon entry, or one of the lexicon's lists
    phrase: str
    value: str | bool = True  # or a second phrase

    def added_to(self, scheme: Scheme) -> Scheme:
        kind, phrase, value = self
        if kind in ("gender", "animacy", "collective"):
            return changed(scheme, {"lexicon": {"entries": {phrase: {kind: value}}}})
        items = *getattr(scheme.lexicon, kind), phrase if kind == NEVER else (phrase, value)
        lexicon = scheme.lexicon.model_copy(update={kind: items})
        return scheme.model_copy(update={"lexicon": lexicon})

    def __str__(self) -> str:
        wording = {
            "gender": f"is {self.value}", "animacy": 'takes "he" or "she"',
            "collective": 'can be "they"', "aliases": f'is also called "{self.value}"',
            "is_a": f'can be called "the {self.value}"', NEVER: "never refers",
        }  # fmt: skip
        return f'"{self.phrase}" {wording[self.kind]}.'


@dataclass(slots=True)
class Draft:
    base: Scheme
    scheme: Scheme
    notes: dict[Key, str] = field(default_factory=dict)
    facts: list[Fact] = field(default_factory=list)

    def set(self, key: Key, value: Any, evidence: str) -> None:
        self.scheme = with_setting(self.scheme, key, value)
        self.notes[key] = evidence

    def save(self, path: Path) -> None:
        parts = self.scheme.model_dump(mode="json"), list(self.notes.items()), self.facts
        write_text(path, json.dumps(parts))

    @classmethod
    def load(cls, base: Scheme, path: Path) -> "Draft":
        table, notes, facts = json.loads(read_text(path))
        noted = {tuple(key): note for key, note in notes}
        return cls(base, Scheme.model_validate(table), noted, [Fact(*each) for each in facts])


def with_setting(scheme: Scheme, key: Key, value: Any) -> Scheme:
    for name in reversed(key):
        value = {name: value}
    return Scheme.model_validate(overlay(scheme.model_dump(), value))
