"""A story's characters: what each is called, says, does, owns and is said to be."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import character_range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Resolution
from corefsieve.document.traits import FEMALE, MALE, SINGULAR
from corefsieve.views.naming import best_phrase
from corefsieve.views.phrases import short_phrase

JSON_VERSION = 1
_CHAPTER = re.compile(r"(?i:chapter|stave|letter)\s+\w+|[IVXLC]+\.?$|\d{1,3}\.?$")
_LONGEST_HEADING = 120  # characters
_SHORTEST_CHAPTER = 80  # words; a table of contents has less between its lines
_GENDERS = {"he": "male", "she": "female", "it": "neuter"}
_OFTEN = 10  # mentions that make a character of someone in a novel who has no name and no words


class Chapter(NamedTuple):
    title: str
    start: int


@dataclass(frozen=True, slots=True)
class Passage:
    """Words of the text. Chapters count from 1; 0 is whatever comes before the first."""

    text: str
    start: int
    end: int
    chapter: int
    to: int | None = None  # of a quotation: the id of the character who is addressed


@dataclass(slots=True)
class Character:
    """`id` is the place in the cast. The gender is that of the pronouns, else the cast's."""

    id: int
    name: str
    aliases: list[str]
    gender: str
    pronouns: dict[str, int]
    mentions: int
    quotations: int = 0
    appears: list[Passage] = field(default_factory=list)
    says: list[Passage] = field(default_factory=list)
    does: list[Passage] = field(default_factory=list)
    undergoes: list[Passage] = field(default_factory=list)
    owns: list[Passage] = field(default_factory=list)
    described_as: list[Passage] = field(default_factory=list)


def chapters(document: Document) -> list[Chapter]:
    """Find headings such as "CHAPTER IV" or a lone "IV"; failing those, any headings."""
    numbered, others = [], []
    for _, group in groupby(document.sentences, key=lambda sentence: sentence.paragraph):
        sentences = list(group)
        start, end = character_range(document, sentences[0].start, sentences[-1].end)
        if end - start <= _LONGEST_HEADING:
            found = sentences[0].start, Chapter(" ".join(document.text[start:end].split()), start)
            if _CHAPTER.match(found[1].title):
                numbered.append(found)
            elif sentences[0].kind == "heading":
                others.append(found)
    headings = numbered or others
    ends = [*(at for at, _ in headings[1:]), len(document.tokens)]
    return [
        each
        for (at, each), end in zip(headings, ends, strict=False)
        if end - at >= _SHORTEST_CHAPTER
    ]


def cast_of(resolution: Resolution) -> list[Character]:
    """Return the characters, the most mentioned first."""
    document = resolution.document
    starts = [chapter.start for chapter in chapters(document)]
    speakers = {quotation.speaker for quotation in resolution.quotations}
    typed = _with_appositions(resolution)
    clusters = [c for c, kind in typed if _is_character(c, kind, speakers, resolution)]
    clusters.sort(key=lambda cluster: -len(cluster))
    cast = [_introduce(number, cluster, document) for number, cluster in enumerate(clusters)]
    bearer = {
        m: character for character, cluster in zip(cast, clusters, strict=True) for m in cluster
    }

    def passage(first: int, stop: int, to: Character | None = None) -> Passage:
        start, end = character_range(document, first, stop)
        chapter = bisect_right(starts, start)
        return Passage(document.text[start:end], start, end, chapter, to.id if to else None)

    for mention, character in bearer.items():
        character.appears.append(passage(mention.start, mention.end))
        for part, word in _said_of(mention, mention in speakers):
            getattr(character, part).append(passage(word.index, word.index + 1))
    for quotation in resolution.quotations:
        if quotation.speaker and (speaker := bearer.get(quotation.speaker)):
            listener = bearer.get(quotation.addressee) if quotation.addressee else None
            to = None if listener is speaker else listener
            speaker.says.append(passage(quotation.start, quotation.end, to))
            speaker.quotations += 1
    return cast


