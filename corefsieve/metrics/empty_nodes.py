"""One numbering of words for two annotations that differ in their empty nodes."""

from dataclasses import replace

from corefsieve.document.annotated import AnnotatedDocument, Span, Word
from corefsieve.document.spans import joined, map_spans
from corefsieve.metrics.spans import indexes

# The spoken words so far, whether a new sentence has begun since, and the empty nodes since.
Place = tuple[int, bool, int]


def _places(document: AnnotatedDocument) -> list[Place]:
    starts = {sentence.start for sentence in document.sentences}
    places = []
    spoken, opening, empty = 0, False, 0
    for index, word in enumerate(document.words):
        if not word.empty:
            spoken, opening, empty = spoken + 1, False, 0
        elif index in starts:
            opening, empty = True, 1
        else:
            empty += 1
        places.append((spoken, opening, empty))
    return places


def share_numbering(
    key: AnnotatedDocument, response: AnnotatedDocument
) -> tuple[AnnotatedDocument, AnnotatedDocument]:
    """Give each side the other's empty nodes too, outside all of its mentions."""
    if not any(word.empty for side in (key, response) for word in side.words):
        return key, response
    ours, theirs = _places(key), _places(response)
    if ours == theirs:
        return key, response
    words = dict(zip([*theirs, *ours], [*response.words, *key.words], strict=True))
    words = dict(sorted(words.items()))
    return _renumbered(key, ours, words), _renumbered(response, theirs, words)


def _renumbered(
    document: AnnotatedDocument, places: list[Place], everywhere: dict[Place, Word]
) -> AnnotatedDocument:
    number = {place: index for index, place in enumerate(everywhere)}
    new = [number[place] for place in places] + [len(number)]

    def moved(span: Span) -> Span:
        pieces = joined((new[index], new[index] + 1) for index in indexes(span))
        return replace(span, pieces=pieces, head=None if span.head is None else new[span.head])

    words = [replace(word, head=None) if word.empty else word for word in everywhere.values()]
    for index, word in zip(new, document.words, strict=False):
        words[index] = word if word.head is None else replace(word, head=new[word.head])
    sentences = [replace(s, start=new[s.start], end=new[s.end]) for s in document.sentences]
    return replace(map_spans(document, moved), words=words, sentences=sentences)
