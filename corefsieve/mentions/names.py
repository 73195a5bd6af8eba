"""The words and the parts of a proper name."""

from functools import lru_cache

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import (
    AFTER_COMMA,
    COMPANY_SUFFIXES,
    NAME_PARTICLES,
    NAME_SUFFIXES,
    NAMED_WITH_OF,
)
from corefsieve.lexicon.nouns import noun, title_gender
from corefsieve.lexicon.tables import NAME_CACHE_SIZE
from corefsieve.lexicon.words import given_name_gender, is_common_word, proper_classes
from corefsieve.mentions.noun_traits import FIRM_ROLES

_NAMING = WordClass("naming-verbs")
_SAME_TITLE = {
    "mister": "mr", "doctor": "dr", "professor": "prof", "senator": "sen", "general": "gen",
    "captain": "capt", "reverend": "rev", "governor": "gov", "colonel": "col", "saint": "st",
    "representative": "rep", "lieutenant": "lt", "sergeant": "sgt", "admiral": "adm",
    "detective": "det", "commander": "cmdr", "corporal": "cpl",
}  # fmt: skip


def short_title(word: str) -> str:
    """Return the one spelling under which a title is kept: senator -> sen."""
    return _SAME_TITLE.get(word, word)


def is_proper(token: Token, opens_sentence: bool) -> bool:
    """Tell a name from a common noun, also where the tagger has missed it.

    Accepts: [Lakshmi] laughed. Refuses: [Water] boils.
    """
    if token.pos == "PROPN":
        return not (token.text.islower() and is_common_word(token.lower)) or _ends_name(token)
    if not token.text[0].isupper() or token.pos not in {"NOUN", "X", "INTJ"}:
        return False
    if token.lower in FIRM_ROLES and token.first == token.index and token.relation == "nsubj":
        return token.head is not None and token.head.child("aux") is not None  # Customer must pay
    return not is_common_word(token.lower) or (not opens_sentence and bool(token.entity))


def _ends_name(syllable: Token) -> bool:
    """Accepts: Ban Ki-[moon]."""
    before = [child for child in syllable.children if child.index < syllable.index]
    is_joined = len(before) > 2 and before[-1].tag == "HYPH" and before[-2].text.istitle()
    return is_joined and syllable.text.islower()


def name_start(head: Token, limit: int, tokens: list[Token]) -> int:
    """Return where the run of capitalised words that ends at the head begins."""
    start = index = head.index
    while index > limit:
        index -= 1
        token = tokens[index]
        if token.text[0].isupper() and token.pos not in {"DET", "PRON", "ADP"}:
            start = index
        elif token.text == "," and head.lower.rstrip(".") in COMPANY_SUFFIXES:
            continue  # "Acme, Inc."
        elif _joins_modifiers(token, head) or _encloses_nickname(token, head, tokens):
            continue
        elif token.tag != "HYPH" and token.text != "&" and token.lower not in NAME_PARTICLES:
            break
    return start


def _encloses_nickname(mark: Token, head: Token, tokens: list[Token]) -> bool:
    """Accepts: Robert ["]Bobby" [Vance] left."""
    marks = tokens[max(head.index - 3, 0)], tokens[head.index - 1]
    return mark in marks and all(each.text in "\"'()" and each.head is head for each in marks)


def _joins_modifiers(joint: Token, head: Token) -> bool:
    """Accepts: the Food [and] Drug [Administration] met. Refuses: Mr. [and] Mrs. [Lee]."""
    first = joint.head if joint.lower == "and" else None
    return first is not None and first.head is head and joint.entity == head.entity == "ORG"


def has_co_authors(head: Token) -> bool:
    """Accepts: [Chen] et al. Refuses: [Chen] and Lee."""
    for child in head.children:
        if child.lower == "et" and child.index == head.index + 1:
            return True
    return False


