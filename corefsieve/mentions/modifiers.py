"""Spans inside a described phrase: names, roles and nationalities."""

from collections.abc import Container, Iterator, Mapping

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import CODE, Document, Token
from corefsieve.lexicon.nouns import name_head_type, title_gender
from corefsieve.lexicon.words import demonym_places, proper_type
from corefsieve.mentions.describing import as_description, noun_mention
from corefsieve.mentions.names import is_registered, name_start, names_a_role
from corefsieve.mentions.noun_traits import is_year
from corefsieve.schemes.settings import Scheme

_LONGEST_NAME = 5
_NAME = "a name before a noun"


def inner_spans(
    hosts: list[Mention], document: Document, whole: Mapping[int, Range], scheme: Scheme
) -> Iterator[Mention]:
    """Yield the spans inside these phrases. `whole` has the names that may not be cut."""
    names = {host.key for host in hosts if host.kind == "name"}
    common_nouns = scheme.mentions.compound_modifiers == "all"
    for host in hosts:
        # Most phrases have nothing before the head but an article.
        if host.start < host.head.index and host.kind != "verb" and not _is_plain(host, document):
            yield from _before_head(host, document, names, whole, common_nouns)
        if host.head.index in whole:
            yield from _after_head(host, whole[host.head.index][1], document, names)


def _is_plain(host: Mention, document: Document) -> bool:
    first = document.tokens[host.start]
    return (
        host.start + 1 == host.head.index and first.tag in {"DT", "PRP$"} and first.text.islower()
    )


def _before_head(
    host: Mention,
    document: Document,
    names: Container[str],
    whole: Mapping[int, Range],
    common_nouns: bool,
) -> Iterator[Mention]:
    """Yield the spans between the host's determiner and its head.

    Inside a longer name, only a name that also stands alone in the document counts.
    Accepts: the [Lisbon] flight; the [Andy Warhol] Foundation. Refuses: [New] York; [John] Smith.
    """
    head, tokens = host.head, document.tokens
    owner = head.child("poss")
    start = max(host.start, owner.last + 1 if owner and owner.index < head.index else 0)
    end = head.index
    if host.kind == "name":
        own_words = len(host.key.split())
        if host.traits.type == "person" and host.name:
            end = _start_of_own_name(host.name, head, start, tokens)
        elif (firm := _start_of_firm(host, start, tokens)) is not None:
            end = firm
        elif own_words == 2 and host.traits.type == "place":
            end -= 1  # "Cuyahoga River" is not about Cuyahoga
        elif own_words == 2 and name_head_type(head.lower.rstrip(".")) == "organization":
            end -= proper_type(tokens[end - 1].lower) != "place"  # it is "Northgate" itself
    while end > start:
        last = tokens[end - 1]
        first = end - 1
        if host.kind == "name" and _is_role(last, host):
            role = noun_mention(last, max(start, last.first), end, document, "a role before a name")
            yield as_description(role, "title")
        elif last.pos == "ADJ" and last.text[0].isupper() and demonym_places(last.lower):
            demonym = noun_mention(last, first, end, document, "an adjective of a place")
            demonym.form = "demonym"
            yield demonym
        elif last.index in whole and whole[last.index][1] == end:
            first = whole[last.index][0]
            yield _modifier(head, noun_mention(last, first, end, document, _NAME, (first, end)))
        elif last.entity == CODE:
            yield _modifier(head, noun_mention(last, first, end, document, "code before a noun"))
        elif is_year(last):
            yield noun_mention(last, first, end, document, "a year before a noun")
        elif last.text[0].isupper() and last.pos in {"PROPN", "NOUN", "ADJ", "X"}:
            first = _name_before(end, start, tokens, names)
            if first < end:
                yield _modifier(head, noun_mention(last, first, end, document, _NAME))
        elif common_nouns and last.pos == "NOUN" and last.relation in {"compound", "nmod"}:
            yield noun_mention(last, max(start, last.first), end, document, "a noun before a noun")
        end = min(first, end - 1)


def _modifier(noun: Token, mention: Mention) -> Mention:
    """Say that a mention modifies a noun, since the parse may not."""
    mention.role, mention.governor = "modifier", noun
    return mention


def _start_of_own_name(name: PersonName, head: Token, limit: int, tokens: list[Token]) -> int:
    """Accepts: King [Henry VIII]; author [Mary-Kate Olsen]."""
    start = head.index - 2 * (name.last.count("-") - head.text.count("-"))
    start -= 3 * bool(name.nickname)
    for _ in range(len(name.given) + (head.lower.rstrip(".") == name.suffix)):
        start -= 1 + (start - 1 > limit and tokens[start - 1].pos == "PUNCT")
    return start


def _start_of_firm(host: Mention, limit: int, tokens: list[Token]) -> int | None:
    """A registered name is one thing, though its first word may stand for all of it.

    Accepts: the retailer [Northwind Traders Ltd.] Refuses: [Boston] Gas Co.
    """
    if not is_registered(host.head):
        return None
    start = name_start(host.head, limit, tokens)
    return None if proper_type(tokens[start].lower) == "place" else start


def _after_head(
    host: Mention, end: int, document: Document, names: Container[str]
) -> Iterator[Mention]:
    """Accepts "the University of [Texas]" in a text that also speaks of Texas."""
    tokens = document.tokens
    for start in range(host.head.index + 2, end):
        words = " ".join([token.lower for token in tokens[start:end]])
        if tokens[start - 1].lower in {"of", "the", "for", "in"} and words in names:
            first = start - (tokens[start - 1].lower == "the")
            why = "a name inside a name"
            yield noun_mention(tokens[end - 1], first, end, document, why, (start, end))
            return


def _is_role(word: Token, host: Mention) -> bool:
    return (
        host.traits.type == "person"
        and word.pos in {"NOUN", "PROPN"}
        and (title_gender(word.lower) is not None or names_a_role(word.lemma))
    )


def _name_before(end: int, limit: int, tokens: list[Token], names: Container[str]) -> int:
    """Return the start of the name that ends here, or `end` if none does."""
    run = end
    while run > max(limit, end - _LONGEST_NAME) and (
        tokens[run - 1].text[0].isupper() and tokens[run - 1].pos not in {"DET", "PRON"}
    ):
        run -= 1
    for start in range(run, end):
        if " ".join([token.lower for token in tokens[start:end]]) in names:
            return start
    opening = " ".join([token.lower for token in tokens[run:end]])
    if run == limit + (tokens[limit].pos == "DET") and proper_type(opening) == "place":
        return run  # the [Pittsburgh] Pirates
    whole_run = not tokens[end].text[0].isupper() and tokens[end].tag != "HYPH"
    return run if whole_run and tokens[end - 1].pos == "PROPN" else end
