"""A parsed document: the one syntax that every rule sees.

Relations are those of spaCy's English models (ClearNLP style): a preposition heads its object,
a copula heads its predicate, and each conjunct hangs from the one before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from corefsieve.document.prose import Prose

CODE = "CODE"  # the entity label of inline code, which is one token with its backticks


@dataclass(slots=True, eq=False, repr=False)
class Token:
    """One word or punctuation mark. White space is never a token."""

    index: int  # position in the document
    text: str  # as parsed: quotes straightened, letter case restored
    lower: str
    lemma: str  # lower case
    tag: str  # Penn Treebank tag
    pos: str  # universal coarse tag
    relation: str  # "ROOT" at the top of a tree
    sentence: int
    # The start and end of every token of the document: as numbers they would take far more room.
    offsets: Sequence[int] = ()
    entity: str = ""  # label of the named entity that holds this token
    head: "Token | None" = None
    children: "tuple[Token, ...]" = ()  # in text order
    first: int = 0  # index of the subtree's first token
    last: int = 0  # index of the subtree's last token

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}@{self.index}"

    @property
    def start(self) -> int:
        """Where it begins in the original text, in characters."""
        return self.offsets[2 * self.index]

    @property
    def end(self) -> int:
        return self.offsets[2 * self.index + 1]

    def child(self, *relations: str) -> "Token | None":
        """Return the first dependent with one of these relations."""
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def __getstate__(self) -> list[Any]:
        # Pickle would recurse along the arcs, so the Document stores them as a flat list.
        return [getattr(self, name) for name in _FLAT_FIELDS]

    def __setstate__(self, state: list[Any]) -> None:
        self.head, self.children = None, ()
        for name, value in zip(_FLAT_FIELDS, state, strict=True):
            setattr(self, name, value)


_FLAT_FIELDS = [each.name for each in fields(Token) if each.name not in ("head", "children")]


def attach(tokens: Sequence[Token], heads: Sequence[int]) -> None:
    """Set heads and children. `heads` holds positions in `tokens`; a root holds its own."""
    children: dict[int, list[Token]] = {}
    for position, head in enumerate(heads):
        if head != position:
            tokens[position].head = tokens[head]
            children.setdefault(head, []).append(tokens[position])
    for head, below in children.items():
        tokens[head].children = tuple(below)


@dataclass(slots=True, eq=False)
class Sentence:
    """The tokens from `start` up to `end`, under one root."""

    index: int
    start: int
    end: int
    root: Token
    paragraph: int = 0
    # prose; heading; item (of a list); label (`ANNA:` before a turn); header (of an e-mail)
    kind: str = "prose"
    speaker: str = ""
    addressee: str = ""
    tree: str = ""  # bracketed constituency tree, if the input had one
    is_byline: bool = False  # a label that names the author of a post


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """The tokens from `start` up to `end`, with the recogniser's label."""

    start: int
    end: int
    label: str


@dataclass(slots=True, eq=False)
class Document:
    """An original text with its tokens, sentences and named entities."""

    text: str
    tokens: list[Token]
    sentences: list[Sentence]
    entities: list[NamedEntity]
    id: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    prose: Prose | None = None  # what its file or conversation said of it

    def __getstate__(self) -> tuple[list[int], dict[str, Any]]:
        heads = [(token.head or token).index for token in self.tokens]
        return heads, {each.name: getattr(self, each.name) for each in fields(self)}

    def __setstate__(self, state: tuple[list[int], dict[str, Any]]) -> None:
        heads, values = state
        for name, value in values.items():
            setattr(self, name, value)
        attach(self.tokens, heads)