def name_end(head: Token, limit: int, tokens: list[Token]) -> int:
    """Return where the name ends: [Bank of England], [Apollo 11], [Tesla, Inc.], [Ernst & Young].

    Refuses the rest of: [Smith] of the bank.
    """
    end = head.index + 1
    if has_co_authors(head):
        return min(end + 2, limit)
    for child in head.children:
        if end < child.index < limit:
            if child.index == end + 1 and child.lower.rstrip(".") in AFTER_COMMA:
                end += 2 * (tokens[end].text == ",")
            elif child.relation == "conj" and tokens[end].text == "&":
                end = child.index + 1
        if child.first != end or child.last >= limit:
            continue
        if child.relation in {"nummod", "appos"} and child.first == child.last:
            end += not child.lower.endswith(("self", "selves"))
        elif child.lower in {"of", "for"} and head.entity != "PERSON":
            place = child.child("pobj")
            if place is not None and place.text[0].isupper():
                end = place.index + 1
    return end


def person_name(words: list[Token]) -> PersonName:
    """Split a name: "Vice President John Q. Smith Jr." has title, given names, last and suffix."""
    if len(words) == 1 and words[0].pos != "PUNCT":
        return PersonName("", (), words[0].lower.rstrip(".") or ".")
    spelt = (word.lower.rstrip(".") for word in words if word.pos != "PUNCT")
    parts = [*filter(None, spelt)] or [words[-1].lower]
    nickname = ""
    if len(words) > 4 and words[-2].text in "\"')" and words[-4].text in "\"'(":
        nickname = words[-3].lower
        parts = [part for part in parts if part != nickname] or parts
    if parts[-2:] == ["et", "al"]:
        return PersonName("", (), " ".join(parts))
    if len(parts) > 2 and _ends_name(words[-1]):
        parts[-2:] = ["-".join(parts[-2:])]
    suffix = parts.pop() if len(parts) > 1 and parts[-1] in NAME_SUFFIXES else ""
    title = ""
    for index in range(len(parts) - 2, -1, -1):
        if index and short_title(parts[index]) == "st" and title_gender(parts[index - 1]) is None:
            continue  # Yves Saint Laurent
        if title_gender(parts[index]) is not None and not (
            index == len(parts) - 2 and index > 0 and given_name_gender(parts[index - 1])
        ):
            title, parts = parts[index], parts[index + 1 :]
            break
        is_middle_name = index > 0 and given_name_gender(parts[index - 1]) is not None
        if names_a_role(parts[index]) and (is_common_word(parts[index]) or not is_middle_name):
            parts = parts[index + 1 :]
            break
    return PersonName(short_title(title), tuple(parts[:-1]), parts[-1], suffix, nickname)


def share_surnames(phrases: list[Mention]) -> None:
    """Accepts: [Mr.] and Mrs. Bennet, who is Mr. Bennet. Refuses: the [King] and Mrs. Bennet."""
    named = {phrase.head: phrase for phrase in phrases if phrase.name}
    for head, first in named.items():
        if first.end - first.start > 1 or title_gender(head.lower) is None:
            continue
        second = named.get(head.child("conj") or head)
        if second and second.name and second.name.title and second.start == first.end + 1:
            first.name = PersonName(short_title(head.lower.rstrip(".")), (), second.name.last)
            first.key = f"{head.lower} {second.name.last}"


def shed_particles(phrases: list[Mention]) -> None:
    """A particle is no given name, where a fuller name shows that it belongs to the surname.

    Accepts: Robert De Niro spoke. [De Niro] left. Refuses: Jim Morrison met [Van Morrison].
    """
    endings = {
        (name.given[start:], name.last)
        for phrase in phrases
        if (name := phrase.name)
        for start in range(1, len(name.given))
        if NAME_PARTICLES.issuperset(name.given[start:])
    }
    for phrase in phrases if endings else ():
        if (name := phrase.name) and (name.given, name.last) in endings:
            phrase.name = name._replace(given=())


