"""A rewriting put back where the text came from: into its page, or into its messages."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from html import escape
from typing import Any

from corefsieve.document.mention import Mention
from corefsieve.document.prose import Prose, note_at
from corefsieve.errors import InputError
from corefsieve.sources.messages import with_text
from corefsieve.views.rewrite.edits import Edit, Rewriting, apply_edits
from corefsieve.views.rewrite.rewriter import Replacement, Rewriter, without_overlaps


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
        if low < high:
            new = apply_edits(text, edits[low:high], start, end).text
            messages[number] = with_text(messages[number], part, new)
    return messages


def allowed(rewriter: Rewriter) -> dict[Mention, Replacement]:
    """Return the replacements that leave the source sound.

    The label of a link must stay. A note was moved from its place, so what stands before it says
    nothing of its pronouns: their entity must be named in the note itself.
    """
    prose, names = rewriter.document.prose, rewriter.names
    if prose is None:
        return rewriter.replacements
    fixed = [block for block in prose.blocks if block.kind == "fixed"]
    named = {
        (number, note_at(prose, mention.head.start))
        for mention, number in (names.cluster_of.items() if prose.notes else ())
        if mention.kind != "pronoun"
    }

    def is_allowed(mention: Mention) -> bool:
        at = mention.head.start
        passed, note = bisect_right(fixed, at, key=lambda block: block.start), note_at(prose, at)
        is_fixed = passed and at < fixed[passed - 1].end
        return not is_fixed and (not note or (names.cluster_of.get(mention), note) in named)

    return {mention: made for mention, made in rewriter.replacements.items() if is_allowed(mention)}


def _own_edits(rewriter: Rewriter, prose: Prose) -> list[Edit]:
    """A pronoun is replaced with the verbs that must agree with the name, or not at all."""
    kept = []
    for replacement in allowed(rewriter).values():
        edits = [placed for edit in replacement.edits if (placed := _placed(edit, prose))]
        if len(edits) == len(replacement.edits):
            kept.append(replacement._replace(edits=edits))
    return list(without_overlaps(kept))


def _placed(edit: Edit, prose: Prose) -> Edit | None:
    start, end, markup = edit.start - prose.start, edit.end - prose.start, prose.markup
    if start < 0:
        return None
    after = bisect_right(prose.contents, start, key=lambda content: content.start)
    if after and end > prose.contents[after - 1].end:  # it runs on into a message's next block
        return None
    if markup is None:
        return replace(edit, start=start, end=end)
    if (place := markup.place(start, end)) is None:
        return None
    new = escape(edit.new, quote=False) if markup.escaped else edit.new
    return replace(edit, start=place[0], end=place[1], old=markup.source[slice(*place)], new=new)
