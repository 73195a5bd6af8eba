"""A loaded spaCy pipeline, and how pieces go through it."""

import re
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import lru_cache
from itertools import pairwise
from threading import RLock
from typing import Any

import numpy
import spacy
from spacy.attrs import DEP, HEAD, SENT_START, TAG
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from corefsieve.errors import CorefsieveError, ModelError
from corefsieve.syntax.embedding import embed_repeats_once
from corefsieve.syntax.encoding import encode_in_blocks
from corefsieve.syntax.models import NAME, SMALL, default_model
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.split_words import hyphenated_words
from corefsieve.syntax.tagged_names import NAME_LABELS, Name, without_names

_ONE_AT_A_TIME = RLock()  # spaCy's memory zone serves one thread
_UNUSED = ["lemmatizer", "senter"]
_REPAIR = "run 'corefsieve download' to repair it"
_COURTESY_TITLES = frozenset("Mr. Mrs. Ms. Dr. Mr Mrs Ms Dr Miss Sir".split())
_NAME_CONTEXT = 3  # words on each side of a possible name that the recogniser reads
_LONGEST_RUN = 200  # spaCy's tokeniser takes quadratic time on a run without spaces
_ROUGH_WORD = re.compile(r"https?://.+|\w+|(.)\1*")
# Most runs are a word with plain punctuation, which needs no tokeniser.
_PLAIN_RUN = re.compile(r'("?)([A-Za-z][a-z]+)([,;!?.]?)("?)')
_MOST_KEPT = 8000
_GLUE = re.compile(
    r"(--+|[—―…]+|(?<!\d)–|(?<=[a-z]{2})[.!?](?=[A-Z][a-z]+\W*$)|(?<=^[a-z][A-Z])\.$)"
)
# spaCy would cut the stop from these, and the parser would then end a sentence there.
_ABBREVIATIONS = (
    "al. Fig. Figs. Eq. Eqs. Vol. Ch. Sect. Capt. Col. Lt. Sgt. Maj. Pres. Mlle. Mme. Messrs."
).split()
_AS_TRAINED = {"—": "--", "―": "--", "…": "..."}


class Pipeline:
    """Tokenises, tags, parses and finds names. Its vocabulary stops growing early."""

    def __init__(self, model: str | None, fast: bool) -> None:
        self._stock, self._small = model in (None, NAME), fast and model is None
        # The stock model's ruler sets nothing that we read. Another's may correct tags and parses.
        unused = [*_UNUSED, *["ner"] * fast, *["attribute_ruler"] * self._stock]
        self._nlp = _load(str(SMALL) if self._small else model or NAME, unused)
        # Another model's labels need not be names, so its recogniser reads everything.
        self._selective = self._stock and "ner" in self._nlp.pipe_names
        if self._stock and isinstance(self._nlp.tokenizer, Tokenizer):
            for word in _ABBREVIATIONS:
                self._nlp.tokenizer.add_special_case(word, [{"ORTH": word}])
        self._special = frozenset(getattr(self._nlp.tokenizer, "rules", None) or ())
        self.split = lru_cache(1 << 13)(self._split)
        ops = NumpyOps(use_blis=False)
        for _, component in self._nlp.pipeline:
            if isinstance(network := getattr(component, "model", None), Model):
                if self._stock:
                    embed_repeats_once(network)
                    encode_in_blocks(network)
                for layer in network.walk():
                    if isinstance(layer.ops, NumpyOps):
                        layer.ops = ops

    def _split(self, run: str) -> tuple[tuple[str, int, str], ...]:
        """Cut a run without spaces into words, each with its length and its norm."""
        if len(run) > _LONGEST_RUN:
            return tuple((word[0], len(word[0]), "") for word in _ROUGH_WORD.finditer(run))
        if self._stock and (plain := _PLAIN_RUN.fullmatch(run)):
            opening, word, mark, closing = plain.groups()
            if word not in self._special and word + mark not in self._special:
                self._keep(word)
                return tuple(
                    (part, len(part), "") for part in (opening, word, mark, closing) if part
                )
        parts = [run] if "://" in run or "@" in run else filter(None, _GLUE.split(run))
        with _ONE_AT_A_TIME, self._nlp.vocab.memory_zone():
            words = [
                (
                    word.text.replace("\xad", "") or "-",
                    len(word),
                    word.norm_ if word.norm != word.lex.norm else "",
                )
                for part in parts
                for word in self._nlp.tokenizer(part)
            ]
        for whole in reversed(list(hyphenated_words([word[0] for word in words]))):
            texts, lengths, _ = zip(*words[whole.start : whole.end], strict=True)
            words[whole.start : whole.end] = [("".join(texts), sum(lengths), "")]
        return tuple(words)

    def _keep(self, word: str) -> None:
        """Give the first words met a lasting entry, which spaCy would else make for each batch."""
        if len(self._nlp.vocab) < _MOST_KEPT:
            with _ONE_AT_A_TIME:
                self._nlp.vocab[word]

    def analyse(self, pieces: Sequence[Piece]) -> None:
        """Fill in each piece's entities and, unless it has one, its parse."""
        # One thread at a time, since a memory zone frees the words of every thread.
        with _ONE_AT_A_TIME, self._nlp.vocab.memory_zone():
            wanted = [piece for piece in pieces if not (piece.heads and self._selective)]
            docs = self._nlp.pipe(
                map(self._constrained, wanted),
                batch_size=_whole_batch(wanted),
                disable=["ner"] * self._selective,
            )
            for piece, doc in zip(wanted, docs, strict=True):
                if not piece.heads:
                    _copy_parse(doc, piece)
                piece.entities = [(each.start, each.end, each.label_) for each in doc.ents]
                if self._small:
                    _copy_names(doc, piece)
            if self._selective:
                self._find_names(pieces)

    def words_of(self, piece: Piece, start: int, end: int) -> Doc:
        words = [_AS_TRAINED.get(word) or word[:_LONGEST_RUN] for word in piece.words[start:end]]
        doc = Doc(self._nlp.vocab, words=words, spaces=piece.spaces[start:end])
        for position, norm in enumerate(piece.norms[start:end]):
            if norm:
                doc[position].norm_ = norm
        return doc

    def _constrained(self, piece: Piece) -> Doc:
        doc = self.words_of(piece, 0, len(piece.words))
        opens: Any = numpy.array([1, *_may_open(piece)], dtype="int64")
        return doc.from_array([SENT_START], opens.astype("uint64"))

    def _find_names(self, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            piece.entities = list(_titled_names(piece))
        windows = [(piece, *window) for piece in pieces for window in _name_windows(piece)]
        recogniser: Any = self._nlp.get_pipe("ner")
        docs = recogniser.pipe(
            [self.words_of(*each) for each in windows], batch_size=_whole_batch(windows)
        )
        for (piece, start, _), doc in zip(windows, docs, strict=True):
            _add_names(piece, [(start + e.start, start + e.end, e.label_) for e in doc.ents])


@lru_cache(maxsize=4)
def load_pipeline(model: str | None, fast: bool) -> Pipeline:
    """Load a pipeline once in each process."""
    with _ONE_AT_A_TIME:
        return Pipeline(model, fast)


def _load(model: str, exclude: list[str]) -> Language:
    try:
        nlp = spacy.load(default_model() if model == NAME else model, exclude=exclude)
    except (CorefsieveError, MemoryError):
        raise
    except Exception as error:  # each damaged file fails in its reader's own way
        cause = str(error).strip().partition("\n")[0]
        remedy = _REPAIR if model == NAME else "name an installed pipeline or its folder"
        raise ModelError(f"cannot load the spaCy model '{model}': {remedy} ({cause})") from error
    assigned = {each for name in nlp.pipe_names for each in nlp.get_pipe_meta(name).assigns}
    if not {"token.tag", "token.dep"} <= assigned:
        raise ModelError(f"the spaCy model '{model}' has no tagger or no parser; both are needed")
    # Components that merge tokens would part the parse from the words that were given.
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).retokenizes:
            nlp.disable_pipe(name)
    return nlp


