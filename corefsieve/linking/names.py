"""The sieves that join the names of different documents. Only these run by default."""

from collections.abc import Iterable, Iterator

from corefsieve.constraints.conflicts import respelt
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import COMPANY_SUFFIXES
from corefsieve.lexicon.inflection import without_accents
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.nouns import name_head_type
from corefsieve.lexicon.words import (
    given_name_gender,
    is_common_word,
    is_proper_word,
    place_aliases,
    proper_classes,
    proper_type,
)
from corefsieve.linking.collection import Collection, collection_of
from corefsieve.mentions.noun_traits import FIRM_ROLES
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import around

ENTITY_CONSTRAINTS = ("names-compatible", "gender-agrees", "descriptions-compatible")
_MINOR = WordClass("minor-words")
Key = tuple[int | None, str]  # a story, or None for all, and a name
_BODIES = {"organization", "place"}  # a country or a school is either


def _plain(name: str) -> str:
    words = without_accents(name).replace(".", "").replace(",", " ").replace("-", " ").split()
    while words[1:] and words[-1] in COMPANY_SUFFIXES:
        words.pop()
    return respelt(" ".join(words))


def _usual(name: str) -> str:
    """Return one of a place's names for all. Two letters stand only for a country: UK, not AL."""
    longest = max(sorted({name, *place_aliases(name)}), key=len)
    is_sure = len(name.replace(".", "")) > 2 or "country" in proper_classes(longest)
    is_plain = len(name) > 2 and is_common_word(name) and not is_proper_word(name)  # "States"
    is_two = {"city", "state"} <= proper_classes(name)  # New York
    return longest if is_sure and not (is_plain or is_two) else name


def _person(mention: Mention, collection: Collection) -> PersonName | None:
    """Return the fullest name of a person."""
    names = filter(None, collection.item(mention).spellings.values())
    fullest = max(names, key=lambda name: len(name.given), default=None)
    return fullest if mention.traits.type == "person" else None


def _full_names(mention: Mention, collection: Collection) -> list[str]:
    """Return the forms that may turn up elsewhere, less those that only shorten another."""
    names = collection.item(mention).spellings
    forms = [_plain(_usual(name)) for name in names]
    if person := _person(mention, collection):
        forms = [_plain(" ".join((*person.given[:1], person.last, person.suffix)))]
    forms = [one for one in forms if not any({*one.split()} < {*other.split()} for other in forms)]
    return list(dict.fromkeys(filter(None, (*forms, *_aliases(mention, collection)))))


def _aliases(mention: Mention, collection: Collection) -> list[str]:
    """Return one name for each group of the scheme's aliases that has one of the mention's."""
    aliases = collection.additions.aliases
    return [min(aliases[name]) for name in collection.item(mention).spellings if name in aliases]


