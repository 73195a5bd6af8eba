"""A story's characters: what each is called, says, does, owns and is said to be."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.offsets import character_range
from corefsieve.document.parsed import Document, Token
from corefsieve.document.resolution import Resolution
from corefsieve.document.traits import FEMALE, MALE, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.speech.characters import plain_name
from corefsieve.speech.names import has_article, has_deed, is_address, is_demonym, words_of
from corefsieve.speech.readings import read_names
from corefsieve.speech.usage import FAR
from corefsieve.views.cast_doubts import Doubts
from corefsieve.views.naming import best_phrase
from corefsieve.views.phrases import Phrase, short_phrase, spell

JSON_VERSION = 1
_CHAPTER = re.compile(r"(?i:chapter|stave|letter) \w+|(?:[A-Z]+ )?[IVX][IVXL]*\. [A-Z]\w* \w")
_NUMBER = re.compile(r"(?:[IVXLC]+|\d{1,3})\.?")
_LONGEST_HEADING = 120  # characters
_SHORTEST_CHAPTER = 80  # words; a table of contents has less between its lines
_GENDERS = {"he": "male", "she": "female", "it": "neuter"}
_ELDERS, _ANYONE = WordClass("elder-kin"), WordClass("nouns-for-anyone")
_OFTEN = 10  # mentions that make a character of someone in a novel who has no name and no words
_DOUBT = 20  # mentions of a doubtful row that weigh as much as one of another
_PRESENT = 3  # speeches and narrated deeds that show someone to take part in the story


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
    """`id` is the place in the cast. The gender is by the user's list, a title or the pronouns."""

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


class _Row(NamedTuple):
    mentions: list[Mention]
    called: list[Phrase]
    is_narrator: bool
    weight: int  # decides its rank


def chapters(document: Document) -> list[Chapter]:
    """Find headings such as "CHAPTER IV", "IV. The Inn" or "IV"; failing those, any headings."""
    numbered, others = [], []
    for _, group in groupby(document.sentences, key=lambda sentence: sentence.paragraph):
        sentences = list(group)
        start, end = character_range(document, sentences[0].start, sentences[-1].end)
        if end - start <= _LONGEST_HEADING:
            found = sentences[0].start, Chapter(" ".join(document.text[start:end].split()), start)
            if _CHAPTER.match(found[1].title) or _NUMBER.fullmatch(found[1].title):
                numbered.append(found)
            elif sentences[0].kind == "heading":
                others.append(found)
    # A few lone numbers among titled chapters mark sections of one.
    titled = [found for found in numbered if _CHAPTER.match(found[1].title)]
    headings = titled if 2 * len(titled) > len(numbered) else numbered or others
    ends = [*(at for at, _ in headings[1:]), len(document.tokens)]
    return [
        each
        for (at, each), end in zip(headings, ends, strict=False)
        if end - at >= _SHORTEST_CHAPTER
    ]


def cast_of(resolution: Resolution) -> list[Character]:
    """Return the characters, the most mentioned first. Of some, only the names are counted."""
    document = resolution.document
    starts = [chapter.start for chapter in chapters(document)]
    speakers = {quotation.speaker for quotation in resolution.quotations}
    names = read_names(document, resolution.mentions) if resolution.characters else {}
    typed = sorted(_with_appositions(resolution), key=lambda pair: -len(pair[0]))
    judge = _Judge(resolution, len(typed[0][0]) if typed else 0)
    rows = []
    for cluster, kind in typed:
        called = _called(cluster, names, resolution)
        is_narrator = judge.is_narrator(cluster)
        if is_narrator or (called := called or judge.described(cluster, kind)):
            rows.append(_Row(cluster, called, is_narrator, len(cluster)))
    if resolution.characters:
        rows = judge.ranked(rows, names)
    cast = [_introduce(number, row, bool(resolution.characters)) for number, row in enumerate(rows)]
    bearer = {m: character for character, row in zip(cast, rows, strict=True) for m in row.mentions}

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
    largest: dict[int, list[Mention]] = {}
    for cluster in sorted(clusters, key=len, reverse=True):
        # One name inside another, as in "Inspector Japp, Jimmy Japp", breaks the chain of links.
        whose = {resolution.characters[m] for m in cluster if m in resolution.characters}
        if len(whose) == 1 and (main := largest.setdefault(min(whose), cluster)) is not cluster:
            main.extend(cluster)
            cluster.clear()
    typed = zip(clusters, resolution.types, strict=True)
    return [(sorted(cluster, key=lambda m: m.index), kind) for cluster, kind in typed if cluster]


