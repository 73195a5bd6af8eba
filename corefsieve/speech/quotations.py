"""Finding direct speech between quotation marks."""

from collections.abc import Iterator
from itertools import groupby, takewhile, zip_longest

from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Quotation
from corefsieve.lexicon import is_speech_verb

_MARKS = {'"': '"', "``": '"', "''": '"', "'": "'", "`": "'"}
_OPENING, _CLOSING = frozenset("“‘«`"), frozenset("”’»")
_DASHES = ("—", "--", "―")
_DEEPEST = 3
_FAR_MORE = 5
_LONGEST_TAG = 30  # words
# Without paragraphs to end it, one lost mark must not turn the rest of a text inside out.
_MOST_SENTENCES = 40
_DEICTIC = frozenset("i me my we us our you your".split())


def find_quotations(document: Document) -> list[Quotation]:
    """Return the quotations in order of opening; one that nests comes after the one around it.

    A quotation that runs over several paragraphs is one for each, the later marked `continues`.
    Accepts: ["Come in,"] she said. Refuses: a so-called "expert"
    """
    tokens, sentences = document.tokens, document.sentences
    found: list[Quotation] = []
    unclosed: list[tuple[str, Quotation]] = []
    for token in tokens:
        if token.text not in _MARKS:
            continue
        mark = _MARKS[token.text]
        runs_on = False
        if unclosed:
            opened = tokens[unclosed[0][1].start].sentence
            left_paragraph = sentences[opened].paragraph != sentences[token.sentence].paragraph
            closes = mark == '"' == unclosed[0][0] and not _opens(token, document, is_open=True)
            if left_paragraph or (token.sentence - opened > _MOST_SENTENCES and not closes):
                end = _paragraph_end(opened, document)
                runs_on = end == token.index
                unclosed[0][1].end = end
                unclosed.clear()
        is_open = any(mark == other for other, _ in unclosed)
        if _opens(token, document, is_open):
            if is_open and token.index == sentences[token.sentence].start:
                # Opened again and never closed: a new paragraph of the same speech.
                unclosed[0][1].end, runs_on = token.index, True
                unclosed.clear()
            if len(unclosed) < _DEEPEST:
                found.append(Quotation(token.index, token.index, continues=runs_on))
                unclosed.append((mark, found[-1]))
        elif is_open and (mark == '"' or _closes_single(token, tokens)):
            while unclosed[-1][0] != mark:
                unclosed.pop()
            unclosed.pop()[1].end = token.index + 1
    if unclosed and unclosed[0][0] == '"':
        unclosed[0][1].end = _paragraph_end(tokens[unclosed[0][1].start].sentence, document)
    marked, dashed = (
        [q for q in each if q.end - q.start > 2 and _is_speech(q, tokens)]
        for each in (found, _after_dashes(document))
    )
    # A book that uses dashes still has a few marks, around a verse or in a 'tis.
    return dashed if len(dashed) > _FAR_MORE * len(found) else marked


def _after_dashes(document: Document) -> Iterator[Quotation]:
    """Some writers open a paragraph of speech with a dash, and use no marks.

    Accepts: [— Come up,] said Ann. Refuses: Ann — the clerk — came up.
    """
    tokens = document.tokens
    for _, group in groupby(document.sentences, key=lambda sentence: sentence.paragraph):
        first, *others = group
        if tokens[first.start].text not in _DASHES:
            continue
        start, end = first.start, (others or [first])[-1].end
        for at in range(start + 2, end - 1):
            if tokens[at - 1].text in ",?!" and (stop := _end_of_tag(tokens, at, end)):
                yield Quotation(start, at)
                start = stop - 1
                break
        yield Quotation(start, end, continues=start > first.start)


def _end_of_tag(tokens: list[Token], start: int, end: int) -> int:
    """Accepts: [said Ann]. [he asked, turning away]. Refuses: [said that we should go]."""
    words = tokens[start : min(end, start + _LONGEST_TAG)]
    opening = takewhile(lambda word: word.pos != "PUNCT", words[:4])
    has_verb = any(word.tag == "VBD" and is_speech_verb(word.lemma) for word in opening)
    if not has_verb or any(word.lower == "that" for word in words[:4]):
        return 0
    for word, after in zip_longest(words, words[1:]):
        if word.text == "." or (word.text == "," and after and after.tag != "VBG"):
            return word.index + 1
    return 0


def _paragraph_end(first: int, document: Document) -> int:
    sentences = document.sentences[first : first + _MOST_SENTENCES + 1]
    return [s.end for s in sentences if s.paragraph == sentences[0].paragraph][-1]


def _opens(mark: Token, document: Document, is_open: bool) -> bool:
    """Judge a mark by the white space around it, or else by its shape, or else by turns."""
    text = document.text
    before, after = text[max(0, mark.start - 1) : mark.start], text[mark.end : mark.end + 1]
    if before.isalnum() or (before in ".,!?" and before and not after.isalnum()):
        return False
    if after.isalnum():
        is_year = text[mark.end : mark.end + 2].isdigit()  # in '87
        return mark.text != "'" or not (mark.tag == "POS" or is_year)
    shape = text[mark.start]
    if shape in _OPENING or shape in _CLOSING:
        return shape in _OPENING
    if mark.text == "'":
        return not is_open and mark.index == document.sentences[mark.sentence].start
    return not is_open and mark.text != "''"


def _closes_single(mark: Token, tokens: list[Token]) -> bool:
    """Accepts: 'Go home['] Refuses: the boys['] home"""
    return mark.tag != "POS" or tokens[mark.index - 1].pos == "PUNCT"


def _is_speech(quotation: Quotation, tokens: list[Token]) -> bool:
    """Accepts: ["the dam broke"]. Refuses: ["Customer"] means the buyer."""
    is_marked = tokens[quotation.end - 1].text in _MARKS
    inside = tokens[quotation.start + 1 : quotation.end - is_marked]
    if inside[0].text[0].isupper() and inside[-1].text.endswith((",", ".", "?", "!", "--", "—")):
        return True
    verbs = (word.head for word in inside if word.relation == "nsubj" and word.head)
    has_clause = any(quotation.start < verb.index < quotation.end for verb in verbs)
    return has_clause or any(word.lower in _DEICTIC for word in inside)
