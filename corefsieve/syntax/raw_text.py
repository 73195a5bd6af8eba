"""Cutting raw text into pieces, with each word's place in the original."""

import re
from collections.abc import Iterator

from corefsieve.document.prose import Prose
from corefsieve.lexicon.tables import groups
from corefsieve.syntax.blocks import passages_of
from corefsieve.syntax.casing import restore_case
from corefsieve.syntax.characters import HIDDEN, INLINE_CODE
from corefsieve.syntax.layout import Passage
from corefsieve.syntax.pieces import MAX_PIECE_WORDS, Piece, ends_sentence
from corefsieve.syntax.splitting import Split, Word

# A pronoun that was typed with no space after a full stop: "a kayak.she keeps it".
_GLUED = r"(?<=[a-z\d]{2}[.!?])(?=(?i:s?he|they|we|his|her|their|its|it's)(?![^ ,']))"
_RUN = re.compile(
    rf"({INLINE_CODE}+|[^ {HIDDEN}{INLINE_CODE}]+?(?=$|[ {HIDDEN}{INLINE_CODE}]|({_GLUED})))"
    rf"{HIDDEN}*( )?"
)
# What the parser sees for inline code: a word that it reliably takes for a name, in any place.
_STAND_IN = "Python"
_LETTER = re.compile(r"[A-Z]\.")
# The stops of "Zone B. For cyclists" and "said I." end a sentence; that of "Ann B. Lee" does not.
_LABEL_AT_END = re.compile(
    r"[A-Z]\.(?= +(?:The|An?|It|He|She|They|We|This|That|There|For|In|On|At|If|But|When) |\s*$)"
    r"|I\.(?= +[\"'])"
)
# A capital that stands alone is a label or a variable, and so no initial where it has a stop.
_LONE_CAPITAL = re.compile(r"(?<![^\s(])([B-HJ-Z])(?=[\s,;)])")
_LETTERED = groups("layout-words")["lettered"]
_ENOUGH_WORDS = 400  # past this, a piece ends at the next full stop


def text_pieces(text: str | Prose, split: Split) -> Iterator[Piece]:
    """Yield the pieces of a text, lazily."""
    passages = passages_of(text)
    for passage, cased in zip(passages, restore_case([p.text for p in passages]), strict=True):
        yield from _passage_pieces(passage, cased, split)


def _passage_pieces(passage: Passage, text: str, split: Split) -> Iterator[Piece]:
    piece = _empty_piece(passage)
    labels = {f"{letter}." for letter in _LONE_CAPITAL.findall(text)}
    glued = False
    for run in _RUN.finditer(text):
        if (size := len(piece.words)) >= _ENOUGH_WORDS and ends_sentence(piece.words, size, run[1]):
            yield piece
            piece = _empty_piece(passage)
        position = passage.start + run.start()
        closes = _LETTER.fullmatch(run[1]) and (
            run[1] in labels
            or _LABEL_AT_END.match(text, run.start())
            or "".join(piece.words[-1:]).lower() in _LETTERED
        )
        if is_code := run[1][0] == INLINE_CODE:
            words: tuple[Word, ...] = ((_STAND_IN, len(run[1]), ""),)
        elif closes:
            words = (*split(run[1][0]), *split("."))
        else:
            words = split(run[1][0].upper() + run[1][1:] if glued else run[1])
        for word, length, norm in words:
            if len(piece.words) == MAX_PIECE_WORDS:
                yield piece
                piece = _empty_piece(passage)
            piece.words.append(word)
            piece.norms.append(norm)
            piece.spaces.append(False)
            piece.starts.append(position)
            position += length
            piece.ends.append(position)
        if is_code:
            piece.code.append(len(piece.words) - 1)
        glued = run[2] is not None
        piece.spaces[-1] = glued or run[3] is not None
    if piece.words:
        piece.spaces[-1] = False
        yield piece


def _empty_piece(passage: Passage) -> Piece:
    return Piece(
        paragraph=passage.paragraph, kind=passage.kind, speaker=passage.speaker,
        addressee=passage.addressee,
        one_sentence=passage.kind in ("label", "byline", "header", "heading"),
    )  # fmt: skip
