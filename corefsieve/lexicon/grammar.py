"""Closed classes of English words. `data/grammar.txt` lists them, and says what each is for."""

from corefsieve.document.mention import Definiteness
from corefsieve.lexicon.tables import groups

_WORDS = groups("grammar")
DETERMINERS: dict[str, Definiteness] = {
    "the": "definite",
    **dict.fromkeys(("this", "that", "these", "those", "such"), "demonstrative"),
    **dict.fromkeys(("a", "an", "some", "another"), "indefinite"),
    **dict.fromkeys(
        ("no", "every", "each", "any", "all", "either", "neither", "what", "which", "whatever"),
        "quantified",
    ),
    "both": "definite",
}
QUANTITIES = _WORDS["quantities"]
CONTRASTIVE = _WORDS["contrastive"]
RESUMPTIVE = _WORDS["resumptive"]
MONTHS = _WORDS["months"]
WEEKDAYS = _WORDS["weekdays"]
DEICTIC_TIMES = _WORDS["deictic-times"]
NAME_SUFFIXES = _WORDS["name-suffixes"]
COMPANY_SUFFIXES = _WORDS["company-suffixes"]
AFTER_COMMA = COMPANY_SUFFIXES | {"jr", "sr"}  # these stay with the name before them
NAME_PARTICLES = _WORDS["name-particles"]
FILLERS = _WORDS["fillers"]
BOUND_PREFIXES = _WORDS["bound-prefixes"]
PARTICLES = _WORDS["particles"]
NAMED_WITH_OF = _WORDS["named-with-of"]
CLOSINGS = _WORDS["closings"]
NUMBER_WORDS = _WORDS["number-words"]
PAIR_NOUNS = _WORDS["pair-nouns"]
MEASURE_NOUNS = _WORDS["measure-nouns"]
FIXED_PHRASES = frozenset(tuple(phrase.split()) for phrase in _WORDS["fixed-phrases"])

PLACE_PREPOSITIONS = _WORDS["place-prepositions"]
