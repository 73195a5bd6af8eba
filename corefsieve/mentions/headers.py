"""The senders and recipients in an e-mail's header and the authors in a thread's bylines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document, Sentence, Token
from corefsieve.document.traits import ANIMATE, GENDERS, HUMAN_GENDERS, SINGULAR, Traits
from corefsieve.lexicon.words import given_name_gender

PARTY = "header, byline or address"
_PARTY_FIELDS = frozenset(("from", "to", "cc", "bcc"))
_ADDRESS = re.compile(r"(?:mailto:)?([\w.+'-]{1,64})@[\w-]+\.[\w.-]+")
_NOT_NAMES = frozenset(("mailto", "e", "mail", "e-mail", "on"))


def field_of(sentence: Sentence, document: Document) -> tuple[str, int]:
    """Return a header field's name (X-To counts as "to") and the index where its value starts."""
    for token in document.tokens[sentence.start + 1 : min(sentence.end, sentence.start + 6)]:
        if token.text == ":":
            return document.tokens[token.index - 1].lower.rpartition("-")[2], token.index + 1
    return "", sentence.start


def plain_fields(document: Document) -> dict[int, Sentence]:
    """Return the header fields that hold no running text, by the index of their sentence."""
    return {
        sentence.index: sentence
        for sentence in document.sentences
        if sentence.kind == "header" and field_of(sentence, document)[0] not in {"subject", ""}
    }


def correspondents(document: Document, fields: dict[int, Sentence]) -> list[Mention]:
    """Return the parties in these plain fields, and the addresses elsewhere, as people."""
    parties = [party for field in fields.values() for party in _parties(field, document)]
    words = document.tokens if "@" in document.text else ()
    return parties + [
        _address_mention(t) for t in words if is_address(t) and t.sentence not in fields
    ]


def name_authors(mentions: list[Mention], document: Document) -> list[Mention]:
    """Make a person of each author of a thread, whatever the tagger made of the handle.

    Accepts: [mossy] · comment · 2021-03-04 ... thanks, [@mossy]. Refuses: [User]: Hello.
    """
    authors = {}
    for sentence in document.sentences:
        if sentence.is_byline:
            words = document.tokens[sentence.start : sentence.end]
            spelt = [word.lower.rstrip(".") for word in words if word.text != "-"]
            authors[sentence.index] = _party(sentence.start, sentence.end, words[-1], spelt)
    if not authors:
        return mentions
    known = {author.key: author for author in authors.values()}
    for mention in mentions:
        author = known.get(mention.key.removeprefix("@"))
        if author and mention.definiteness in {"proper", "bare"} and mention.kind != "pronoun":
            mention.kind, mention.form, mention.definiteness = "name", "plain", "proper"
            mention.key, mention.name, mention.traits = author.key, author.name, author.traits
    return [m for m in mentions if m.sentence not in authors] + list(authors.values())


def is_address(token: Token) -> bool:
    return "@" in token.text and _ADDRESS.fullmatch(token.text) is not None


def _address_mention(token: Token) -> Mention:
    """An address stands for its owner: ann.lee@example.org is Ann Lee, and alee@ only itself."""
    local = token.lower.removeprefix("mailto:").partition("@")[0]
    words = [word for word in re.split(r"[._]+", local) if word]
    is_name = len(words) > 1 and all(word.isalpha() for word in words)
    mention = _party(token.index, token.index + 1, token, words if is_name else [token.lower])
    mention.traits = replace(mention.traits, certainty=0.3)  # it may be a firm's, or just itself
    return mention


def _parties(sentence: Sentence, document: Document) -> Iterator[Mention]:
    """Yield the names and addresses of a From, To or Cc field.

    Accepts: To: [Lee, Ann]; [Bo Chan] <[bo@example.org]>. Refuses: Date: [May 5].
    """
    field, start = field_of(sentence, document)
    if field not in _PARTY_FIELDS:
        return
    runs: list[list[Token]] = [[]]
    for token in document.tokens[start : sentence.end]:
        before = document.tokens[token.index - 1].text
        if is_address(token):
            yield _address_mention(token)
        elif (token.text[0].isalpha() and before != "/" and token.lower not in _NOT_NAMES) or (
            runs[-1] and (token.text == "-" or (token.text == "," and len(runs[-1]) == 1))
        ):
            runs[-1].append(token)
            continue
        runs.append([])
    for run in runs:
        words = [token for token in run if token.text[0].isalpha()]
        if words:
            inverted = len(words) > 1 and run[1].text == ","
            ordered = [*words[1:], words[0]] if inverted else words
            spelt = [word.lower.rstrip(".") for word in ordered]
            yield _party(words[0].index, words[-1].index + 1, ordered[-1], spelt)


def _party(start: int, end: int, head: Token, words: list[str]) -> Mention:
    listed = given_name_gender(words[0])
    traits = Traits(
        HUMAN_GENDERS, SINGULAR, ANIMATE, 3, "person", 0.9, GENDERS.get(listed or "", 0),
        source=PARTY,
    )  # fmt: skip
    return Mention(
        start, end, head, "name", "plain", "fragment", None, "proper", traits, head.sentence,
        " ".join(words), f"a party in a {PARTY}", name=PersonName("", tuple(words[:-1]), words[-1]),
    )  # fmt: skip