@lru_cache(NAME_CACHE_SIZE)
def names_a_role(word: str) -> bool:
    """Accepts "Chairman" in "Chairman Lee"; refuses "Carter" in "Carter Lee"."""
    entry = noun(word)
    return entry is not None and entry.personhood > 0.7 and given_name_gender(word) is None


def is_by_name(name: Mention, tokens: list[Token]) -> bool:
    """Tell a label, which a thing can have beside its name, from a name.

    Accepts: Acme (the ["Seller"]); Acme ([ACM]); [the Prime Minister]; We sued [the Company].
    Refuses: Acme, [Brill Ltd]; [Ann Baker].
    """
    assert name.name is not None
    head, parts = name.head, name.name
    if defines_term(name, tokens) or "@" in name.key or name.key in FIRM_ROLES:
        return True
    if title_gender(head.lower) is not None or names_a_role(head.lemma) or _is_kin(head.lower):
        is_surname = parts.given and given_name_gender(parts.given[0])
        return not (is_surname or (parts.title and name.definiteness == "proper"))
    if " " in name.key:
        return False
    if name.definiteness != "proper" and is_common_word(name.key):
        return True
    after = tokens[head.index + 1].text if head.index + 1 < len(tokens) else ""
    is_bracketed = tokens[head.index - 1].text in {"(", ":"} and after == ")"
    return (is_bracketed and not head.text.istitle()) or naming_verb(head) is not None


def _is_kin(word: str) -> bool:
    return (entry := noun(word)) is not None and entry.relational and bool(entry.gender)


def defines_term(name: Mention, tokens: list[Token]) -> bool:
    """Accepts: Acme (the ["Seller"]). Refuses: his song, ["Help"]."""
    head = name.head
    if head.relation != "appos" or head.index + 2 >= len(tokens):
        return False
    return tokens[head.index + 1].text == '"' and tokens[head.index + 2].text in {")", "or", "and"}


def naming_verb(name: Token) -> Token | None:
    """Accepts: a firm called [Acme]; a man who goes by [Lanky]. Refuses: she called [Acme]."""
    verb = name.head
    if verb is not None and name.relation == "pobj":
        preposition, verb = verb.lower, verb.head
        if verb is None or (verb.lemma, preposition) not in (("go", "by"), ("know", "as")):
            return None
    elif not verb or name.relation != "oprd" or verb.tag != "VBN" or verb.lemma not in _NAMING:
        return None
    return verb if verb.relation in {"acl", "relcl"} else None


def refers_by_name(name: Mention) -> bool:
    """Accepts: [Warhol] painted. Refuses: she owns [a Warhol]; he was called [Warhol]."""
    return (
        name.form == "plain"
        and name.definiteness not in {"indefinite", "quantified"}
        and (name.role != "predicate" or naming_verb(name.head) is not None)
    )


def is_registered(head: Token) -> bool:
    """Accepts: Acme [Ltd]; Delta [Lines], Inc. Refuses: Delta [Lines]."""
    return not COMPANY_SUFFIXES.isdisjoint([w.lower.rstrip(".") for w in (head, *head.children)])


def class_noun(name: Token) -> Token | None:
    """Accepts: the city of [Kassel]. Refuses: the largest city of [Hesse]; cities of [Spain]."""
    of = name.head
    host = of.head if of is not None and of.lower == "of" and name.pos == "PROPN" else None
    if host is None or host.lower not in NAMED_WITH_OF or name.child("conj"):
        return None
    article = host.child("det")
    if article is None or article.lower != "the" or any(c.tag == "JJS" for c in host.children):
        return None
    is_part = host.lower != "state" and "country" in proper_classes(name.lower)
    return None if is_part and host.lower not in {"republic", "kingdom", "island"} else host


def is_classifier(word: str) -> bool:
    """Accepts "Hurricane" in "Hurricane Ida"; refuses "Rose" in "Rose Lee"."""
    entry = noun(word)
    return (
        entry is not None
        and entry.category in {"phenomenon", "artifact", "act", "object"}
        and given_name_gender(word) is None
    )
