"""The changes that a person can make, each as what it adds to the corrections."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from corefsieve.annotation.answers import Answer
from corefsieve.annotation.corrections import Corrections
from corefsieve.document.offsets import Range, character_range, token_range
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError


class Edit(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    action: Literal[
        "add", "delete", "resize", "move", "merge", "detach", "split", "type", "yes", "no",
        "done", "reopen", "undo", "redo",
    ]  # fmt: skip
    span: Range | None = None
    other: Range | None = None  # the new edges, or a mention of the other entity
    type: str = Field("", max_length=60)
    revision: int = 0  # of the document as the person saw it


def applied(edit: Edit, fixed: Corrections, shown: Answer, document: Document) -> Corrections:
    """Return the corrections after an edit to the answer that was shown."""
    if edit.action == "reopen":
        return replace(fixed, done=False)
    if edit.action == "done":
        groups = {span: number for number, spans in enumerate(shown.entities) for span in spans}
        types = {spans[0]: name for spans, name in zip(shown.entities, shown.types, strict=True)}
        return Corrections(groups, types=types, settled=True, done=True)
    span = _whole_words(edit.span, document)
    entity = shown.entity_of(span)
    rest = [each for each in entity if each != span]
    match edit.action:
        case "add":
            return fixed.joined([span])
        case "delete":
            return fixed.without(span)
        case "detach":
            return fixed.parted([span], _fixed_first(rest, fixed)).opened(span)
        case "split":
            staying, leaving = entity[: entity.index(span)], entity[entity.index(span) :]
            return fixed.parted(leaving, staying).joined(staying).opened(span)
        case "type":
            return fixed.typed(entity, edit.type.strip())
    other = _whole_words(edit.other, document)
    if edit.action == "resize" and not any(map(str.isalnum, document.text[slice(*other)])):
        raise InputError("A mention needs a word in it.")
    if other == span:
        return fixed
    match edit.action:
        case "resize":
            return fixed.joined([span, *_fixed_first(rest, fixed)[:1]]).resized(span, other)
        case "merge":
            return fixed.joined(entity + shown.entity_of(other))
        case "no" if _are_fixed(span, other, fixed):
            return fixed.parted([span], [other])
        case "no":
            return fixed.banned(span, other)
        case "move" if other not in entity:
            return fixed.parted([span], _fixed_first(rest, fixed)).joined([span, other])
    return fixed.joined([span, other])


def _are_fixed(one: Range, other: Range, fixed: Corrections) -> bool:
    return fixed.groups.get(one, -1) == fixed.groups.get(other)


def _fixed_first(spans: list[Range], fixed: Corrections) -> list[Range]:
    """The surest stand-in for an entity is a mention that a person has placed, then its first."""
    return sorted(spans, key=lambda span: span not in fixed.groups)


def _whole_words(span: Range | None, document: Document) -> Range:
    if span is None:
        raise InputError("pick a mention first")
    return character_range(document, *token_range(document, *span))
