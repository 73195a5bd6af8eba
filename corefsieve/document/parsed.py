"""A parsed document: the one syntax that every rule sees.

Relations are those of spaCy's English models (ClearNLP style): a preposition heads its object,
a copula heads its predicate, and each conjunct hangs from the one before it.
"""

from dataclasses import dataclass, field
from typing import Any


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
    start: int  # character offsets into the original text
    end: int
    sentence: int
    entity: str = ""  # label of the named entity that holds this token
    head: "Token | None" = None
    children: "tuple[Token, ...]" = ()  # in text order
    first: int = 0  # index of the subtree's first token
    last: int = 0  # index of the subtree's last token

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}@{self.index}"

    def child(self, *relations: str) -> "Token | None":
        """Return the first dependent with one of these relations."""
        for child in self.children:
            if child.relation in relations:
                return child
        return None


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
