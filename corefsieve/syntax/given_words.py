"""Cutting a tokenised document into pieces, a sentence each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Word
from corefsieve.syntax.casing import restore_case
from corefsieve.syntax.characters import HIDDEN, plain
from corefsieve.syntax.lines import Line
from corefsieve.syntax.pieces import MAX_PIECE_WORDS, Piece
from corefsieve.syntax.turns import find_headers

_ESCAPES = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "`": "'", "/.": ".", "/?": "?", "/-": "--",
}  # fmt: skip
_NORMS = {
    "n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can",
    "wo": "will", "gon": "going", "na": "to", "'em": "them",
}  # fmt: skip
_CLINGS_LEFT = frozenset(". , ; : ! ? ) ] } % 's n't 'm 're 've 'll 'd".split())
_SPLIT_FIELD = re.compile(r"^(X|Content|Message|Mime|Reply) - ", re.IGNORECASE)
_CLINGS_RIGHT = frozenset("([{$")


def sentence_pieces(document: AnnotatedDocument) -> Iterator[tuple[Piece, list[int]]]:
    """Yield each sentence as a piece, with the indexes of its words in the document."""
    opening = {sentence.start: sentence for sentence in document.sentences}
    edges = sorted({0, *opening, len(document.words)})
    sentences = [
        (opening.get(start) or AnnotatedSentence(start, end), indexes)
        for start, end in pairwise(edges)
        if (indexes := [index for index in range(start, end) if not document.words[index].empty])
    ]
    texts = [" ".join(_clean(document.words[i].text) for i in indexes) for _, indexes in sentences]
    paragraph = 0
    fields, voices = _read_headers(texts)
    voice = None
    for number, cased in enumerate(restore_case(texts)):
        sentence, indexes = sentences[number]
        paragraph += sentence.opens_paragraph and number > 0
        given = [document.words[index] for index in indexes]
        words = [word.replace(HIDDEN, " ") for word in cased.split(" ")]
        piece = Piece(
            words, [_NORMS.get(word, "") for word in words], _spaces(words, given),
            [word.start for word in given], [word.end for word in given], paragraph,
            speaker=sentence.speaker, addressee=sentence.addressee, tree=sentence.tree,
            one_sentence=True,
        )  # fmt: skip
        if voice := voices.get(number, voice):
            piece.speaker, piece.addressee = voice
        if number in fields:
            piece.kind = "header"
        yield piece, indexes


def _read_headers(texts: list[str]) -> tuple[set[int], dict[int, tuple[str, str]]]:
    """Return the sentences that are e-mail header fields, and the parties where a header opens."""
    lines = [Line(0, _SPLIT_FIELD.sub(r"\1-", text).replace(" ,", ","), 0, 0) for text in texts]
    headers = find_headers(lines)
    return (
        {start for header in headers.values() for start, _ in header.fields},
        {number: (header.speaker, header.addressee) for number, header in headers.items()},
    )


def bounded(piece: Piece) -> Iterator[Piece]:
    """Cut an overlong sentence into parts that are joined again after parsing."""
    if len(piece.words) <= MAX_PIECE_WORDS or piece.heads:
        yield piece
        return
    for start in range(0, len(piece.words), MAX_PIECE_WORDS):
        part = slice(start, start + MAX_PIECE_WORDS)
        yield replace(
            piece, words=piece.words[part], norms=piece.norms[part], spaces=piece.spaces[part],
            starts=piece.starts[part], ends=piece.ends[part], continues=start > 0, entities=[],
        )  # fmt: skip


def _clean(word: str) -> str:
    """Return a word as the parser should see it, with the spaces inside it hidden."""
    if word.isalnum():
        return word
    word = HIDDEN.join(plain(word).replace(HIDDEN, "").split())
    return _ESCAPES.get(word.upper(), word) or "_"


def _spaces(words: list[str], given: list[Word]) -> list[bool]:
    """Space the words as running text would be, which is what the model was trained on."""
    spaces = [left.end < right.start for left, right in pairwise(given)]
    if all(spaces):
        quoting = False
        for position, (left, right) in enumerate(pairwise(words)):
            quoting ^= left == '"'
            at_quote = quoting and '"' in (left, right)
            spaces[position] = not (at_quote or left in _CLINGS_RIGHT or right in _CLINGS_LEFT)
    return [*spaces, False]
