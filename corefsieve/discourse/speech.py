"""Who is speaking, and to whom, at each point of a document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Quotation


@dataclass(slots=True, eq=False)
class Voice:
    """A stretch of text with one speaker: the narration, a turn or a quotation."""

    speaker: str = ""
    addressee: str = ""
    quotation: Quotation | None = None


class Speech:
    """The quotations of a document, and the voice of every mention, by its index."""

    def __init__(
        self, document: Document, mentions: Sequence[Mention], phrases: Mapping[Token, Mention]
    ) -> None:
        self.quotations: list[Quotation] = []
        voices: dict[tuple[str, str], Voice] = {}
        by_token = []
        quoted: Voice | None = None
        paragraph = 0
        for sentence in document.sentences:
            if sentence.paragraph != paragraph:
                paragraph, quoted = sentence.paragraph, None
            pair = (sentence.speaker, sentence.addressee)
            outer = voices.setdefault(pair, Voice(*pair))
            for token in document.tokens[sentence.start : sentence.end]:
                if quoted and quoted.quotation:
                    quoted.quotation.end = token.index + 1
                if token.text == '"' and quoted:
                    quoted = None
                elif token.text == '"':
                    self.quotations.append(Quotation(token.index, token.index + 1))
                    quoted = Voice(f"quotation {token.index}", "", self.quotations[-1])
                by_token.append(quoted or outer)
        self.voices = [by_token[mention.head.index] for mention in mentions]
