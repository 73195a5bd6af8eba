"""Copying a spaCy parse into a Document."""

import re
from bisect import bisect_left
from typing import TYPE_CHECKING

from corefsieve.document.parsed import Document
from corefsieve.errors import ModelError
from corefsieve.syntax.assembly import assemble
from corefsieve.syntax.characters import straighten
from corefsieve.syntax.pieces import Piece

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def convert(doc: "Doc") -> Document:
    """Copy a tagged and parsed spaCy Doc, leaving out white space."""
    text = doc.text
    if text.strip() and not (doc.has_annotation("DEP") and doc.has_annotation("TAG")):
        raise ModelError(
            "this spaCy Doc has no tags or no dependency parse; "
            "put corefsieve after a tagger and a parser, such as those of en_core_web_sm"
        )
    kept = [word for word in doc if not word.is_space]
    indexes = [word.i for word in kept]
    piece = Piece(
        words=[straighten(word.text) for word in kept],
        starts=[word.idx for word in kept],
        ends=[word.idx + len(word) for word in kept],
        tags=[word.tag_ for word in kept],
        relations=[word.dep_ or "dep" for word in kept],
    )
    for word in kept:
        head = word.head
        if head.is_space:
            head = next((above for above in word.ancestors if not above.is_space), word)
        piece.heads.append(bisect_left(indexes, head.i))
    for entity in doc.ents:
        start, end = bisect_left(indexes, entity.start), bisect_left(indexes, entity.end)
        if start < end:
            piece.entities.append((start, end, entity.label_))
    document = assemble(text, [piece])
    breaks = [match.start() for match in _BLANK_LINE.finditer(text, *piece.starts[:1])]
    for sentence in document.sentences:
        sentence.paragraph = bisect_left(breaks, piece.starts[sentence.start])
    return document
