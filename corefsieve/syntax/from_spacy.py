"""Copying a spaCy parse into a Document."""

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError
from corefsieve.lexicon.grammar import DETERMINERS
from corefsieve.lexicon.pronouns import PRONOUNS
from corefsieve.syntax.assembly import assemble
from corefsieve.syntax.characters import straighten
from corefsieve.syntax.pieces import Piece

if TYPE_CHECKING:
    from spacy.tokens import Doc

_OWNING = ("'s", "’s")
_PART = re.compile(r"['’]s\b|\S+?(?=['’]s\b|\s|$)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def _inside(word: str) -> tuple[str, str]:
    """Guess the tag and relation of a word of a merged token, other than its head."""
    entry = PRONOUNS.get(word.lower())
    if word == "'s":
        return "POS", "case"
    if entry and (entry.form == "possessive" or word.lower() == "her"):
        return "PRP$", "poss"
    if word.lower() in DETERMINERS:
        return "DT", "det"
    return ("NNP", "compound") if word[0].isupper() else ("JJ", "amod")


def convert(doc: "Doc") -> Document:
    """Copy a tagged and parsed spaCy Doc, leaving out white space."""
    text = doc.text
    if text.strip() and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
        raise ModelError(
            "this spaCy Doc has no tags or no dependency parse; "
            "put corefsieve after a tagger and a parser, such as those of en_core_web_sm"
        )
    kept = [word for word in doc if not word.is_space]
    piece, places = Piece(), {}
    indexes: list[int] = []
    for word in kept:
        # A merged token is cut up again, or "her keys" would hide its pronoun.
        parts = list(_PART.finditer(word.text)) if " " in word.text.strip() else []
        spans = [part.span() for part in parts] or [(0, len(word))]
        places[word.i] = (
            len(indexes) + len(spans) - 1 - (len(spans) > 1 and parts[-1][0] in _OWNING)
        )
        for start, end in spans:
            written = straighten(word.text[start:end])
            is_head = len(indexes) == places[word.i]
            tag, relation = (word.tag_, word.dep_ or "dep") if is_head else _inside(written)
            indexes.append(word.i)
            piece.words.append(written)
            piece.starts.append(word.idx + start)
            piece.ends.append(word.idx + end)
            piece.tags.append(tag)
            piece.relations.append(relation)
    for place, index in enumerate(indexes):
        word = head = doc[index]
        if place == places[index] and (head := word.head).is_space:
            head = next((above for above in word.ancestors if not above.is_space), word)
        piece.heads.append(places[head.i])
    for marker in piece.places("'s", before=1, after=1):
        if indexes[marker - 1] == indexes[marker] == indexes[marker + 1]:
            piece.heads[marker], piece.relations[marker - 1] = marker - 1, "poss"
    for entity in doc.ents:
        start, end = bisect_left(indexes, entity.start), bisect_left(indexes, entity.end)
        if start < end:
            piece.entities.append((start, end, entity.label_))
    document = assemble(text, [piece])
    breaks = [match.start() for match in _BLANK_LINE.finditer(text, *piece.starts[:1])]
    for sentence in document.sentences:
        sentence.paragraph = bisect_left(breaks, piece.starts[sentence.start])
    return document