def _is_rare(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and (is_proper_word(word) or not is_common_word(word))


def _reach(name: str, mention: Mention, collection: Collection) -> str:
    """Say where a name has one bearer: "anywhere", in a "story", or only in its document.

    Anywhere: Ada Nwosu; Peru; Zenith Labs. In a story: Nwosu; Logan; NWA; the Supreme Court.
    Neither: Ada; Monday; Table 2; the Receiving Party.
    """
    kind, words = mention.traits.type, [word for word in name.split() if word not in _MINOR]
    if name in collection.additions.aliases or (words[1:] and "country" in proper_classes(name)):
        return "anywhere"
    if kind == "time" or not words or name in COMPANY_SUFFIXES:
        return ""
    is_rare, is_known = any(map(_is_rare, words)), proper_type(name) is not None
    if kind == "person":
        if words[1:]:
            is_full = len(words[0]) > 1 and (is_rare or given_name_gender(words[0]))
            return "anywhere" if is_full else "story"
        return "story" if is_rare and not is_usual_given_name(name) else ""
    endings = {
        key.rstrip(".").split()[-1] for key in collection.item(mention).spellings if " " in key
    }
    if not endings.isdisjoint(COMPANY_SUFFIXES):
        return "" if name_head_type(name) else "anywhere"  # a Group Company
    if not is_rare:
        is_general = name_head_type(words[-1]) or not words[1:]
        is_body = kind in _BODIES and words[-1] not in (*FIRM_ROLES, "party", "parties")
        is_bare = is_body and collection.item(mention).bare
        if (is_known and not is_general) or (is_bare and words[1:] and kind != "place"):
            return "anywhere"
        return "story" if is_known or is_bare or (is_body and words[2:]) else ""
    if words[1:] or "state" in proper_classes(name):
        return "anywhere"
    is_thing = is_known or (len(name) > 4 and mention.traits.personhood < 0.1)
    return "anywhere" if is_thing and not is_usual_given_name(name) else "story"


def _keys(mention: Mention, collection: Collection) -> Iterator[Key]:
    for name in _full_names(mention, collection):
        if reach := _reach(name, mention, collection):
            yield collection.group(mention), name
        if reach == "anywhere":
            yield None, name


def _named(discourse: Discourse) -> dict[Mention, list[Key]]:
    collection = collection_of(discourse)
    named = (mention for mention in discourse.mentions if collection.item(mention).spellings)
    return {mention: list(_keys(mention, collection)) for mention in named}


def _by_key(discourse: Discourse) -> dict[Key, list[Mention]]:
    keys = discourse.table(_named)
    return index_by(keys, keys.__getitem__)


def _is_alike(one: Mention, other: Mention) -> bool:
    """Refuse two documents' names of different types, and two entities of one document."""
    types = {one.traits.type, other.traits.type} - {""}
    is_apart = one.sentence == other.sentence
    return not is_apart and (len(types) < 2 or types == _BODIES)


class SameName(Sieve):
    """Join the bearers of one full name or alias.

    Accepts: [Dr. Ada Nwosu] spoke. / [Ada Nwosu] won.
    Refuses: [Ada] spoke. / [Ada] won. (in unrelated stories)
    """

    constraints = (*ENTITY_CONSTRAINTS, "times-agree")
    precision = 0.9

    def __init__(self, name: str, in_one_story: bool) -> None:
        self.name, self.in_one_story = name, in_one_story

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        collection = collection_of(discourse)
        return (m for m in discourse.table(_named) if not _is_lone_person(m, collection))

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        index, collection = discourse.table(_by_key), collection_of(discourse)
        return [
            mention
            for key in discourse.table(_named)[anaphor]
            if (key[0] is not None) == self.in_one_story
            for mention in earlier(index[key], anaphor, 10)
            if _is_alike(anaphor, mention) and not _is_lone_person(mention, collection)
        ]

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        if anaphor.traits.type == "person":
            return "person"
        return "phrase" if " " in anaphor.key else "word"


def _is_lone_person(mention: Mention, collection: Collection) -> bool:
    person = _person(mention, collection)
    return bool(person and not person.given and not _aliases(mention, collection))


def _surnames(discourse: Discourse) -> dict[Mention, list[Key]]:
    """A word that is only guessed to be a person's name has no surname."""
    collection = collection_of(discourse)
    return {
        mention: [(collection.group(mention), without_accents(person.last))]
        for mention, keys in discourse.table(_named).items()
        if keys and (person := _person(mention, collection))
        if collection.item(mention).is_type_probable
    }


def _by_surname(discourse: Discourse) -> dict[Key, list[Mention]]:
    keys = discourse.table(_surnames)
    return index_by(keys, keys.__getitem__)


class ShortName(Sieve):
    """Join a surname, alone or with a nickname or initials, to its only bearer in the story.

    Accepts: [Paula Wynn] led the deal. / The deal is done, [Ms. Wynn] said.
    Refuses: [Paula Wynn] and Eve Wynn led the deal. / The deal is done, [Ms. Wynn] said.
    """

    name = "across-short-name"
    constraints = ENTITY_CONSTRAINTS

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(_surnames)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        (key,) = discourse.table(_surnames)[anaphor]
        return around(discourse.table(_by_surname)[key], anaphor)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        collection = collection_of(discourse)
        bearers = [m for m in survivors if any(name.given for name in discourse.cluster(m).names)]
        if len({discourse.cluster(mention) for mention in bearers}) > 1:
            return []
        fit = (m for m in bearers if _is_alike(anaphor, m) and _share_words(anaphor, m, collection))
        return [Candidate(mention) for mention in fit][:1]


def _share_words(one: Mention, other: Mention, collection: Collection) -> bool:
    """Two very short texts can be taken for one story by nothing but the name in question."""
    shared = collection.terms[one.sentence].keys() & collection.terms[other.sentence].keys()
    return len(shared.difference(one.key.split())) > 1


CHAIN = (SameName("across-name", True), SameName("across-stories", False), ShortName())
