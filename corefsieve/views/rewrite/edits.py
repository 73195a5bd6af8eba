"""Changes to a text as data, with the way back and the map between offsets."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from corefsieve.errors import InputError

JSON_VERSION = 1


@dataclass(frozen=True, slots=True)
class Edit:
    """`old`, from `start` up to `end` of the original, became `new`, from `new_start` on."""

    start: int
    end: int
    old: str
    new: str
    kind: str  # pronoun, description, surname, speaker, or verb for one made to agree
    cluster: int | None  # none for a split antecedent or a speaker outside every cluster
    name: str
    confidence: float
    new_start: int = 0
    new_end: int = 0


@dataclass(frozen=True, slots=True)
class Rewriting:
    """A rewritten text with its edits, in text order."""

    text: str
    edits: tuple[Edit, ...]

    def undo(self) -> str:
        """Return the original text."""
        pieces, done = [], 0
        for edit in self.edits:
            if self.text[edit.new_start : edit.new_end] != edit.new:
                raise InputError(f"the text does not hold '{edit.new}' at {edit.new_start}")
            pieces += [self.text[done : edit.new_start], edit.old]
            done = edit.new_end
        return "".join([*pieces, self.text[done:]])

    def to_new(self, offset: int) -> int:
        """Map an offset in the original. One inside an edit goes to the edit's start."""
        passed = bisect_right(self.edits, offset, key=lambda edit: edit.start)
        if not passed:
            return offset
        edit = self.edits[passed - 1]
        return edit.new_start if offset < edit.end else offset - edit.end + edit.new_end

    def to_old(self, offset: int) -> int:
        """Map an offset in the new text. One inside an edit goes to the edit's start."""
        passed = bisect_right(self.edits, offset, key=lambda edit: edit.new_start)
        if not passed:
            return offset
        edit = self.edits[passed - 1]
        return edit.start if offset < edit.new_end else offset - edit.new_end + edit.end

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON form."""
        return {"version": JSON_VERSION, "text": self.text, "edits": list(map(asdict, self.edits))}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Rewriting":
        """Read the JSON form."""
        if stored.get("version") != JSON_VERSION:
            raise InputError(f"expected edits of version {JSON_VERSION}")
        try:
            return cls(stored["text"], tuple(Edit(**edit) for edit in stored["edits"]))
        except (KeyError, TypeError) as error:
            raise InputError(f"not a text with its edits: {error}") from None


def apply_edits(text: str, edits: Iterable[Edit], start: int, end: int) -> Rewriting:
    """Edit a range of a text. The offsets that come back count from the range's start."""
    pieces, placed = [], []
    done, length = start, 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += [text[done : edit.start], edit.new]
        new_start = length + edit.start - done
        done, length = edit.end, new_start + len(edit.new)
        placed.append(
            replace(
                edit,
                start=edit.start - start,
                end=done - start,
                new_start=new_start,
                new_end=length,
            )
        )
    return Rewriting("".join([*pieces, text[done:end]]), tuple(placed))
