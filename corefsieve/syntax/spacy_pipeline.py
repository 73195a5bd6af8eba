"""A spaCy pipeline that the user named, and how pieces go through it."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy
import spacy
from spacy.attrs import DEP, HEAD, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc

from corefsieve.errors import CorefsieveError, ModelError
from corefsieve.syntax.models import NAME, stock_model
from corefsieve.syntax.pieces import Piece, may_open
from corefsieve.syntax.splitting import LONGEST_RUN

_UNUSED = ["lemmatizer", "senter"]
_AS_TRAINED = {"—": "--", "―": "--", "…": "..."}


class SpacyPipeline:
    def __init__(self, model: str) -> None:
        self._nlp = _load(model)
        self._lock = Lock()  # a memory zone frees the words of every thread

    def tokenise(self, run: str) -> list[tuple[str, str]]:
        with self._lock, self._nlp.vocab.memory_zone():
            words = self._nlp.tokenizer(run)
            return [(word.text, word.norm_ * (word.norm != word.lex.norm)) for word in words]

    def analyse(self, pieces: Sequence[Piece]) -> None:
        """Fill in each piece's entities and, unless it has one, its parse."""
        with self._lock, self._nlp.vocab.memory_zone():
            for piece, doc in zip(pieces, self._nlp.pipe(map(self._doc, pieces)), strict=True):
                if not piece.heads:
                    _copy_parse(doc, piece)
                piece.entities = [(each.start, each.end, each.label_) for each in doc.ents]

    def _doc(self, piece: Piece) -> Doc:
        words = [_AS_TRAINED.get(word) or word[:LONGEST_RUN] for word in piece.words]
        doc = Doc(self._nlp.vocab, words=words, spaces=piece.spaces)
        for position, norm in enumerate(piece.norms):
            if norm:
                doc[position].norm_ = norm
        opens = [1, *(0 if may_open(piece, at) else -1 for at in range(1, len(words)))]
        column: Any = numpy.array(opens).astype("uint64")
        return doc.from_array([SENT_START], column)


def _load(model: str) -> Language:
    try:
        nlp = spacy.load(stock_model() if model == NAME else model, exclude=_UNUSED)
    except (CorefsieveError, MemoryError):
        raise
    except Exception as error:  # each damaged file fails in its reader's own way
        cause = str(error).strip().partition("\n")[0]
        remedy = "name an installed pipeline or its folder"
        if model == NAME:
            remedy = "run 'corefsieve download' to repair it"
        raise ModelError(f"cannot load the spaCy model '{model}': {remedy} ({cause})") from error
    assigned = {each for name in nlp.pipe_names for each in nlp.get_pipe_meta(name).assigns}
    if not {"token.tag", "token.dep"} <= assigned:
        raise ModelError(f"the spaCy model '{model}' has no tagger or no parser; both are needed")
    # Components that merge tokens would part the parse from the words that were given.
    for name in nlp.pipe_names:
        if nlp.get_pipe_meta(name).retokenizes:
            nlp.disable_pipe(name)
    return nlp


def _copy_parse(doc: Doc, piece: Piece) -> None:
    strings = doc.vocab.strings
    tags, relations, heads = doc.to_array([TAG, DEP, HEAD]).T
    piece.tags = [strings[tag] for tag in tags.tolist()]
    piece.relations = [strings[relation] for relation in relations.tolist()]
    piece.heads = (heads.astype("int64") + numpy.arange(len(doc))).tolist()
