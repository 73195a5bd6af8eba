"""What words say: the look-ups that built-in rules and plug-ins share. Arguments are lower case."""

from corefsieve.lexicon.classes import WordClass
from corefsieve.lexicon.nouns import Noun, are_antonyms, hypernyms, noun, synonyms
from corefsieve.lexicon.verbs import causality, is_speech_verb
from corefsieve.lexicon.words import given_name_gender, noun_lemma, proper_type, verb_lemma

__all__ = [
    "Noun",
    "WordClass",
    "are_antonyms",
    "causality",
    "given_name_gender",
    "hypernyms",
    "is_speech_verb",
    "noun",
    "noun_lemma",
    "proper_type",
    "synonyms",
    "verb_lemma",
]