def _called(
    cluster: list[Mention], names: dict[Mention, PersonName], resolution: Resolution
) -> list[Phrase]:
    """Return each use of a name in the cluster, spelt as that name usually is."""
    document, uses = resolution.document, defaultdict(list)
    for mention in cluster:
        if mention in names and mention in resolution.characters:
            name, words = names[mention], words_of(names[mention], mention, document.tokens)
            text = spell(document, words.start, words.stop)
            if name.last in plain_name(text):  # not the "Mr." of "Mr. and Mrs. Lee"
                is_surname = is_demonym(name) and not has_article(mention)
                is_proper = bool(name.suffix) or is_surname or not is_address(name)
                phrase = Phrase(mention, words.start, words.stop, text, proper=is_proper)
                uses[plain_name(text)].append(phrase)
        elif mention in resolution.characters and mention.kind == "nominal":
            if short := short_phrase(mention, document):
                uses[mention.head.lower].append(short)  # "my poor aunt" is "my aunt"
    called = []
    for same in uses.values():
        spellings = Counter(phrase.words for phrase in same)
        usual = max(spellings, key=lambda words: (not words.isupper(), spellings[words]))
        fewest = len(same) / 2 if not same[0].proper else max(len(same) / 2, 2)
        article = "the" * (sum(has_article(phrase.mention) for phrase in same) > fewest)
        called += [replace(phrase, words=usual, article=article) for phrase in same]
    return sorted(called, key=lambda phrase: phrase.start)


