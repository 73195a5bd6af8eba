"""What common nouns denote and how they relate. Every argument is in lower case."""

from dataclasses import dataclass
from functools import lru_cache

from corefsieve.lexicon.tables import CACHE_SIZE, NAME_CACHE_SIZE, labels, lookup, lookup_set


@dataclass(frozen=True, slots=True)
class Noun:
    """A noun's meaning, summed over its senses by how often each is used."""

    type: str
    """person, place, organization, object, event, time, abstract, animal, plant or substance."""
    types: frozenset[str]
    """Every plausible type, the dominant one included."""
    personhood: float
    """The share of uses that denote a person, from 0 to 1."""
    gender: str
    """Is "male" or "female" where the meaning says so (king, aunt), and otherwise empty."""
    collective: bool
    """A group of people that can be "they": committee, family."""
    category: str
    """WordNet's lexicographer file for the first sense: body, location, communication."""
    ace: str
    """PER, FAC, LOC, GPE, ORG, VEH, WEA or empty."""
    relational: bool
    """Kin, roles and parts, which need an anchor: mother, owner, roof."""


@lru_cache(CACHE_SIZE)
def noun(lemma: str) -> Noun | None:
    """Describe a noun. An unknown compound is read by its last part: ex-wife, co-owner."""
    row = lookup("nouns", lemma)
    if row is None and "-" in lemma:
        row = lookup("nouns", lemma.rpartition("-")[2])
    return None if row is None else _entry(*row)


@lru_cache(CACHE_SIZE)  # many nouns share one
def _entry(types: str, percent: str, gender: str, category: str, ace: str, flags: str) -> Noun:
    return Noun(
        type=types.split()[0],
        types=frozenset(types.split()),
        personhood=int(percent) / 100,
        gender=gender,
        collective="c" in flags,
        category=category,
        ace=ace,
        relational="r" in flags,
    )


def is_listed_noun(lemma: str) -> bool:
    """Tell whether the table has the whole word, and not just its last part."""
    return lookup("nouns", lemma) is not None


@lru_cache(CACHE_SIZE)
def hypernyms(lemma: str) -> frozenset[str]:
    """Return more general nouns, short of the emptiest: poodle -> dog, animal."""
    return lookup_set("noun-relations", lemma, 0)


@lru_cache(CACHE_SIZE)
def synonyms(lemma: str) -> frozenset[str]:
    """Return the other nouns that share a frequent sense: car -> automobile."""
    return lookup_set("noun-relations", lemma, 1)


@lru_cache(CACHE_SIZE)
def wholes(lemma: str) -> frozenset[str]:
    """Return what this is a part or member of: roof -> building, house."""
    return lookup_set("noun-relations", lemma, 2)


@lru_cache(CACHE_SIZE)
def antonyms(word: str) -> frozenset[str]:
    return lookup_set("antonyms", word)


def are_antonyms(a: str, b: str) -> bool:
    """Tell whether two adjectives or nouns are opposites: old and new, buyer and seller."""
    return b in antonyms(a)


@lru_cache(NAME_CACHE_SIZE)
def title_gender(word: str) -> str | None:
    """Return "male", "female" or "" (neutral) for a title, and None for any other word."""
    gender = labels("titles").get(word.removesuffix("."))
    return "" if gender == "neutral" else gender


@lru_cache(NAME_CACHE_SIZE)
def name_head_type(word: str) -> str | None:
    """Return the entity type that a word in a name signals: inc -> organization."""
    return labels("name-heads").get(word.removesuffix("."))
