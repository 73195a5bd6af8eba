"""A document made of the caller's own tokens."""

from collections.abc import Iterable, Sequence

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Word
from corefsieve.errors import InputError

Speaker = str | None


def from_tokens(
    sentences: Iterable[Sequence[str]],
    speakers: Iterable[Speaker | Sequence[Speaker]] | None = None,
    id: str = "",
) -> AnnotatedDocument:
    """Make a document whose tokens and sentences the resolver keeps.

    `speakers` has an entry for each sentence: one speaker, or one for each token. None, "" and
    "-" stand for nobody. A sentence is cut where its speaker changes. Character offsets count in
    the tokens joined by single spaces, which is the document's text.
    """
    rows = [_tokens(sentence, number) for number, sentence in enumerate(sentences)]
    if isinstance(speakers, str):
        raise InputError("speakers is a list with an entry for each sentence, not one string")
    voices = [None] * len(rows) if speakers is None else list(speakers)
    if len(voices) != len(rows):
        raise InputError(f"{len(rows)} sentences, but speakers for {len(voices)}")
    words: list[Word] = []
    parts: list[AnnotatedSentence] = []
    for number, (row, voice) in enumerate(zip(rows, voices, strict=True)):
        previous = None
        for token, speaker in zip(row, _speakers(voice, len(row), number), strict=True):
            if speaker != previous:
                parts.append(AnnotatedSentence(len(words), len(words), speaker, "", not parts))
            start = words[-1].end + 1 if words else 0
            words.append(Word(token, start, start + len(token)))
            parts[-1].end, previous = len(words), speaker
    return AnnotatedDocument(id, " ".join(word.text for word in words), words, parts)


def _tokens(sentence: Sequence[str], number: int) -> list[str]:
    if isinstance(sentence, str) or not isinstance(sentence, Iterable):
        raise InputError(f"sentences[{number}] must be a list of tokens, like ['She', 'left', '.']")
    tokens = list(sentence)
    for place, token in enumerate(tokens):
        if not isinstance(token, str) or not token.strip():
            raise InputError(f"sentences[{number}][{place}] must be a word, not {token!r}")
    return tokens


def _speakers(voice: Speaker | Sequence[Speaker], length: int, number: int) -> list[str]:
    several = isinstance(voice, Iterable) and not isinstance(voice, str)
    each = list(voice or ()) if several else [voice] * length
    if len(each) != length:
        raise InputError(f"sentences[{number}] has {length} tokens, but {len(each)} speakers")
    return ["" if speaker in (None, "-") else str(speaker) for speaker in each]
