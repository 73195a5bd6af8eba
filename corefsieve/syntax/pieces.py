"""The bounded run of words that is parsed at one time."""

from dataclasses import dataclass, field

MAX_PIECE_WORDS = 1000
_FULL_STOPS = frozenset(".!?")
_CLOSERS = frozenset("\"')")


@dataclass(slots=True)
class Piece:
    """Columns of equal length, a row a word. Indexes count from the start of the piece."""

    words: list[str] = field(default_factory=list)
    norms: list[str] = field(default_factory=list)  # the tokeniser's reading (n't: not), or ""
    spaces: list[bool] = field(default_factory=list)  # whether white space follows
    starts: list[int] = field(default_factory=list)  # in the original text
    ends: list[int] = field(default_factory=list)
    paragraph: int = 0
    kind: str = "prose"
    speaker: str = ""
    addressee: str = ""
    tree: str = ""
    one_sentence: bool = False
    continues: bool = False  # its first words belong to the sentence before
    code: list[int] = field(default_factory=list)  # the words that stand in for inline code
    # What the parser adds, unless the input has it.
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)  # a root is its own head
    relations: list[str] = field(default_factory=list)
    entities: list[tuple[int, int, str]] = field(default_factory=list)

    def places(self, *words: str, before: int = 0, after: int = 0) -> list[int]:
        """Return where any of these words stands, with at least so many others on each side."""
        inner, found = self.words[before : len(self.words) - after], []
        for word in words:
            at = -1
            for _ in range(inner.count(word)):
                at = inner.index(word, at + 1)
                found.append(before + at)
        return sorted(found)


def ends_sentence(words: list[str], end: int, following: str) -> bool:
    """Tell whether a sentence surely closes with `words[:end]`, before the text that follows."""
    last = words[end - 1]
    closed = last in _FULL_STOPS or (last in _CLOSERS and words[end - 2] == ".")
    return closed and following.lstrip("\"'(")[:1].isupper()


def may_open(piece: Piece, position: int) -> bool:
    """Tell whether a parser may open a sentence at this word.

    None opens without a space before it, so a quotation mark stays with the word that it touches.
    Nor does one open in lower case after an abbreviation: "sued Acme Inc. after the crash".
    """
    if piece.one_sentence:
        return False
    left, right = piece.words[position - 1 : position + 1]
    if left in (".", "!", "?", "--", "—") and right.istitle():
        return True
    is_abbreviation = left[-1] == "." and left[0].isalpha()
    return piece.spaces[position - 1] and not (is_abbreviation and right.islower())
