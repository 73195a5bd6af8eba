"""Describing a span: its kind, role, words and traits."""

from sys import intern

from corefsieve.document.mention import Definiteness, Form, Mention, Pronoun
from corefsieve.document.offsets import Range
from corefsieve.document.parsed import CODE, Document, Token
from corefsieve.document.traits import SINGULAR, Traits
from corefsieve.lexicon.additions import Additions
from corefsieve.lexicon.classes import WordClass
from corefsieve.lexicon.grammar import DETERMINERS, QUANTITIES
from corefsieve.lexicon.words import is_common_word
from corefsieve.mentions.edges import next_conjunct
from corefsieve.mentions.names import defines_term, is_proper, name_end, name_start, person_name
from corefsieve.mentions.noun_traits import (
    EVENT,
    FIRM_ROLES,
    coordination_traits,
    description_traits,
)
from corefsieve.mentions.roles import role_of

_CONTENT_POS = frozenset(("NOUN", "PROPN", "ADJ", "NUM", "VERB", "X"))
_GIVING = WordClass("giving-verbs")
_PARTIES = WordClass("parties")
_KINDS = WordClass("kind-nouns")
_MOST_COMPLEMENT_WORDS = 20


def complete(
    mentions: list[Mention], names: list[Mention], tokens: list[Token], additions: Additions
) -> None:
    """Give the mentions what the definitions among these names, and the scheme, say."""
    defined = {name.key for name in names if defines_term(name, tokens)}
    for mention in mentions:
        # A defined term is whatever it was defined as: "the Landlord" may be a firm.
        if defined and mention.key in defined:
            if mention.head.text[0].isupper() and is_common_word(mention.head.lower):
                mention.traits = Traits(number=mention.traits.number, source="defined term")
        if additions.entries and mention.kind in {"name", "nominal"}:
            given = mention.name.given[:1] if mention.name else ()
            words = mention.key, mention.head.lemma, *given
            mention.traits = additions.overrule(mention.traits, *words)
        if parts := mention.conjuncts:
            mention.traits = coordination_traits(parts, _may_be_one(parts))


def coordinations(phrases: list[Mention]) -> list[Mention]:
    """Accepts: [Clara and Joseph] left. Refuses: Clara [sang and danced]."""
    by_head = {mention.head: mention for mention in phrases if mention.kind != "verb"}
    joined = []
    taken: set[Mention] = set()
    for head, first in by_head.items():
        following = next_conjunct(head) if head.children else None
        if following is None or following not in by_head or first in taken:
            continue
        parts = [first, by_head[following]]
        while (following := next_conjunct(parts[-1].head)) and following in by_head:
            parts.append(by_head[following])
        taken.update(parts)
        coordination = Mention(
            first.start, parts[-1].end, head, "nominal", "coordination", first.role, first.governor,
            first.definiteness, first.traits, first.sentence, " and ".join(p.key for p in parts),
            complements=parts[-1].complements, conjuncts=tuple(parts), why="a coordination",
            edge=parts[-1].edge,
        )  # fmt: skip
        joined.append(coordination)
    return joined


def _may_be_one(conjuncts: tuple[Mention, ...]) -> bool:
    """Accepts: [a hen or a duck]; [a town and port]. Refuses: [a hen and a duck]."""
    joint = conjuncts[-2].head.child("cc")
    shares_article = conjuncts[0].definiteness != "bare" == conjuncts[-1].definiteness
    return all(part.traits.number == SINGULAR for part in conjuncts) and (
        shares_article or (joint is not None and joint.lower == "or")
    )


def pronoun_mention(token: Token, entry: Pronoun, start: int, end: int, why: str) -> Mention:
    role, governor = role_of(token)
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
        token.sentence, token.lower, why, entry.family,
    )  # fmt: skip


