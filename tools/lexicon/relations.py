"""The tables of relations between words: hypernyms, synonyms, wholes and antonyms."""

from collections import defaultdict
from functools import cache
from itertools import permutations

from corefsieve.lexicon.tables import groups
from tools.lexicon.corpora import Counts
from tools.lexicon.wordnet import (
    Synset,
    Table,
    WordNet,
    field,
    frequent,
    lineage,
    spelling,
    synset_name,
)

LEVELS = 4
COMMON = 3
"""Tagged uses from which a kind of whole is common enough to list: house under building."""


@cache
def words_for(wordnet: WordNet, synset: Synset) -> frozenset[str]:
    """Collect the single words that often have this meaning."""
    lemmas = [lemma for lemma in synset.lemmas() if "_" not in lemma.name()]
    return frozenset(spelling(lemma) for lemma in lemmas if wordnet.is_frequent(lemma))


def listed_synonyms(word: str, part_of_speech: str) -> set[str]:
    """Collect the words that the written list of synonyms groups with this one."""
    return {
        other
        for label, members in groups("synonyms").items()
        if label.startswith(part_of_speech) and word in members
        for other in members
    }


@cache
def _above(wordnet: WordNet, synset: Synset) -> frozenset[str]:
    """Go up a few levels, and further only for everyday classes: poodle -> dog, animal."""
    words: set[str] = set()
    for name, distance in lineage(synset).items():
        if 0 < distance <= LEVELS and name not in groups("synsets")["empty"]:
            words |= words_for(wordnet, wordnet.synset(name))
        words |= groups("descriptions").get(name, frozenset()) if distance else set()
    return frozenset(words)


@cache
def _common_kinds(wordnet: WordNet, whole: Synset) -> frozenset[str]:
    if synset_name(whole) in groups("synsets")["empty"]:
        return frozenset()
    kinds = whole.closure(lambda synset: synset.hyponyms(), depth=2)
    return words_for(wordnet, whole) | {
        word
        for kind in kinds
        for word in words_for(wordnet, kind)
        if wordnet.tagged(word, "n") >= COMMON
    }


def _wholes(wordnet: WordNet, synset: Synset) -> set[str]:
    holonyms = synset.part_holonyms() + synset.member_holonyms()
    named = [whole for whole in holonyms if not whole.lemmas()[0].name().islower()]
    return {
        word for whole in holonyms if whole not in named for word in _common_kinds(wordnet, whole)
    }


def noun_relations(wordnet: WordNet, pronouns: Counts) -> Table:
    """Relate each noun that is in use to its hypernyms, its synonyms and its wholes."""
    listed: dict[str, set[str]] = defaultdict(set)
    for names, parts in groups("parts").items():
        for part in parts:
            listed[part].update(names.split("/"))
    table: Table = {}
    for word, senses in wordnet.common_nouns.items():
        attested = word in pronouns or word + "s" in pronouns or wordnet.tagged(word, "n")
        if not attested and word not in listed:
            continue
        synsets = [sense.synset for sense in frequent(senses)]
        related = (
            {other for synset in synsets for other in _above(wordnet, synset)},
            {other for synset in synsets for other in words_for(wordnet, synset)}
            | listed_synonyms(word, "noun"),
            {other for synset in synsets for other in _wholes(wordnet, synset)} | listed[word],
        )
        row = tuple(field(words - {word} - groups("noun-classes")["empty"]) for words in related)
        if any(row):
            table[word] = row
    return table


def antonyms(wordnet: WordNet) -> Table:
    """Pair opposite adjectives and nouns, in both directions."""
    opposites: dict[str, set[str]] = defaultdict(set)
    pairs = [
        (word, spelling(opposite))
        for pos in "an"
        for word, senses in wordnet.senses[pos].items()
        for sense in senses
        for opposite in sense.lemma.antonyms()
    ]
    for rivals in groups("opposites").values():
        pairs += permutations(rivals, 2)
    for a, b in pairs:
        if " " not in a + b and a != b:
            opposites[a].add(b)
            opposites[b].add(a)
    return {word: (field(others),) for word, others in opposites.items()}
