"""The clues to what a name stands for: its spelling, the tables, and the words around each use.

A clue is a phrase that an explanation can quote. After a slash comes what it says.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.classes import endings
from corefsieve.lexicon.grammar import MONTHS, WEEKDAYS
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.nouns import name_head_type, noun, title_gender
from corefsieve.lexicon.selection import frame
from corefsieve.lexicon.tables import NAME_CACHE_SIZE
from corefsieve.lexicon.verbs import is_speech_verb, needs_animate_object, needs_animate_subject
from corefsieve.lexicon.words import (
    demonym_places,
    given_name_gender,
    is_common_word,
    name_counts,
    noun_lemma,
    proper_classes,
    proper_type,
)
from corefsieve.mentions.frames import frame_of
from corefsieve.mentions.names import class_noun

PLACE_PREFIXES = WordClass("place-prefixes")
_BRAND = re.compile(r"^(?!Ma?c|De|Di|Du|La|Le|Van|Fitz)[A-Za-z]*[a-z](?:[A-Z]|\.[a-z]{2})")
_BOUND = ("his", "its", "himself", "herself", "itself")
_FIRMS, _EMPLOYMENT = WordClass("firm-nouns"), WordClass("employment-words")
_ENDINGS = WordClass("telling-endings")
_TELLING = 0.8  # log odds
_REGIONS = ("state", "country", "city")
_PREPOSITIONS = frozenset("in at near on to from by with under during".split())


def spelling_clues(mention: Mention) -> dict[str, float]:
    """Return what holds for every use of the name, each clue with its strength up to 1."""
    assert mention.name is not None
    name, head = mention.name, mention.head
    is_bare = mention.definiteness == "proper"
    clues = dict(_listed(mention.key, name, head.lemma, is_bare, head.text.isupper()))
    if is_branded(mention):
        clues["its spelling/a brand"] = 1
    if head.text.isupper() and len(head.text) > 1:
        clues["its spelling/capitals"] = 1
    if name.given and name.given[0] in PLACE_PREFIXES:
        clues["first word of the name/place"] = 1
    return clues


@lru_cache(NAME_CACHE_SIZE)
def _listed(
    key: str, name: PersonName, lemma: str, is_bare: bool, in_capitals: bool
) -> Mapping[str, float]:
    words, first = key.split(), name.given[0] if name.given else name.last
    length = "whole" if name.given else "lone"
    clues = ["a name", *_shape(words, name)]
    if name.last in WEEKDAYS or name.last in MONTHS or lemma in MONTHS:
        clues.append("calendar word")
    classes = proper_classes(key)
    lacks_article = is_bare and "river" in classes and classes.isdisjoint(_REGIONS)  # Lena, Hudson
    known = "" if lacks_article else proper_type(key)
    # The table has no letter case, and so cannot tell Ida from the IDA, or Ra from RA.
    if known == ("person" if in_capitals else "organization") and not name.given:
        known = "" if in_capitals or is_usual_given_name(key) else known
    if known:
        clues.append(f"list of known names/{known}")
    elif name.given and (part := proper_type(name.last)):
        clues.append(f"last word of the name/{part}")
    elif words[1:] and proper_type(words[0]) in {"place", "organization"}:
        clues.append(f"first word of the name/a known {proper_type(words[0])}")
    if not is_common_word(name.last) and not known:
        ends = filter(name.last.endswith, endings(_ENDINGS.words))
        clues += [f"its spelling/ends in {end}" for end in ends]
    if name.title and not (name.title == "st" and known == "place"):
        clues.append("title")
    elif (given := given_name_gender(first)) and len(name.given) < 4:
        spelt = "a word too" if is_common_word(first) else "only"
        clues.append(f"given name/{length}, {spelt}")
        clues += ["given name/of one gender"] * (given != "either")
    # Harold Finch is no bird, and Bill is no law.
    is_someones = is_bare and not in_capitals and is_usual_given_name(first)
    if is_someones and known not in {"place", "organization", "time", "abstract"}:
        clues.append(f"given name/usual, {length}")
    if (signalled := name_head_type(name.last) or name_head_type(lemma)) and (
        name.given or not is_someones
    ):
        after = "after a given name" if is_someones else "of a name"
        clues.append(f"head word of the name/{after}, {signalled}")
    elif is_common_word(lemma) and not (is_someones or name.title) and (entry := noun(lemma)):
        manner = "bare" if is_bare and not name.given else length
        clues.append(f"head word of the name/{manner}, {entry.type}")
    if not name.given and not name.title and demonym_places(name.last):
        clues.append(f"demonym/{'plural' if lemma != name.last else 'singular'}")
    strengths = dict.fromkeys(clues, 1.0)
    if (counts := name_counts(key)) and not (is_someones and is_common_word(key)):
        strengths["pronoun counts of the name/he or she"] = counts[0] + counts[1]
        strengths["pronoun counts of the name/it"] = counts[2]
        strengths["pronoun counts of the name/they"] = counts[3]
    return strengths


def _shape(words: list[str], name: PersonName) -> Iterator[str]:
    if not name.given and not name.title:
        yield "its spelling/one word"
    elif len(name.given) > 2:
        yield "its spelling/many words"
    if name.given and all(map(is_common_word, (*name.given, name.last))):
        yield "its spelling/common words"
    elif not any(map(is_common_word, words)):
        yield "its spelling/no common word"
    if any(len(word) == 1 and word.isalpha() for word in name.given):
        yield "its spelling/an initial"
    if any(map(str.isdigit, words[-1])):
        yield "its spelling/a number"
    if "@" in words[0]:
        yield "its spelling/an address"


def is_branded(name: Mention) -> bool:
    """Accepts [GitHub], [Node.js] and [eBay]. Refuses [McDonald] and [J.Smith]."""
    return " " not in name.key and _BRAND.search(name.head.text) is not None


def is_team(name: Mention) -> bool:
    """Accepts [the Denver Broncos]. Refuses [the Orkney Islands] and [Orlando Sparks]."""
    if name.definiteness != "definite":
        return False
    home, _, last = name.key.rpartition(" ")
    if not home or (lemma := noun_lemma(last)) == last:
        return False
    entry = noun(lemma)
    is_mascot = entry is not None and not entry.types.isdisjoint(("animal", "person"))
    return is_mascot and not name_head_type(last) and proper_type(home) == "place"


def context_clues(mention: Mention, labels: Mapping[str, str]) -> Iterator[str]:
    """Yield what the words around one use say."""
    head = mention.head
    if head.entity:
        yield f"named-entity recogniser/{labels.get(head.entity, head.entity.lower())}"
    if mention.definiteness != "proper":
        yield f"article/{'the' if mention.definiteness == 'definite' else 'another'}"
    if head.tag[-1] == "S":
        yield "its spelling/a plural"
    yield from _role_clues(mention)
    if (host := class_noun(head)) and (entry := noun(host.lemma)):
        yield f"its class noun/{'time' if entry.type == 'time' else 'place'}"
    if (described := _description(head)) and (entry := noun(described.lemma)):
        is_firm = described.lemma in _FIRMS and not (mention.name and mention.name.given)
        yield f"a description of it/{'organization' if is_firm else entry.type}"
    for child in head.children:
        if child.relation == "relcl" and child.children:
            if (word := child.children[0].lower) in {"who", "which", "where"}:
                yield f'"{word}" after it'
        elif child.text == '"' and child.index < head.index:
            yield "quotation marks"
    # The names before and after it, in a list or an address.
    before = head.head if head.relation in {"conj", "appos"} else None
    for partner in (before, head.child("conj", "appos")):
        if partner is None or partner.pos != "PROPN":
            continue
        if partner.entity in labels:
            yield f"the name that it is listed with/{labels[partner.entity]}"
        if known := proper_type(partner.lower):
            yield f"the name that it is listed with/a known {known}"


def _role_clues(mention: Mention) -> Iterator[str]:
    head, governor = mention.head, mention.governor
    if mention.role in {"fragment", "apposition", "predicate", "adverbial"}:
        yield f"its place in the sentence/{mention.role}"
    if governor is None:
        return
    if (place := frame(frame_of(mention))) and abs(lift := place.lift("person")) > _TELLING:
        yield f"its place in the sentence/{'often' if lift > 0 else 'seldom'} a person's"
    if mention.role == "subject":
        yield "subject of its verb/any"
        if is_speech_verb(governor.lemma):
            yield "subject of its verb/of speech"
        elif needs_animate_subject(governor.lemma) and head.relation == "nsubj":
            yield "subject of its verb/of the living"
        if bound := _bound_pronoun(governor):
            yield f"a pronoun in its clause/{'it' if bound.startswith('it') else 'he or she'}"
    elif mention.role == "possessor":
        entry = noun(governor.lemma)
        is_own = entry is not None and (entry.category == "body" or bool(entry.gender))
        yield f"possessor/{'of kin or a limb' if is_own else 'of something'}"
    elif mention.role in {"object", "indirect"}:
        if mention.role == "indirect" or needs_animate_object(governor.lemma):
            yield "object of its verb"
    elif mention.role == "modifier":
        yield "it modifies a noun"
    elif head.relation == "pobj" and head.head and (word := head.head.lower) in _PREPOSITIONS:
        employs = word in {"in", "at"} and governor.lemma in _EMPLOYMENT
        yield f"preposition/{'of employment' if employs else word}"
    if mention.role in {"complement", "modifier"} and (entry := noun(governor.lemma)):
        yield f"the noun that it goes with/{entry.type}"


def _bound_pronoun(verb: Token) -> str:
    """Return the pronoun of "Debbie lost [her] keys" or "Debbie hurt [herself]", if any."""
    clause = verb.child("ccomp")
    if clause and (subject := clause.child("nsubj")):
        # "Acme said it would appeal", but not "Ann said it was late".
        acts = clause.lemma != "be" and clause.child("aux", "dobj") is not None
        if subject.lower in {"he", "she"} or (subject.lower == "it" and acts):
            return subject.lower
    verb = verb.child("xcomp") or verb
    objects = [verb.child("dobj"), *(c.child("pobj") for c in verb.children if c.pos == "ADP")]
    for direct in filter(None, objects):
        word = (direct.child("poss") or direct).lower
        if word in _BOUND or (word == "her" and direct.lower != "her"):
            return word
    return ""


def _description(head: Token) -> Token | None:
    other = head.head if head.relation == "appos" else head.child("appos")
    if other is None and head.relation == "nsubj" and head.head and head.head.lemma == "be":
        other = head.head.child("attr")
    if other is None and head.children:  # car maker Porsche; striker Ben Cole
        before = (word for word in head.children[:3] if word.index < head.index)
        other = next((word for word in before if word.text.islower() and word.pos == "NOUN"), None)
    is_noun = other is not None and (other.pos == "NOUN" or title_gender(other.lower) is not None)
    return other if is_noun else None