def _is_recipient(pronoun: Token, noun: Token) -> bool:
    """Accepts: I gave [her] [advice]. Refuses: I gave [her] [advice] to Tom."""
    verb = noun.head
    return (
        pronoun.lower == "her"
        and noun.relation == "dobj"
        and verb is not None
        and verb.lemma in _GIVING
        and not any(child.relation == "dative" or child.lower == "to" for child in verb.children)
        and not any(child.lower in {"to", "own"} for child in noun.children)
    )


def verb_mention(verb: Token, start: int, end: int, why: str = "") -> Mention:
    return Mention(
        start, end, verb, "verb", "plain", "fragment", verb.head, "bare", EVENT, verb.sentence,
        verb.lemma, why,
    )  # fmt: skip


def noun_mention(
    head: Token, start: int, end: int, document: Document, why: str = "", name: Range | None = None
) -> Mention:
    """Describe the phrase with this head and these edges, and this `name` in it if one is known."""
    tokens = document.tokens
    role, governor = role_of(head)
    form: Form = "plain" if head.pos in {"NOUN", "PROPN"} else "headless"
    mention = Mention(
        start, end, head, "nominal", form, role, governor, "bare", description_traits(head),
        head.sentence, head.lower, why,
    )  # fmt: skip
    key_start, key_end = start, head.index + 1
    if start < head.index:
        mention.definiteness, key_start = _determination(head, start)
    if key_start < head.index:
        before = tokens[key_start : head.index]
        mention.modifiers = tuple([word.lemma for word in before if word.pos in _CONTENT_POS])
    if head.entity == CODE and not name:
        name = head.index, head.index + 1
    if name or is_proper(head, head.index == document.sentences[head.sentence].start):
        key_start, key_end = name or (
            name_start(head, key_start, tokens),
            name_end(head, end, tokens),
        )
        mention.kind, mention.form = "name", "plain"
        mention.name = person_name(tokens[key_start : _surname_end(head, key_end, tokens)])
        if mention.definiteness == "bare":
            mention.definiteness = "proper"
    elif start == head.index and _drops_article(mention):
        mention.definiteness = "definite"
    if key_end - key_start > 1:
        words = [token.lower for token in tokens[key_start:key_end] if token.pos != "PUNCT"]
        mention.key = intern(" ".join(words))
        if mention.key.startswith("fig. "):
            mention.key = mention.key.replace("fig.", "figure", 1)
    if end > key_end:
        mention.complements = _complements(head, key_end, end, tokens)
    return mention


def as_description(mention: Mention, form: Form) -> Mention:
    """Make a title or a coordination of a phrase, though its head may be a name."""
    mention.kind, mention.form, mention.name = "nominal", form, None
    return mention


def _drops_article(mention: Mention) -> bool:
    """Accepts: we asked [defendant]. Refuses: he became [mayor]."""
    if mention.head.tag == "NN" and mention.role in {"object", "indirect", "oblique", "complement"}:
        is_title = mention.head.head is not None and mention.head.head.lower == "as"
        return not is_title and (mention.key in _PARTIES or mention.key in FIRM_ROLES)
    return (
        mention.head.tag == "NN"
        and mention.role in {"subject", "possessor"}
        and mention.traits.personhood >= 0.8
        and mention.head.lemma not in _KINDS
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
    return definiteness, after if after < head.index else head.index


def _complements(head: Token, start: int, end: int, tokens: list[Token]) -> tuple[str, ...]:
    words: list[str] = []
    for child in head.children:
        if start <= child.index < end and child.relation not in {"punct", "case"}:
            # What follows a comma or a bracket adds to a referent; it does not pick one out.
            for mark in tokens[child.first - 1 : child.first + 1]:
                if mark.pos == "PUNCT" and mark.tag != "HYPH":
                    return tuple(words)
            stop = min(child.last + 1, end, child.first + _MOST_COMPLEMENT_WORDS)
            words += [
                token.lemma
                for token in tokens[child.first : stop]
                if token.pos in _CONTENT_POS or token.tag in {"PRP", "PRP$"}
            ]
    return tuple(words)
