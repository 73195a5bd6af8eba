"""Making a mention from its head word."""

from sys import intern

from corefsieve.document.mention import Definiteness, Form, Mention, Pronoun
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon.grammar import DETERMINERS, QUANTITIES
from corefsieve.mentions.names import is_proper, name_end, name_start, person_name
from corefsieve.mentions.noun_traits import EVENT, description_traits
from corefsieve.mentions.roles import first_conjunct, role_of

_CONTENT_POS = frozenset(("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"))
_GIVING = frozenset("give offer hand send lend owe pay grant wish teach".split())
_MOST_COMPLEMENT_WORDS = 20


def pronoun_mention(token: Token, entry: Pronoun, start: int, end: int) -> Mention:
    role, governor = role_of(first_conjunct(token))
    form = entry.form
    if form == "personal" and role == "possessor" and governor and _is_recipient(token, governor):
        role, governor = "indirect", governor.head
    if form == "personal" and role == "possessor":
        form = "possessive"
    elif token.lower == "that" and token.tag == "WDT":
        form = "relative"
    definiteness: Definiteness = "indefinite" if form == "indefinite" else "definite"
    return Mention(
        start, end, token, "pronoun", form, role, governor, definiteness, entry.traits,
        token.sentence, token.lower, family=entry.family,
    )  # fmt: skip


def _is_recipient(pronoun: Token, noun: Token) -> bool:
    """Accepts: I gave [her] advice. Refuses: I gave [her] advice to Tom; I took [her] advice."""
    verb = noun.head
    return (
        pronoun.lower == "her"
        and noun.relation == "dobj"
        and verb is not None
        and verb.lemma in _GIVING
        and not any(child.relation == "dative" or child.lower == "to" for child in verb.children)
        and not any(child.lower in ("to", "own") for child in noun.children)
    )


def verb_mention(verb: Token, start: int, end: int) -> Mention:
    return Mention(
        start, end, verb, "verb", "plain", "fragment", verb.head, "bare", EVENT, verb.sentence,
        verb.lemma,
    )  # fmt: skip


def noun_mention(
    head: Token, start: int, end: int, document: Document, name: Range | None = None
) -> Mention:
    """Describe the phrase with this head and these edges, and this `name` in it if one is known."""
    tokens = document.tokens
    role, governor = role_of(first_conjunct(head))
    definiteness, after_determiner = _determination(head, start)
    form: Form = "plain" if head.pos in ("NOUN", "PROPN") else "headless"
    modifiers = tuple(
        [
            token.lemma
            for token in tokens[after_determiner : head.index]
            if token.pos in _CONTENT_POS
        ]
    )
    mention = Mention(
        start, end, head, "nominal", form, role, governor, definiteness, description_traits(head),
        head.sentence, head.lower, modifiers,
    )  # fmt: skip
    key_start, key_end = after_determiner, head.index + 1
    if name or is_proper(head, head.index == document.sentences[head.sentence].start):
        key_start, key_end = name or (
            name_start(head, after_determiner, tokens),
            name_end(head, end, tokens),
        )
        mention.kind, mention.form = "name", "plain"
        mention.name = person_name(tokens[key_start : _surname_end(head, key_end, tokens)])
        if definiteness == "bare":
            mention.definiteness = "proper"
    elif definiteness == "bare" and start == head.index and _drops_article(mention):
        mention.definiteness = "definite"
    if key_end - key_start > 1:
        words = [token.lower for token in tokens[key_start:key_end] if token.pos != "PUNCT"]
        mention.key = intern(" ".join(words))
    if mention.key.startswith("fig. "):
        mention.key = mention.key.replace("fig.", "figure", 1)
    if end > key_end:
        mention.complements = _complements(head, key_end, end, tokens)
    return mention


def _drops_article(mention: Mention) -> bool:
    """Accepts: [Patient] denies pain. Refuses: [Pain] is rare; he became [mayor]."""
    return (
        mention.head.tag == "NN"
        and mention.role in ("subject", "possessor")
        and mention.traits.personhood >= 0.8
        and mention.head.lemma not in ("man", "woman")
    )


def _surname_end(head: Token, name_end: int, tokens: list[Token]) -> int:
    """In "Joan of Arc" the person's own name stops before "of"."""
    follows = head.index + 1
    return follows if follows < name_end and tokens[follows].lower == "of" else name_end


def _determination(head: Token, start: int) -> tuple[Definiteness, int]:
    """Return the definiteness, and the index of the first word after the determiner."""
    definiteness: Definiteness = "bare"
    after = start
    for child in head.children:
        if child.index >= head.index:
            break
        if child.index < start:
            continue
        if child.relation == "poss":
            definiteness, after = "possessed", child.last + 1
        elif child.relation == "det" or child.lower == "such":
            definiteness, after = DETERMINERS.get(child.lower, "indefinite"), child.index + 1
        elif definiteness == "bare" and (child.relation == "nummod" or child.lower in QUANTITIES):
            definiteness = "indefinite"
    return definiteness, min(after, head.index)


def _complements(head: Token, start: int, end: int, tokens: list[Token]) -> tuple[str, ...]:
    words: list[str] = []
    for child in head.children:
        if start <= child.index < end and child.relation not in ("punct", "case"):
            # What follows a comma or a bracket adds to a referent; it does not pick one out.
            marks = tokens[child.first - 1 : child.first + 1]
            if any(mark.pos == "PUNCT" and mark.tag != "HYPH" for mark in marks):
                break
            stop = min(child.last + 1, end, child.first + _MOST_COMPLEMENT_WORDS)
            words += [
                token.lemma
                for token in tokens[child.first : stop]
                if token.pos in _CONTENT_POS or token.tag in ("PRP", "PRP$")
            ]
    return tuple(words)