def _whole_batch(docs: Sized) -> int:
    """Give the size at which the parser, which takes a quarter batch at a time, takes them all."""
    return 4 * len(docs) or 1


def _may_open(piece: Piece) -> list[int]:
    """For each word but the first: 0 if the parser may open a sentence there, -1 if not.

    None opens without a space before it, so a quotation mark stays with the word that it touches.
    Nor does one open in lower case after an abbreviation: "sued Acme Inc. after the crash".
    """
    if piece.one_sentence:
        return [-1] * (len(piece.words) - 1)
    return [
        0
        if (space and not (left[-1] == "." and left[0].isalpha() and right.islower()))
        or (left in (".", "!", "?", "--", "—") and right.istitle())
        else -1
        for space, (left, right) in zip(piece.spaces, pairwise(piece.words), strict=False)
    ]


def _copy_parse(doc: Doc, piece: Piece) -> None:
    strings = doc.vocab.strings
    tags, relations, heads = doc.to_array([TAG, DEP, HEAD]).T
    piece.tags = [strings[tag] for tag in tags.tolist()]
    piece.relations = [strings[relation] for relation in relations.tolist()]
    piece.heads = (heads.astype("int64") + numpy.arange(len(doc))).tolist()


def _copy_names(doc: Doc, piece: Piece) -> None:
    tags, names = without_names([doc.vocab.strings[tag] for tag in doc.to_array(TAG).tolist()])
    if any("/" in tag for tag in piece.tags):  # else they came with the input
        piece.tags = tags
    piece.entities = list(_titled_names(piece))
    _add_names(piece, names)


def _add_names(piece: Piece, names: Iterable[Name]) -> None:
    for low, high, label in names:
        is_new = all(high <= first or stop <= low for first, stop, _ in piece.entities)
        if label in NAME_LABELS and is_new:
            insort(piece.entities, (low, high, label))


def _titled_names(piece: Piece) -> Iterator[tuple[int, int, str]]:
    """Yield the names after a courtesy title, which are people without the recogniser's help."""
    end = 0
    for position, word in enumerate(piece.words):
        if word in _COURTESY_TITLES and position >= end:
            end = position + 1
            while (
                end < len(piece.words) and piece.tags[end] == "NNP" and piece.words[end].istitle()
            ):
                end += 1
            if end > position + 1:
                yield position + 1, end, "PERSON"


def _name_windows(piece: Piece) -> Iterator[tuple[int, int]]:
    """Yield the stretches around proper nouns and capitalised nouns and adjectives."""
    start = end = 0
    titled = {place for first, stop, _ in piece.entities for place in range(first - 1, stop)}
    for position, (word, tag) in enumerate(zip(piece.words, piece.tags, strict=True)):
        if position in titled:
            continue
        if tag.startswith("NNP") or (tag in ("JJ", "NN", "NNS") and not word.islower()):
            if position - _NAME_CONTEXT > end or not end:
                if end:
                    yield start, end
                start = max(position - _NAME_CONTEXT, 0)
            end = min(position + _NAME_CONTEXT + 1, len(piece.words))
    if end:
        yield start, end
