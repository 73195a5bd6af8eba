"""Building a Document from parsed pieces."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from sys import intern

from corefsieve.document.parsed import CODE, Document, NamedEntity, Sentence, Token, attach
from corefsieve.lexicon.words import noun_lemma, verb_lemma
from corefsieve.syntax.pieces import Piece
from corefsieve.syntax.repairs import TAG_REPAIRS, TREE_REPAIRS

_COARSE = {
    tag: coarse
    for coarse, tags in {
        "NOUN": "NN NNS", "PROPN": "NNP NNPS", "PRON": "PRP PRP$ WP WP$ EX", "DET": "DT PDT WDT",
        "ADJ": "JJ JJR JJS AFX", "ADV": "RB RBR RBS WRB", "ADP": "IN RP", "NUM": "CD",
        "CCONJ": "CC", "AUX": "MD", "PART": "TO POS", "INTJ": "UH", "X": "FW XX ADD LS GW",
        "SYM": "SYM $", "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for tag in tags.split()
}  # fmt: skip
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}
_AUXILIARY = frozenset({"aux", "auxpass"})


@lru_cache(1 << 13)
def _describe(word: str, tag: str) -> tuple[str, str, str, str, str]:
    """Return shared copies of a word, its lower case, lemma, tag and coarse tag."""
    lemma = lower = word if word.islower() or word[0] == "`" else word.lower()  # code keeps case
    coarse = _COARSE.get(tag, "PUNCT")
    if tag == "NN" and "-" in word and noun_lemma(lower) != lower:
        tag = "NNS"  # the tagger reads a word's end, and so misses "sisters-in-law"
    if tag in ("NNS", "NNPS"):
        lemma = noun_lemma(lower)
    elif tag == "MD":
        lemma = _MODALS.get(lower, lower)
    elif coarse == "VERB":
        lemma = verb_lemma(lower)
        coarse = "AUX" if lemma == "be" else coarse
    return word, lower, lemma, intern(tag), coarse


def assemble(text: str, pieces: Iterable[Piece]) -> Document:
    """Join the pieces of a text, each sentence under one root."""
    document, offsets = Document(text, [], [], []), array("I")
    for piece in pieces:
        if piece.code:
            _restore_code(piece, text)
        for repair in TREE_REPAIRS:
            repair(piece)
        offset = len(document.tokens)
        offsets.extend(chain.from_iterable(zip(piece.starts, piece.ends, strict=True)))
        tokens = list(_tokens(piece, offset, offsets))
        document.tokens += tokens
        attach(tokens, piece.heads)
        roots = [token for token in tokens if token.head is None]
        _measure_subtrees(roots)
        for root in roots:
            _add_tree(document, piece, root, offset)
        for start, end, label in piece.entities:
            document.entities.append(NamedEntity(offset + start, offset + end, intern(label)))
            for token in tokens[start:end]:
                token.entity = document.entities[-1].label
    for retag in TAG_REPAIRS:
        retag(document)
    return document


def _restore_code(piece: Piece, text: str) -> None:
    """Put inline code back where the parser saw a stand-in. Each is a name of its own."""
    for position in piece.code:
        word = " ".join(text[piece.starts[position] : piece.ends[position]].split())
        piece.words[position] = word
        piece.tags[position] = "NNPS" if word.endswith(("`s", "`es")) else "NNP"
    code = set(piece.code)
    names = [(a, b, label) for a, b, label in piece.entities if code.isdisjoint(range(a, b))]
    piece.entities = sorted(names + [(position, position + 1, CODE) for position in code])


def _tokens(piece: Piece, first: int, offsets: Sequence[int]) -> Iterator[Token]:
    rows = zip(piece.words, piece.tags, piece.relations, strict=True)
    for index, (word, tag, relation) in enumerate(rows, first):
        word, lower, lemma, tag, coarse = _describe(word, tag)
        if coarse == "VERB" and relation in _AUXILIARY:
            coarse = "AUX"
        yield Token(
            index, word, lower, lemma, tag, coarse, intern(relation), 0, offsets, "", None, (),
            index, index,
        )  # fmt: skip


def _measure_subtrees(roots: list[Token]) -> None:
    order = list(roots)
    for token in order:
        order.extend(token.children)
    for token in reversed(order):
        if head := token.head:
            if token.first < head.first:
                head.first = token.first
            if token.last > head.last:
                head.last = token.last


def _add_tree(document: Document, piece: Piece, root: Token, offset: int) -> None:
    """Open a sentence, or hang the tree from the last one if it belongs there."""
    sentences = document.sentences
    done = sentences[-1].end if sentences else 0
    if root.first < done or (piece.one_sentence and (piece.continues or done > offset)):
        sentence = sentences[-1]
        root.head, root.relation = sentence.root, "punct" if root.pos == "PUNCT" else "dep"
        children = [*sentence.root.children, root]
        sentence.root.children = tuple(sorted(children, key=lambda child: child.index))
        sentence.root.last = max(sentence.root.last, root.last)
        sentence.end = sentence.root.last + 1
    else:
        root.relation = "ROOT"
        is_byline = piece.kind == "byline"
        sentence = Sentence(
            len(sentences), done, root.last + 1, root, piece.paragraph,
            "label" if is_byline else piece.kind, piece.speaker, piece.addressee, piece.tree,
            is_byline,
        )  # fmt: skip
        sentences.append(sentence)
    for token in document.tokens[done : sentence.end]:
        token.sentence = sentence.index