class _Judge:
    """Judges whether each entity is one person who is worth a row, and how high a row."""

    def __init__(self, resolution: Resolution, most: int) -> None:
        self._resolution, self._most = resolution, most
        self._speakers = Counter(quotation.speaker for quotation in resolution.quotations)
        self._uses = Counter(m.key for m in resolution.mentions if m.kind == "nominal")
        self._quoted = {at for each in resolution.quotations for at in range(each.start, each.end)}

    def is_narrator(self, cluster: list[Mention]) -> bool:
        """The writer of a letter in a novel says "I" too, but seldom."""
        count = sum(m.family == "i" and m.start not in self._quoted for m in cluster)
        is_named = not self._resolution.characters and any(m.kind == "name" for m in cluster)
        return count >= max(_OFTEN, self._most / 8) and not is_named

    def ranked(self, rows: list[_Row], names: dict[Mention, PersonName]) -> list[_Row]:
        """A row that may be no one person ranks far lower, unless the story is much about it."""
        called, document = [row.called for row in rows], self._resolution.document
        doubts = Doubts(called, names, document, self._quoted, self._speakers)

        def rank(row: _Row) -> float:
            is_minor = 4 * row.weight < self._most and doubts.is_doubtful(row.called)
            is_shared = 2 * row.weight < self._most and doubts.is_shared(row.called)
            return -row.weight / (_DOUBT if is_minor or is_shared else 1)

        return sorted(map(self._weighed, rows), key=rank)

    def _weighed(self, row: _Row) -> _Row:
        """Pronouns stray to whoever is only alluded to, so such a row ranks by its names alone."""
        best = best_phrase(row.called)
        if row.is_narrator or not best:
            return row
        if any(phrase.proper for phrase in row.called):
            # "The old man" of another chapter is not someone who has yet to come, or is long gone.
            stay = range(row.called[0].start - FAR, row.called[-1].start + FAR)
            kept = [m for m in row.mentions if m.start in stay or m.head.lower in _ELDERS]
            row = row._replace(mentions=kept, weight=len(kept))
        names = [mention for mention in row.mentions if mention.kind != "pronoun"]
        acts = sum(has_deed(name) and name.start not in self._quoted for name in names)
        speeches = sum(self._speakers[mention] for mention in row.mentions)
        strays = sum(m.family in ("he", "she") for m in row.mentions) > _OFTEN * len(names)
        if strays or acts + speeches < _PRESENT:
            near = {name.sentence + step for name in names for step in range(_PRESENT)}
            mentions = [m for m in row.mentions if m.sentence in near or m in self._speakers]
            return row._replace(mentions=mentions, weight=len(names))
        return row._replace(weight=len(names)) if best.article and not speeches else row

    def described(self, cluster: list[Mention], kind: str) -> list[Phrase]:
        """Accepts: the porter; my aunt. Refuses: the room; her sister, who is many people."""
        resolution = self._resolution
        phrases = [m for m in cluster if m.kind != "pronoun" and m.definiteness != "quantified"]
        if not phrases or not phrases[0].traits.number & SINGULAR or phrases[0].conjuncts:
            return []
        if resolution.characters:
            ((key, _),) = Counter(mention.key for mention in phrases).most_common(1)
            phrases = [m for m in phrases if m.key == key and m.kind == "nominal"]
            if len(phrases) < max(3, 0.6 * self._uses[key]) or not self._is_one_being(phrases):
                return []
        is_known = len(phrases) >= _OFTEN if resolution.characters else len(cluster) > 1
        is_known |= phrases[0].kind == "name"
        speaks = any(m in self._speakers for m in (phrases if resolution.characters else cluster))
        # "The star" can be a person, so in a novel it takes a "he" or a "she" to show it.
        is_known &= not resolution.characters or any(m.family in ("he", "she") for m in cluster)
        if not (speaks or (kind == "person" and is_known)):
            return []
        phrases = [mention for mention in phrases if mention.kind == "name"] or phrases
        short = list(filter(None, (short_phrase(m, resolution.document) for m in phrases)))
        return [best] if resolution.characters and (best := best_phrase(short)) else short

    def _is_one_being(self, phrases: list[Mention]) -> bool:
        first, tokens = phrases[0], self._resolution.document.tokens
        if first.traits.personhood < 0.5 and first.traits.type != "animal":
            return False
        owned = [m for m in phrases if m.definiteness == "possessed"]
        mine = [m for m in owned if tokens[m.start].lower == "my" and m.start not in self._quoted]
        if 2 * len(owned) > len(phrases):
            is_major = first.head.lower in _ELDERS and len(phrases) > self._most / 30
            return is_major or 2 * len(mine) > len(owned)
        # "The girl" is one person only in a story that is much about her.
        return first.head.lemma not in _ANYONE or len(phrases) > self._most / 30


def _introduce(number: int, row: _Row, is_novel: bool) -> Character:
    cluster, called, *_ = row
    best = best_phrase([p for p in called if not p.words.isupper()] or called)  # not a signature
    aliases = [alias for alias, _ in Counter(phrase.text for phrase in called).most_common()]
    pronouns = Counter(m.family for m in cluster if m.family and m.traits.person == 3)
    gender = _gender(row, pronouns) if is_novel else _GENDERS.get(_commonest(pronouns), "unknown")
    return Character(
        number, best.text if best else "I", aliases, gender, dict(pronouns), len(cluster)
    )


def _commonest(pronouns: Counter[str]) -> str:
    return max(pronouns, key=pronouns.__getitem__, default="")


def _gender(row: _Row, pronouns: Counter[str]) -> str:
    """In a novel, others' pronouns stray to a name, so it takes many that agree to tell by them."""
    known = {phrase.mention.traits.gender for phrase in row.called} & {MALE, FEMALE}
    if len(known) == 1:
        return "male" if MALE in known else "female"
    usual = _commonest(pronouns)
    is_clear = pronouns[usual] >= max(_OFTEN, 0.95 * pronouns.total()) and not row.is_narrator
    return _GENDERS[usual] if is_clear and usual in ("he", "she") else "unknown"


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
