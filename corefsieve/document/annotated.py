"""A document as a corpus file holds it: words, sentences and clusters of spans."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Word:
    """One token. `start` and `end` count characters of the document's text."""

    text: str
    start: int
    end: int
    tag: str = ""  # Penn Treebank tag, where the file has one
    head: int | None = None  # index in the document of the syntactic parent
    relation: str = ""  # Universal Dependencies relation
    empty: bool = False  # an empty node, which is not part of the text
    lemma: str = ""
    pos: str = ""  # universal tag


@dataclass(slots=True)
class AnnotatedSentence:
    """The words from `start` up to `end`, with what the file says about them."""

    start: int
    end: int
    speaker: str = ""
    addressee: str = ""
    opens_paragraph: bool = False
    tree: str = ""  # bracketed constituency tree, where the file has one


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A mention as ranges of word indexes, end exclusive. Only the ranges decide equality."""

    pieces: tuple[tuple[int, int], ...]
    head: int | None = field(default=None, compare=False)
    type: str = field(default="", compare=False)  # entity type
    kind: str = field(default="", compare=False)  # name, nominal, pronoun or verb
    antecedent: "Span | None" = field(default=None, compare=False, repr=False)
    sieve: str = field(default="", compare=False)
    confidence: float | None = field(default=None, compare=False)
    line: int | None = field(default=None, compare=False, repr=False)  # where its file has it
    label: str = field(default="", compare=False, repr=False)  # its cluster's name in the file
    corpus_id: str = field(default="", compare=False, repr=False)  # its cluster across documents
    features: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]


@dataclass(frozen=True, slots=True)
class SpanRelation:
    """A dependence that is not identity, such as `split-antecedent` or `bridging`."""

    kind: str
    anaphor: Span
    antecedents: tuple[Span, ...]
    subtype: str = field(default="", compare=False)  # such as `part`, of a bridging relation


@dataclass(slots=True)
class Origin:
    """Where a document was read, for messages and for writing its other columns back."""

    path: str
    line: int | None = None
    word_lines: list[int] = field(default_factory=list)  # in formats that have a word a line
    format: str = ""  # that of `rows`
    rows: list[str] = field(default_factory=list)  # the file's lines, from `line` on
    record: dict[str, Any] = field(default_factory=dict)  # of our own JSON


@dataclass(slots=True)
class AnnotatedDocument:
    """A text with its words and, if it was labelled, its clusters."""

    id: str
    text: str
    words: list[Word]
    sentences: list[AnnotatedSentence]
    clusters: list[list[Span]] = field(default_factory=list)
    relations: list[SpanRelation] = field(default_factory=list)
    # False when the file counts characters, and the reader cut the words to fit the mentions.
    tokenised: bool = True
    meta: dict[str, Any] = field(default_factory=dict)
    # In characters: each quotation's start and end, and those of its speaker's mention.
    quotations: list[tuple[int, int, tuple[int, int] | None]] = field(default_factory=list)
    origin: Origin | None = field(default=None, compare=False, repr=False)

    def extent(self, part: Span | AnnotatedSentence) -> tuple[int, int]:
        """Return the characters from its first word to its last."""
        return self.words[part.start].start, self.words[part.end - 1].end

    def cluster_ranges(self) -> list[list[tuple[int, int]]]:
        """Return each cluster's mentions as ranges of characters. Zero mentions have none."""
        ranges = (map(self.extent, cluster) for cluster in self.clusters)
        return [kept for spans in ranges if (kept := [s for s in spans if s[0] < s[1]])]
