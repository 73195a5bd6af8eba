"""Lemmas, letter case and what is known of names. Every argument is in lower case."""

from functools import cache, lru_cache

from corefsieve.lexicon import inflection
from corefsieve.lexicon.tables import CACHE_SIZE, NAME_CACHE_SIZE, groups, lookup, lookup_set

_GENDERS = {"m": "male", "f": "female", "e": "either"}


@lru_cache(CACHE_SIZE)
def _flags(word: str) -> str:
    """Return letters for: (n)oun, (v)erb or (a)djective lemma; (c)ommon; (p)roper."""
    row = lookup("words", word)
    return row[0] if row else ""


def _first_lemma(forms: list[str], flag: str) -> str | None:
    return next((form for form in forms if flag in _flags(form)), None)


@lru_cache(CACHE_SIZE)
def noun_lemma(word: str) -> str:
    """Return a noun's singular: mice -> mouse, cities -> city, news -> news."""
    if row := lookup("noun-forms", word):
        return row[0]
    if lemma := _first_lemma([*inflection.noun_stems(word), word], "n"):
        return lemma
    prefix, hyphen, last = word.rpartition("-")
    if hyphen and last:
        return prefix + hyphen + noun_lemma(last)
    return word if _flags(word) else inflection.guess_singular(word)


@lru_cache(CACHE_SIZE)
def verb_lemma(word: str) -> str:
    """Return a verb's infinitive: saw -> see, hoping -> hope, 're -> be."""
    if row := lookup("verb-forms", word.replace("’", "'")):
        return row[0]
    if lemma := _first_lemma([word, *inflection.verb_stems(word)], "v"):
        return lemma
    prefix, hyphen, last = word.rpartition("-")
    if hyphen and last:
        return prefix + hyphen + verb_lemma(last)
    return inflection.guess_infinitive(word)


@lru_cache(CACHE_SIZE)
def is_common_word(word: str) -> bool:
    """Tell whether this is an ordinary lower-case word, in any inflection."""
    if flags := _flags(word):
        return "c" in flags
    return any(
        flag in _flags(stem) and "c" in _flags(stem)
        for flag, stems in (
            ("n", inflection.noun_stems(word)),
            ("v", inflection.verb_stems(word)),
            ("a", inflection.adjective_stems(word)),
        )
        for stem in stems
    )


def is_verb(word: str) -> bool:
    """Tell whether a word can be a verb's infinitive: cry, book; not daughter."""
    return "v" in _flags(word)


@lru_cache(NAME_CACHE_SIZE)
def is_proper_word(word: str) -> bool:
    """Tell whether a word is normally capitalised: london, john, israelis; not bill or may."""
    if flags := _flags(word):
        return "p" in flags
    return not is_common_word(word) and (
        "p" in _flags(noun_lemma(word)) or given_name_gender(word) is not None
    )


@lru_cache(NAME_CACHE_SIZE)
def given_name_gender(word: str) -> str | None:
    """Return "male", "female" or "either" for a given name, and None for any other word."""
    row = lookup("given-names", word)
    if row is None and not word.isascii():
        row = lookup("given-names", inflection.without_accents(word))
    return _GENDERS[row[0]] if row else None


@cache
def _nicknames() -> dict[str, frozenset[str]]:
    formal: dict[str, frozenset[str]] = {}
    for spellings, nicknames in groups("nicknames").items():
        for nickname in nicknames:
            formal[nickname] = formal.get(nickname, frozenset()).union(spellings.split("/"))
    return formal


def formal_names(word: str) -> frozenset[str]:
    """Return the given names that a nickname can stand for: bill -> william."""
    return _nicknames().get(word, frozenset())


@lru_cache(NAME_CACHE_SIZE)
def name_counts(phrase: str) -> tuple[float, float, float, float] | None:
    """Return the shares of masculine, feminine, neuter and plural pronouns that a name takes.

    An unknown name is judged by its last word, or else by its first.
    """
    words = inflection.without_accents(phrase).split()
    for key in (" ".join(words), f"! {words[-1]}", f"{words[0]} !") if words else ():
        if row := lookup("name-counts", key):
            masculine, feminine, neuter, plural = counts = [int(digit, 36) for digit in row[0]]
            total = sum(counts)
            return masculine / total, feminine / total, neuter / total, plural / total
    return None


def _name_key(phrase: str) -> str:
    return inflection.without_accents(phrase).replace("’", "'").removeprefix("the ")


@lru_cache(NAME_CACHE_SIZE)
def proper_type(phrase: str) -> str | None:
    """Return the entity type of a well-known name: france -> place, nato -> organization."""
    row = lookup("proper-names", _name_key(phrase))
    return row[0] if row else None


@lru_cache(NAME_CACHE_SIZE)
def proper_classes(phrase: str) -> frozenset[str]:
    """Return common nouns that describe a well-known name: athens -> city, capital."""
    return lookup_set("proper-names", _name_key(phrase), 1)


@lru_cache(NAME_CACHE_SIZE)
def place_aliases(phrase: str) -> frozenset[str]:
    """Return all names of a place that has several, this one included: uk -> britain, uk."""
    return lookup_set("proper-names", _name_key(phrase), 2)


@lru_cache(NAME_CACHE_SIZE)
def demonym_places(word: str) -> frozenset[str]:
    """Return the names of the place that a demonym points to: israelis -> israel."""
    return lookup_set("demonyms", word) or lookup_set("demonyms", noun_lemma(word))
