"""What a span of an annotated document is: its words, its head and its kind."""

from collections.abc import Sequence

from corefsieve.document.annotated import AnnotatedDocument, Span, Word

PRONOUN_CLASSES = {
    "first person": "i me my mine we us our ours",
    "second person": "you your yours thou thee thy thine ye",
    "he, she": "he him she",
    "it": "it",
    "they": "they them",
    "possessive": "his her hers its their theirs",
    "reflexive": "myself ourselves yourself yourselves himself herself itself themselves themself",
    "demonstrative": "this that these those",
    "relative": "who whom whose which",
    "indefinite": "one someone somebody something anyone anybody anything everyone everybody "
    "everything nobody",
}
PRONOUNS = {word: name for name, words in PRONOUN_CLASSES.items() for word in words.split()}
# Without syntax, the head is taken to stand just before the first of these.
AFTER_HEAD = frozenset("of in on at for with from to by who which that whose where , ( -".split())
POSSESSIVE_MARKS = frozenset(["'s", "’s", "'", "’"])


def indexes(span: Span) -> list[int]:
    """The index of each of the span's words."""
    return [index for start, end in span.pieces for index in range(start, end)]


def length(span: Span) -> int:
    """The number of the span's words."""
    return sum(end - start for start, end in span.pieces)


def shared_words(one: Span, other: Span) -> int:
    """The number of words in both spans."""
    return sum(
        max(0, min(end, other_end) - max(start, other_start))
        for start, end in one.pieces
        for other_start, other_end in other.pieces
    )


def has_syntax(document: AnnotatedDocument) -> bool:
    """Whether the words have dependency parents."""
    return any(word.head is not None for word in document.words)


def is_punctuation(word: Word) -> bool:
    """Whether the word has characters, but no letter or digit."""
    return bool(word.text) and not any(map(str.isalnum, word.text))


class Reading:
    """Heads and kinds of spans over one text: as stated, else from syntax, else from the words."""

    def __init__(self, key: AnnotatedDocument, response: AnnotatedDocument) -> None:
        parsed = next(filter(has_syntax, (key, response)), None)
        self.has_syntax = parsed is not None
        self.words: Sequence[Word] = (parsed or key).words

    def text(self, span: Span) -> str:
        return " ".join(self.words[index].text for index in indexes(span))

    def head(self, span: Span) -> int:
        if span.head is not None:
            return span.head
        inside = indexes(span)
        spoken = [i for i in inside if not self.words[i].empty] or inside
        content = [i for i in spoken if not is_punctuation(self.words[i])] or spoken
        if self.has_syntax:
            members = set(inside)
            roots = [i for i in content if self.words[i].head not in members] or content
            # A span that is no subtree has several roots; a noun is the likeliest head.
            return next((i for i in roots if self.words[i].tag.startswith("NN")), roots[0])
        stop = next((i for i in spoken[1:] if self.words[i].text in AFTER_HEAD), span.end)
        before = [i for i in content if i < stop and self.words[i].text not in POSSESSIVE_MARKS]
        return (before or content)[-1]

    def is_zero(self, span: Span) -> bool:
        """Whether the head is an empty node."""
        if span.head is not None:
            return self.words[span.head].empty
        return all(self.words[index].empty for index in indexes(span))

    def pronoun_class(self, span: Span) -> str:
        """One of `PRONOUN_CLASSES`, or the empty string."""
        if span.end - span.start > 1:
            return ""
        word = self.words[span.start]
        if word.text == "US" or word.tag.startswith("NNP"):
            return ""
        if word.text.lower() == "her" and word.tag == "PRP":
            return "he, she"
        return PRONOUNS.get(word.text.lower(), "")

    def kind(self, span: Span) -> str:
        """`name`, `nominal`, `pronoun` or `verb`."""
        if span.kind in ("name", "nominal", "pronoun", "verb"):
            return span.kind
        if self.is_zero(span) or self.pronoun_class(span):
            return "pronoun"
        head = self.words[self.head(span)]
        if head.tag.startswith("VB"):
            return "verb"
        is_name = head.tag.startswith("NNP") if head.tag else head.text[:1].isupper()
        return "name" if is_name else "nominal"
