"""Making a whole document from the half that a file has: only words, or only characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Origin, Span, Word
from corefsieve.document.offsets import Range
from corefsieve.document.spans import all_spans, joined, map_spans, moved, place
from corefsieve.errors import InputError
from corefsieve.formats.table import Warn

TREEBANK_SPELLINGS = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip
_WORD = re.compile(r"-[LR][RSC]B-|[\w\u0300-\u036f]+|\S")  # accents may be characters of their own
_SENTENCE_ENDS = frozenset(".?!")
_CLOSERS = frozenset(".?!\"'”’)]")


def from_tokens(
    name: str, sentences: Iterable[Sequence[str]], origin: Origin | None = None
) -> AnnotatedDocument:
    """Lay tokens out with a space between them and a sentence a line."""
    document = AnnotatedDocument(name, "", [], [], origin=origin)
    words, lines, offset = document.words, [], 0
    for tokens in filter(None, sentences):
        first = len(words)
        for token in tokens:
            end = offset + len(token)
            words.append(Word(token, offset, end))
            offset = end + 1
        document.sentences.append(AnnotatedSentence(first, len(words)))
        lines.append(" ".join(tokens))
    document.text = "\n".join(lines)
    return document


def from_characters(
    draft: AnnotatedDocument, warn: Warn, cuts: Iterable[int] = ()
) -> AnnotatedDocument:
    """Cut words to fit a draft whose spans count characters, and also at `cuts`."""
    text, edges = draft.text, set(cuts)
    for span in all_spans(draft):
        for start, end in span.pieces:
            if not 0 <= start <= end <= len(text):
                cause = f"characters {start}-{end} are not in the text, which has {len(text)}"
                raise InputError(f"{place(draft, span.line)}: {cause}")
            edges.update((start, end))
    words = [
        Word(match[0], match.start(), match.end())
        for start, end in pairwise(sorted(edges | {0, len(text)}))
        for match in _WORD.finditer(text, start, end)
    ]
    document = onto_words(replace(draft, words=words, tokenised=False), warn)
    document.sentences = guess_sentences(document)
    return document


def onto_words(draft: AnnotatedDocument, warn: Warn) -> AnnotatedDocument:
    """Turn spans that count characters into spans of the words that they touch."""
    starts, ends = [word.start for word in draft.words], [word.end for word in draft.words]

    def covered(start: int, end: int) -> Range:
        return bisect_right(ends, start), bisect_left(starts, end)

    def on_words(span: Span) -> Span | None:
        found = moved(span, covered)
        if found is None:
            warn(f"{place(draft, span.line)}: left out a mention without words at {span.start}")
        return found

    return map_spans(draft, on_words)


def guess_sentences(document: AnnotatedDocument) -> list[AnnotatedSentence]:
    """Break at empty lines and after final punctuation, but never inside a mention."""
    words, text = document.words, document.text
    inside = words_inside_mentions(document)
    sentences = [AnnotatedSentence(0, len(words), opens_paragraph=True)] if words else []
    ended = False
    for index, (before, word) in enumerate(pairwise(words), 1):
        ended = before.text in _SENTENCE_ENDS or (ended and before.text in _CLOSERS)
        gap = text[before.end : word.start]
        paragraph = gap.count("\n") > 1
        goes_on = (
            not gap or word.text[:1].islower() or (document.tokenised and word.text in _CLOSERS)
        )
        if not inside[index] and (paragraph or (ended and not goes_on)):
            sentences[-1].end = index
            sentences.append(AnnotatedSentence(index, len(words), opens_paragraph=paragraph))
    return sentences


def words_inside_mentions(document: AnnotatedDocument) -> list[int]:
    """Count, for each word, the mentions that a break before it would cut."""
    changes = [0] * (len(document.words) + 1)
    for span in all_spans(document):
        changes[span.start + 1] += 1
        changes[span.end] -= 1
    return list(accumulate(changes))


def span_of_words(indexes: Iterable[int]) -> Span:
    """Make the span that holds just these words."""
    return Span(joined((index, index + 1) for index in indexes))


def utf16_positions(text: str) -> Sequence[int]:
    """Give each character's offset in UTF-16 units, as Java tools count, and then the length."""
    if len(text.encode("utf-16-le", "surrogatepass")) == 2 * len(text):
        return range(len(text) + 1)
    return list(accumulate((1 + (ord(character) > 0xFFFF) for character in text), initial=0))


def from_utf16(positions: Sequence[int], start: int, end: int) -> Range:
    """Turn UTF-16 offsets into characters. Those past the end stay past it."""
    return bisect_left(positions, start), bisect_left(positions, end)


def quotes(text: str, pieces: Iterable[Range], quoted: str) -> bool:
    """Tell whether these ranges of the text are what a file says they are, white space aside."""
    return "".join("".join(text[start:end] for start, end in pieces).split()) == "".join(
        quoted.split()
    )
