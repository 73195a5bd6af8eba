"""What the parse and the rules say of each word, as numbers that the network can look up."""

from collections.abc import Collection, Hashable
from functools import cache
from typing import NamedTuple

import numpy as np

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import (
    ANY_GENDER,
    FEMALE,
    HUMAN_GENDERS,
    MALE,
    NEUTER,
    Traits,
)
from corefsieve.mentions.edges import next_conjunct
from corefsieve.rerank.network import Array
from corefsieve.rerank.pieces import Indexes
from corefsieve.schemes import Scheme
from corefsieve.sieves.confidence import of_entity

MOST_NAMES = 1024
PAIR_FEATURES = 8
PAIR_VALUES = 512  # that each of those can take
# Each "she" counts as a "he", and the place of "she" stands for a candidate of the other gender.
_CLASSES = ("", "name", "nominal", "verb", "pronoun", "i", "we", "you", "he", "she", "it", "they")
_PRONOUN, GENDERED = _CLASSES.index("pronoun"), _CLASSES.index("he")
_NAME = _CLASSES.index("name")
_REFERRING = frozenset(("NOUN", "PROPN", "PRON", "VERB", "NUM", "CCONJ"))
_POINTERS = frozenset(("this", "that", "these", "those"))
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "poss", "appos"))
_NO_MENTION = (0,) * 8  # the features of a word that heads none
_OF_LINKS = 3  # the last columns of a word's features, which tell how the rules linked it


class Names:
    """Numbers the names of features. An unknown one is 0, unless the list may still grow."""

    def __init__(self, names: Collection[str] = ("",), growing: bool = False) -> None:
        self.numbers, self._growing = {name: n for n, name in enumerate(names)}, growing

    def __call__(self, name: str) -> int:
        if self._growing and len(self.numbers) < MOST_NAMES:
            return self.numbers.setdefault(name, len(self.numbers))
        return self.numbers.get(name, 0)


class Columns(NamedTuple):
    """Each has a value for every token. Those of a word that heads no mention are its own."""

    sentence: Indexes
    lemma: Indexes
    key: Indexes
    voice: Indexes
    sort: Indexes  # a place in _CLASSES
    gender: Indexes
    number: Indexes
    governor: Indexes
    start: Indexes
    end: Indexes
    cluster: Indexes
    antecedent: Indexes
    trust: Indexes  # of its link, from 1 to 5; 0 if it has none


class Evidence(NamedTuple):
    words: Indexes  # a row of features for each token
    marker: Indexes  # the features of the scheme
    columns: Columns
    first: Indexes  # the edges of each token's subtree
    last: Indexes

    def without_links(self) -> "Evidence":
        """Hide the rules' answers, so that training cannot lean on them alone."""
        words, places = self.words.copy(), np.arange(len(self.words))
        words[:, -_OF_LINKS:] = 0
        hidden = self.columns._replace(cluster=-1 - places, antecedent=places, trust=places * 0 + 6)
        return self._replace(words=words, columns=hidden)

    def pairs(self, anaphors: Indexes, candidates: Indexes) -> Indexes:
        """Describe each anaphor with each of its candidates: rows of one table, to be added up."""
        c, i, j = self.columns, anaphors[:, None], candidates
        sort, kind = c.sort[i], c.sort[i].clip(max=_PRONOUN)
        agreement = 2 * (c.gender[i] & c.gender[j] > 0) + (c.number[i] & c.number[j] > 0)
        is_other = (sort == GENDERED) & (c.sort[j] == GENDERED) & (c.gender[i] != c.gender[j])
        nesting = 2 * (i < c.end[j]) + (c.start[i] <= j)
        rivals = np.argsort(np.argsort(-j, axis=1, kind="stable"), axis=1)
        features = [
            doublings(i - j) * 5 + kind,
            (c.sentence[i] - c.sentence[j]).clip(0, 9) * 5 + kind,
            (2 * (c.lemma[i] == c.lemma[j]) + (c.key[i] == c.key[j])) * 12 + sort,
            ((c.voice[i] == c.voice[j]) * 12 + c.sort[j] + is_other) * 12 + sort,
            agreement * 12 + sort,
            (2 * nesting + (c.governor[i] == c.governor[j])) * 12 + sort,
            ((2 * (c.cluster[i] == c.cluster[j]) + (c.antecedent[i] == j)) * 7 + c.trust[i]) * 12
            + sort,
            doublings(rivals) * 5 + kind,
        ]
        rows: Indexes = np.stack(features, -1) + PAIR_VALUES * np.arange(PAIR_FEATURES)
        return rows

    def gender_signs(self, anaphors: Indexes, candidates: Indexes) -> Array:
        """Give 1 to "he" and -1 to "she" with a name, which may show a gender; and else 0."""
        c, i = self.columns, anaphors[:, None]
        is_asked = (c.sort[i] == GENDERED) & (c.sort[candidates] == _NAME)
        return np.asarray(is_asked * np.where(c.gender[i] == MALE, 1, -1), np.float32)


