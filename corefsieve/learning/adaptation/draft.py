"""A scheme in the making, with the evidence for each change."""

from dataclasses import dataclass, field
from typing import Any

from corefsieve.schemes import Scheme
from corefsieve.schemes.loading import overlay

Key = tuple[str, ...]


@dataclass(slots=True)
class Draft:
    base: Scheme
    scheme: Scheme
    notes: dict[Key, str] = field(default_factory=dict)
    lessons: list[str] = field(default_factory=list)  # the words learnt, in plain sentences

    def set(self, key: Key, value: Any, evidence: str) -> None:
        self.scheme = with_setting(self.scheme, key, value)
        self.notes[key] = evidence


def with_setting(scheme: Scheme, key: Key, value: Any) -> Scheme:
    for name in reversed(key):
        value = {name: value}
    return Scheme.model_validate(overlay(scheme.model_dump(), value))
