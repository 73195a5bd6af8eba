"""A rewriting put back where the text came from: into its page, or into its messages."""

from bisect import bisect_left
from dataclasses import replace
from html import escape
from typing import Any

from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.views.rewrite.edits import Edit, Rewriting, apply_edits
from corefsieve.views.rewrite.rewriter import Rewriter, without_overlaps


def rewrite_original(rewriter: Rewriter) -> Rewriting:
    """Rewrite the text after its context, in its markup if it has any."""
    prose = rewriter.document.prose
    if prose is None:
        return rewriter.rewrite()
    edits = _own_edits(rewriter, prose)
    text = prose.markup.source if prose.markup else prose.text[prose.start :]
    return apply_edits(text, edits, 0, len(text))


def rewrite_messages(rewriter: Rewriter) -> list[dict[str, Any]]:
    """Return copies of a conversation's messages with their words rewritten."""
    prose = rewriter.document.prose
    if prose is None or prose.messages is None:
        raise InputError("this text is no list of messages; resolve conversation(messages)")
    text = prose.text[prose.start :]
    edits = sorted(_own_edits(rewriter, prose), key=lambda edit: edit.start)
    messages = [dict(message) for message in prose.messages]
    for number, part, start, end in prose.contents:
        low, high = (bisect_left(edits, at, key=lambda edit: edit.start) for at in (start, end))
        new, message = apply_edits(text, edits[low:high], start, end).text, messages[number]
        if part is None:
            message["content"] = new
        elif low < high:
            parts = message["content"] = list(message["content"])
            parts[part] = new if isinstance(parts[part], str) else {**parts[part], "text": new}
    return messages


def _own_edits(rewriter: Rewriter, prose: Prose) -> list[Edit]:
    """A pronoun is replaced with the verbs that must agree with the name, or not at all."""
    kept = []
    for replacement in rewriter.replacements.values():
        edits = [placed for edit in replacement.edits if (placed := _placed(edit, prose))]
        if len(edits) == len(replacement.edits):
            kept.append(replacement._replace(edits=edits))
    return list(without_overlaps(kept))


def _placed(edit: Edit, prose: Prose) -> Edit | None:
    start, end, markup = edit.start - prose.start, edit.end - prose.start, prose.markup
    if start < 0:
        return None
    if markup is None:
        return replace(edit, start=start, end=end)
    if (place := markup.place(start, end)) is None:
        return None
    new = escape(edit.new, quote=False) if markup.escaped else edit.new
    return replace(edit, start=place[0], end=place[1], old=markup.source[slice(*place)], new=new)
