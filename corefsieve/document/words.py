"""A parsed text as plain words and sentences, the form that is scored and written."""

import re
from collections.abc import Iterator

from corefsieve.document.annotated import AnnotatedSentence, Word
from corefsieve.document.parsed import Document

_RUN = re.compile(r"[^\s\ufeff]+")


def words_of(document: Document) -> tuple[list[Word], list[AnnotatedSentence], list[int]]:
    """Return the words, the sentences, and the word that each token is.

    What the parser skipped, such as code and citation marks, comes back as words too, so that
    the text is whole and lines up with any other annotation of it.
    """
    words: list[Word] = []
    text, word_of, done = document.text, [], 0

    def skipped(end: int) -> Iterator[Word]:
        return (Word(run[0], *run.span()) for run in _RUN.finditer(text, done, end))

    for token in document.tokens:
        words += skipped(token.start)
        word_of.append(len(words))
        words.append(Word(text[token.start : token.end], token.start, token.end))
        done = token.end
    words += skipped(len(text))
    if not document.sentences:
        return words, [AnnotatedSentence(0, len(words))] * bool(words), word_of
    edges = [0, *(word_of[sentence.start] for sentence in document.sentences[1:]), len(words)]
    sentences = [
        AnnotatedSentence(
            edges[number], edges[number + 1], sentence.speaker, sentence.addressee,
            not number or sentence.paragraph != document.sentences[number - 1].paragraph,
        )
        for number, sentence in enumerate(document.sentences)
    ]  # fmt: skip
    return words, sentences, word_of
