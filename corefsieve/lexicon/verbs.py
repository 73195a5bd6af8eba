"""What verbs ask of their arguments. Every argument is a lemma in lower case."""

from functools import lru_cache

from corefsieve.lexicon.tables import CACHE_SIZE, lookup_set


@lru_cache(CACHE_SIZE)
def _classes(lemma: str) -> frozenset[str]:
    return lookup_set("verbs", lemma)


@lru_cache(CACHE_SIZE)
def is_speech_verb(lemma: str) -> bool:
    """Tell whether a verb can introduce a quotation: say, whisper, reply."""
    return "speech" in _classes(lemma)


def causality(lemma: str) -> int:
    """Return whom "because she" tends to mean: 1 the subject (annoy), -1 the object (admire)."""
    return ("subject-cause" in _classes(lemma)) - ("object-cause" in _classes(lemma))


def is_subject_control(lemma: str) -> bool:
    """Tell whether the subject does what the infinitive says: Ada promised Eve to go."""
    return "subject-control" in _classes(lemma)


def needs_animate_subject(lemma: str) -> bool:
    """Tell whether the subject is normally a person, an animal or a group: believe, eat."""
    return "animate-subject" in _classes(lemma)


def needs_animate_object(lemma: str) -> bool:
    """Tell whether the object is normally a person, an animal or a group: thank, arrest."""
    return "animate-object" in _classes(lemma)


def needs_inanimate_object(lemma: str) -> bool:
    """Tell whether the object is normally a thing: build, drink."""
    return "inanimate-object" in _classes(lemma)


@lru_cache(CACHE_SIZE)
def derived_verbs(noun_lemma: str) -> frozenset[str]:
    """Return the verbs whose event a noun names: acquisition -> acquire, death -> die."""
    return lookup_set("nominalisations", noun_lemma)


@lru_cache(CACHE_SIZE)
def verb_synonyms(lemma: str) -> frozenset[str]:
    """Return the other verbs that share a frequent sense: buy -> purchase."""
    return lookup_set("verbs", lemma, 1)
