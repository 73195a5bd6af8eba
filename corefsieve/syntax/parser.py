"""Parsing raw and tokenised text."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.parsed import Document
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.syntax.assembly import assemble
from corefsieve.syntax.cache import ParseCache
from corefsieve.syntax.given_syntax import take_syntax
from corefsieve.syntax.given_words import bounded, sentence_pieces
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.raw_text import text_pieces

if TYPE_CHECKING:
    from corefsieve.syntax.pipeline import Pipeline

MAX_CHARACTERS = 20_000_000
_BATCH_WORDS = 5000


class Parser:
    """Turns text into Documents. It can be pickled, and loads its model on first use.

    `model` names a spaCy pipeline to use for the built-in parser.
    `cache` is a folder in which to keep parses.
    """

    def __init__(self, model: str | None = None, *, cache: Path | None = None) -> None:
        self.model = None if model is None else str(model)
        self._cache = ParseCache(cache, self.model) if cache else None

    def parse(self, text: str | Prose) -> Document:
        """Parse one text. Offsets are those of the text as given."""
        _check(text)
        source = (text.text, text.blocks) if isinstance(text, Prose) else text
        return _document(text, self._parsed(source, self._pieces(text)))

    def pipe(self, texts: Iterable[str | Prose]) -> Iterator[Document]:
        """Parse many texts lazily and in order. Short ones share a batch."""
        if self._cache:
            yield from map(self.parse, texts)
            return
        for group in _groups(texts):
            if len(group) == 1:
                yield self.parse(group[0])
                continue
            pieces = [list(self._pieces(text)) for text in group]
            self._pipeline().analyse([piece for each in pieces for piece in each])
            yield from map(_document, group, pieces)

    def parse_annotated(self, doc: AnnotatedDocument, *, gold_syntax: bool = False) -> Document:
        """Parse the given words and sentences; `gold_syntax` keeps the given trees too."""
        if doc.tokenised or gold_syntax:
            _check(doc.text)
            pieces: list[Piece] = []
            for piece, indexes in sentence_pieces(doc):
                if gold_syntax:
                    take_syntax(piece, indexes, doc)
                else:
                    piece.tree = ""
                pieces += bounded(piece)
            document = assemble(doc.text, self._parsed(pieces, pieces))
        else:
            document = self.parse(doc.text)
        document.id, document.meta = doc.id, doc.meta
        return document

    def _pipeline(self) -> "Pipeline":
        from corefsieve.syntax.pipeline import load_pipeline

        return load_pipeline(self.model)

    def _pieces(self, text: str | Prose) -> Iterator[Piece]:
        yield from text_pieces(text, self._pipeline().split)

    def _parsed(self, source: object, pieces: Iterable[Piece]) -> Iterable[Piece]:
        if not self._cache:
            return self._analysed(pieces)
        path = self._cache.path(source)
        parsed = self._cache.load(path)
        if parsed is None:
            parsed = list(self._analysed(pieces))
            self._cache.store(path, parsed)
        return parsed

    def _analysed(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        batch: list[Piece] = []
        words = 0
        for piece in pieces:
            batch.append(piece)
            words += len(piece.words)
            if words >= _BATCH_WORDS:
                self._pipeline().analyse(batch)
                yield from batch
                batch, words = [], 0
        if batch:
            self._pipeline().analyse(batch)
            yield from batch


def _document(source: str | Prose, pieces: Iterable[Piece]) -> Document:
    if isinstance(source, str):
        return assemble(source, pieces)
    document = assemble(source.text, pieces)
    document.prose = source
    return document


def _check(text: object) -> None:
    text = text.text if isinstance(text, Prose) else text
    if not isinstance(text, str):
        raise InputError(f"expected a text, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"the document has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}; "
            "split it into parts"
        )


def _groups(texts: Iterable[str | Prose]) -> Iterator[list[str | Prose]]:
    """Gather short texts to about one batch. A long or a wrong one stands alone."""
    room = 5 * _BATCH_WORDS
    group: list[str | Prose] = []
    size = 0
    for text in texts:
        words = text.text if isinstance(text, Prose) else text
        cost = len(words) + 50 if isinstance(words, str) else room
        if group and size + cost > room:
            yield group
            group, size = [], 0
        group.append(text)
        size += cost
    if group:
        yield group