def _with_appositions(resolution: Resolution) -> list[tuple[list[Mention], str]]:
    """A scheme may report the halves of "his sister Ann" apart, but they are one character."""
    clusters = [list(cluster) for cluster in resolution.clusters]
    home = {mention: cluster for cluster in clusters for mention in cluster}
    for link in resolution.links:
        own, host = home.get(link.anaphor, []), home.get(link.antecedent)
        if link.kind == "apposition" and host and len(own) == 1 and own is not host:
            host.append(own.pop())
            home[link.anaphor] = host
    typed = zip(clusters, resolution.types, strict=True)
    return [(sorted(cluster, key=lambda m: m.index), kind) for cluster, kind in typed if cluster]


def _is_character(
    cluster: list[Mention], kind: str, speakers: set[Mention | None], resolution: Resolution
) -> bool:
    if not resolution.characters.isdisjoint(cluster):
        return True
    phrases = [m for m in cluster if m.kind != "pronoun" and m.definiteness != "quantified"]
    if not phrases:
        quoted = (q for q in resolution.quotations if q.start <= cluster[0].start < q.end)
        return cluster[0].family == "i" and len(cluster) >= _OFTEN and not any(quoted)
    if not phrases[0].traits.number & SINGULAR or phrases[0].conjuncts:
        return False
    if not speakers.isdisjoint(cluster):
        return True
    is_known = len(cluster) > 1 or phrases[0].kind == "name"
    return kind == "person" and (len(cluster) >= _OFTEN if resolution.characters else is_known)


def _introduce(number: int, cluster: list[Mention], document: Document) -> Character:
    phrases = [phrase for mention in cluster if (phrase := short_phrase(mention, document))]
    best = best_phrase(phrases)
    named = [phrase for phrase in phrases if phrase.mention.kind == "name"] or phrases
    aliases = [alias for alias, _ in Counter(phrase.text for phrase in named).most_common()]
    pronouns = Counter(m.family for m in cluster if m.family and m.traits.person == 3)
    gender = _GENDERS.get(max(pronouns, key=pronouns.__getitem__, default=""), "unknown")
    known = {m.traits.gender for m in cluster if m.traits.gender_source == "cast"}
    if not pronouns and known in ({MALE}, {FEMALE}):
        gender = "male" if MALE in known else "female"
    return Character(
        number, best.text if best else "I", aliases, gender, dict(pronouns), len(cluster)
    )


def _said_of(mention: Mention, is_speaker: bool) -> Iterator[tuple[str, Token]]:
    head, word = mention.head, mention.governor
    for child in head.children:
        if child.relation in ("amod", "appos") and child.pos in ("ADJ", "NOUN"):
            yield "described_as", child
    if word is None:
        return
    is_agent = head.relation == "nsubj" or (head.head is not None and head.head.relation == "agent")
    # The parser takes the speaker of "asked Finch" for an object.
    is_agent |= is_speaker and head.relation == "dobj" and not word.child("nsubj")
    if mention.role == "possessor":
        yield "owns", word
    elif is_agent and (predicate := word.child("acomp", "attr")):
        if not word.child("neg"):
            yield "described_as", predicate
    elif is_agent:
        verb: Token | None = word
        while verb is not None and verb.pos == "VERB" and (verb is word or not verb.child("nsubj")):
            if _is_asserted(verb):
                yield "does", verb
            verb = verb.child("conj")
    elif head.relation in ("dobj", "nsubjpass", "dative") and _is_asserted(word):
        yield "undergoes", word


def _is_asserted(verb: Token) -> bool:
    """Accepts: Tom has [left]. Refuses: Tom has not [left]. Has Tom [left]?"""
    helper, subject = verb.child("aux", "auxpass"), verb.child("nsubj", "nsubjpass")
    is_inverted = helper and subject and helper.index < subject.index < verb.index
    return not (verb.child("neg") or is_inverted)


def cast_to_dict(cast: list[Character], document: Document) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "chapters": [chapter._asdict() for chapter in chapters(document)],
        "characters": [asdict(character) for character in cast],
    }
