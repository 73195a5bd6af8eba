"""The changes that a person can make, each as what it adds to the corrections."""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from corefsieve.document.offsets import Range, character_range, token_range
from corefsieve.document.parsed import Document
from corefsieve.errors import InputError
from corefsieve.web.editor.answers import Answer
from corefsieve.web.editor.corrections import Corrections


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
    digest: str | None = None  # of its text, since a row's name passes to another when rows move


def applied(edit: Edit, fixed: Corrections, shown: Answer, document: Document) -> Corrections:
    """Return the corrections after an edit to the answer that was shown."""
    if edit.action == "done":
        groups = {span: number for number, spans in enumerate(shown.entities) for span in spans}
        types = {spans[0]: name for spans, name in zip(shown.entities, shown.types, strict=True)}
        before = fixed.before if fixed.settled else fixed
        return Corrections(groups, types=types, settled=True, done=True, before=before)
    # An edit to a document that is done must outlast its reopening.
    before = fixed.before and _changed(edit, fixed.before, shown, document)
    return replace(_changed(edit, fixed, shown, document), before=before)


def reopened(fixed: Corrections, resolve: Callable[[Corrections], Answer]) -> Corrections:
    """Bring the open questions back, and keep the approved answer though our guesses now differ."""
    if (before := fixed.before) is None:
        return replace(fixed, done=False)
    approved, guessed = fixed.entities(), resolve(before).entities
    for spans in approved:
        if spans not in guessed:
            before = before.joined(spans).opened(spans[0])
    strays = {span for spans in guessed for span in spans} - fixed.groups.keys()
    before = replace(before, removed=before.removed | strays)
    return before if sorted(resolve(before).entities) == approved else replace(fixed, done=False)


def carried_over(fixed: Corrections, old: Document, new: Document) -> Corrections:
    """Keep what was said of the phrases that a changed text still has. It is not done."""
    before, now = ([token.text for token in each.tokens] for each in (old, new))
    places = {
        at + step: to + step
        for at, to, size in SequenceMatcher(None, before, now).get_matching_blocks()
        for step in range(size)
    }

    def place(span: Range) -> Range | None:
        start, end = token_range(old, *span)
        if start in places and places.get(end - 1) == places[start] + end - 1 - start:
            return character_range(new, places[start], places[end - 1] + 1)
        return None

    earlier = fixed.before or fixed
    removed = (fixed.removed | earlier.removed | earlier.vacated()).difference(fixed.groups)
    openers = frozenset(spans[0] for spans in fixed.entities()) if fixed.settled else fixed.openers
    return Corrections(fixed.groups, fixed.bans, removed, fixed.types, openers).moved(place)


def _changed(edit: Edit, fixed: Corrections, shown: Answer, document: Document) -> Corrections:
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
        case "resize" if any(other in spans for spans in shown.entities):
            raise InputError("Those words are a mention already.")
        case "resize":
            return fixed.resized(span, other)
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