def doublings(distance: Indexes) -> Indexes:
    steps: Indexes = (1.5 * np.log2(1 + abs(distance))).astype(np.int64).clip(max=19)
    return steps


def could_head(token: Token) -> bool:
    """Tell a word that may stand for a mention. A conjunction stands for its coordination."""
    return token.pos in _REFERRING or token.relation in _ARGUMENTS or token.lower in _POINTERS


def word_for(head: Token, end: int) -> Token:
    """Return the word that stands for a phrase: its head, or the "and" of a coordination."""
    word, conjunct = head, head
    while (following := next_conjunct(conjunct)) and following.index < end:
        word, conjunct = conjunct.child("cc") or word, following
    return word if word.index < end else head


def mentions_by_word(discourse: Discourse, reported: Collection[Mention]) -> dict[int, Mention]:
    """Where mentions share a word, it stands for one that is reported, and then for the longest."""
    found: dict[int, Mention] = {}
    for mention in sorted(discourse.mentions, key=lambda mention: mention not in reported):
        word = mention.head if mention.kind == "verb" else word_for(mention.head, mention.end)
        if could_head(word) and not (mention.conjuncts and word is mention.head):
            found.setdefault(word.index, mention)
    return found


def gather(discourse: Discourse, reported: Collection[Mention], names: Names) -> Evidence:
    tokens, mentions = discourse.document.tokens, mentions_by_word(discourse, reported)
    places = {mention: place for place, mention in mentions.items()}
    links = {link.anaphor: link for link in reversed(discourse.links)}
    numbers: dict[Hashable, int] = {}
    words: list[int] = []  # flat, which NumPy takes in far faster than row by row
    rows: list[int] = []

    @cache
    def of_word(tag: str, relation: str, label: str) -> list[int]:
        return [names(f"tag {tag}"), names(f"relation {relation}"), names(f"label {label}")]

    def number(value: Hashable) -> int:
        return numbers.setdefault(value, len(numbers))

    for at, token in enumerate(tokens):
        words += of_word(token.tag, token.relation, token.entity)
        lemma, voice = number(token.lemma), discourse.speech.turns[token.sentence]
        if mention := mentions.get(at):
            traits, link, cluster = mention.traits, links.get(mention), discourse.cluster(mention)
            voice = discourse.speech.voices[mention.index]
            speaker = voice.quotation and voice.quotation.speaker
            who = discourse.cluster(speaker) if speaker else voice.quotation or voice.speaker
            sort = mention.family if mention.family in _CLASSES[1:] else mention.kind
            key, gender = mention.key, _gender(traits)
            if sort in ("he", "she"):
                sort, lemma, key = "he", number(sort), f"{sort} {mention.form} {mention.role}"
            trust = 1 + min(4, int(of_entity(link).confidence ** 2 * 5)) if link else 0
            named = [
                f"{sort} {mention.form}", f"{mention.definiteness} {bool(voice.quotation)}",
                f"role {mention.role}", f"traits {_sexless(gender)} {traits.number}",
                f"type {traits.type}", f"sieve {link and link.sieve}", f"trust {sort} {trust}",
                f"size {min(len(cluster.mentions), 4)} {mention in reported} {mention.kind}",
            ]  # fmt: skip
            words += map(names, named)
            rows += (
                token.sentence, lemma, number(key), number(who), _CLASSES.index(sort),
                gender, traits.number, (mention.governor or token).index, mention.start,
                mention.end, number(cluster), places.get(link.antecedent, at) if link else at,
                trust,
            )  # fmt: skip
        else:
            words += _NO_MENTION
            rows += (
                token.sentence, lemma, lemma, number(voice.speaker), 0, 7, 3,
                (token.head or token).index, at, at + 1, -1 - at, at, 0,
            )  # fmt: skip
    heads = [token.head if token.relation == "cc" and token.head else token for token in tokens]
    return Evidence(
        np.array(words, np.int64).reshape(-1, 3 + len(_NO_MENTION)),
        np.array([names(name) for name in marker(discourse.scheme)]),
        Columns(*np.array(rows, np.int64).reshape(-1, len(Columns._fields)).T.copy()),
        np.array([head.first for head in heads]), np.array([head.last for head in heads]),
    )  # fmt: skip


def _gender(traits: Traits) -> int:
    """Take a name's usual gender, which the encoder cannot match with a pronoun's."""
    return traits.gender & (traits.usual_gender | NEUTER if traits.usual_gender else ANY_GENDER)


def _sexless(gender: int) -> int:
    """Tell that a mention has a gender, but not which."""
    return gender & NEUTER | MALE if gender & HUMAN_GENDERS == FEMALE else gender


def marker(scheme: Scheme) -> list[str]:
    """Tell schemes apart by what they count, so that a new one is read like its nearest kin."""
    mentions, links = scheme.mentions, scheme.links
    return [
        f"singletons {scheme.singletons}", f"all types {not mentions.types}",
        f"modifiers {mentions.compound_modifiers}", f"verbs {mentions.verbs}",
        f"apposition {links.apposition}", f"predication {links.predication}",
        *["terms"] * mentions.terms,
    ]  # fmt: skip
