"""Putting two annotations of one text on the same words, so that they can be compared."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate, pairwise, zip_longest

from corefsieve.document.annotated import AnnotatedDocument, Word
from corefsieve.document.offsets import Range
from corefsieve.document.spans import all_spans, map_spans, moved, place
from corefsieve.errors import InputError
from corefsieve.formats.layout import TREEBANK_SPELLINGS
from corefsieve.formats.table import Warn

# Tokenisers rewrite quotation marks, so all of them count as apostrophes, one or two.
_QUOTES = str.maketrans({"`": "'", "‘": "'", "’": "'", '"': "''", "“": "''", "”": "''"})
_WITHHELD = ("_", "")


def align(
    key: AnnotatedDocument, response: AnnotatedDocument, *, warn: Warn | None = None
) -> tuple[AnnotatedDocument, AnnotatedDocument]:
    """Return both documents on common words.

    Tokenised documents whose words agree, empty nodes aside, come back as they are. Otherwise the
    texts must be the same but for white space, and words are cut where a mention needs it.

    A difference is an `InputError` that names the first one. Given `warn`, two tokenised documents
    that can still be compared are only reported: those with the same text cut differently, and
    those with as many words, which are then paired by position.
    """
    if not (key.tokenised and response.tokenised):
        return _by_characters(key, response, warn)
    ours, theirs = ([w.text for w in d.words if not w.empty] for d in (key, response))
    if ours == theirs:
        return key, response
    differing = (at for at, pair in enumerate(zip(ours, theirs, strict=False)) if _differ(*pair))
    at = next(differing, min(len(ours), len(theirs)))
    if at == len(ours) == len(theirs):
        return key, response
    indexes = ([i for i, w in enumerate(d.words) if not w.empty] for d in (key, response))
    difference = _difference(key, response, *([*real, None][at] for real in indexes))
    if warn and "".join(_letters(key)) == "".join(_letters(response)):
        warn(f"{difference}; the text is the same, so mentions are compared by their characters")
        return _by_characters(key, response, warn)
    if warn and len(ours) == len(theirs):
        warn(f"{difference}; words are paired by position")
        return key, response
    raise InputError(difference)


def _spelling(text: str) -> str:
    return "".join(TREEBANK_SPELLINGS.get(text, text).translate(_QUOTES).split())


def _differ(one: str, other: str) -> bool:
    if one == other or one in _WITHHELD or other in _WITHHELD:
        return False
    # CoNLL-2012 writes a space as "_", and OntoNotes' transcripts write "." as "/.".
    return len({_spelling(word.replace("_", " ").lstrip("/")) for word in (one, other)}) > 1


def _letters(document: AnnotatedDocument) -> list[str]:
    return ["" if word.empty else _spelling(word.text) for word in document.words]


def _difference(
    key: AnnotatedDocument, response: AnnotatedDocument, in_key: int | None, in_response: int | None
) -> str:
    def show(document: AnnotatedDocument, index: int | None) -> str:
        lines = document.origin.word_lines if document.origin else []
        if index is None:
            return f"{place(document, lines[-1] if lines else None)} ends"
        where = place(document, lines[index] if index < len(lines) else None)
        word = document.words[index]
        at = f"word {index + 1}" if document.tokenised else f"character {word.start}"
        return f"{where} has {word.text!r} at {at}"

    return f"the words differ: {show(response, in_response)}, but {show(key, in_key)}"


def _by_characters(
    key: AnnotatedDocument, response: AnnotatedDocument, warn: Warn | None
) -> tuple[AnnotatedDocument, AnnotatedDocument]:
    letters = [_letters(key), _letters(response)]
    if "".join(letters[0]) != "".join(letters[1]):  # CoNLL-2012 writes a space in a word as "_"
        letters = [[word.replace("_", "") for word in side] for side in letters]
    edges = [list(accumulate(map(len, side), initial=0)) for side in letters]
    texts = ["".join(side) for side in letters]
    if texts[0] != texts[1]:
        at = next(n for n, pair in enumerate(zip_longest(*texts)) if pair[0] != pair[1])
        words = (bisect_right(side, at) - 1 if at < side[-1] else None for side in edges)
        raise InputError(_difference(key, response, *words))
    if response.tokenised and not key.tokenised:
        return _share_words(response, edges[1], key, edges[0], warn)[::-1]
    return _share_words(key, edges[0], response, edges[1], warn)


def _share_words(
    base: AnnotatedDocument,
    base_edges: list[int],
    other: AnnotatedDocument,
    other_edges: list[int],
    warn: Warn | None,
) -> tuple[AnnotatedDocument, AnnotatedDocument]:
    """Cut the words of `base` where `other` needs it. Edges count letters before each word."""
    cuts = sorted({other_edges[at] for s in all_spans(other) for piece in s.pieces for at in piece})
    parts = [
        [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
        for start, end in pairwise(base_edges)
    ]
    first = list(accumulate((len(edges) - 1 for edges in parts), initial=0))
    starts = [start for edges in parts for start in edges[:-1]]
    ends = [end for edges in parts for end in edges[1:]]

    def from_other(start: int, end: int) -> Range:
        return bisect_right(ends, other_edges[start]), bisect_left(starts, other_edges[end])

    if warn and (lost := sum(moved(span, from_other) is None for span in all_spans(other))):
        warn(f"{place(other)}: left out {lost} zero mentions, which have no characters to compare")
    cut = map_spans(base, lambda span: moved(span, lambda start, end: (first[start], first[end])))
    carried = map_spans(other, lambda span: moved(span, from_other))
    cut.words = [
        part
        for index, word in enumerate(base.words)
        for part in _cut_word(word, parts[index], first, index)
    ]
    cut.sentences = [
        replace(
            sentence,
            start=first[sentence.start],
            end=first[sentence.end],
            tree=sentence.tree
            * (first[sentence.end] - first[sentence.start] == sentence.end - sentence.start),
        )
        for sentence in base.sentences
    ]
    return cut, replace(
        carried, text=cut.text, words=cut.words, sentences=cut.sentences, tokenised=cut.tokenised
    )


def _cut_word(word: Word, edges: list[int], first: list[int], index: int) -> list[Word]:
    """The first part keeps the word's place in the tree, and the others hang from it."""
    head = None if word.head is None else first[word.head]
    if len(edges) == 2:
        return [word if head == word.head else replace(word, head=head)]
    before = list(accumulate((len(_spelling(letter)) for letter in word.text), initial=edges[0]))
    offsets = [
        0,
        *(min(bisect_left(before, e), len(word.text)) for e in edges[1:-1]),
        len(word.text),
    ]
    parts = [
        Word(word.text[start:end], word.start + start, word.start + end, word.tag)
        for start, end in pairwise(offsets)
    ]
    parts[0].head, parts[0].relation = head, word.relation
    if word.relation:
        for part in parts[1:]:
            part.head, part.relation = first[index], "goeswith"
    return parts
