"""Parsing raw and tokenised text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.parsed import Document
from corefsieve.syntax.from_spacy import convert

_STRAIGHT = str.maketrans("“”‘’", "\"\"''")


@lru_cache
def _load(model: str) -> Any:
    import spacy

    return spacy.load(model, exclude=["lemmatizer", "attribute_ruler"])


class Parser:
    def __init__(
        self, model: str | None = None, *, fast: bool = False, cache: Path | None = None
    ) -> None:
        self.model = model or "en_core_web_sm"

    def parse(self, text: str) -> Document:
        document = convert(_load(self.model)(text.translate(_STRAIGHT)))
        document.text = text
        return document

    def pipe(self, texts: Iterable[str]) -> Iterator[Document]:
        return map(self.parse, texts)

    def parse_annotated(self, source: AnnotatedDocument, *, gold_syntax: bool = False) -> Document:
        from spacy.tokens import Doc

        if not source.tokenised:
            return self.parse(source.text)
        nlp = _load(self.model)
        opens = {sentence.start: sentence for sentence in source.sentences}
        kept = [(index, word) for index, word in enumerate(source.words) if not word.empty]
        words = [word.text.translate(_STRAIGHT).strip() or "_" for _, word in kept]
        starts: list[Any] = [index in opens for index, _ in kept]
        document = convert(nlp(Doc(nlp.vocab, words=words, sent_starts=starts)))
        document.text, document.id, document.meta = source.text, source.id, source.meta
        for token, (_, word) in zip(document.tokens, kept, strict=True):
            token.start, token.end = word.start, word.end
        paragraph = 0
        for sentence in document.sentences:
            if given := opens.get(kept[sentence.start][0]):
                paragraph += given.opens_paragraph
                sentence.speaker, sentence.addressee = given.speaker, given.addressee
            sentence.paragraph = paragraph
        return document
