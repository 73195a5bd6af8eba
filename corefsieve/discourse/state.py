"""A document in the course of being resolved."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from operator import attrgetter
from typing import TypeVar

from corefsieve.discourse import binding
from corefsieve.discourse.ledger import Ledger
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Link
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.clauses import understood_subject
from corefsieve.mentions.names import is_by_name
from corefsieve.schemes.settings import Scheme
from corefsieve.speech.voices import Speech

T = TypeVar("T")
_INDEX = attrgetter("index")
_MOST_IN_SENTENCE = 40


class Discourse(Ledger):
    """A document's mentions and clusters, with its speakers and indexes for finding candidates."""

    def __init__(self, speech: Speech, scheme: Scheme, additions: Additions) -> None:
        document, mentions = speech.document, speech.mentions
        super().__init__(mentions, scheme, additions)
        self.document, self.speech, self.phrases = document, speech, speech.phrases
        # After a review: the rules' links that it undid, and the lone mentions that it would drop.
        self.overruled: list[Link] = []
        self.unwanted: frozenset[Mention] | None = None
        self.of_kind: dict[str, list[Mention]] = {
            kind: [] for kind in ("name", "nominal", "pronoun", "verb")
        }
        self.noun_phrases: list[Mention] = []  # all but the verbs
        self.by_sentence: list[list[Mention]] = [[] for _ in document.sentences]
        for mention in mentions:
            self.of_kind[mention.kind].append(mention)
            if mention.kind != "verb":
                self.noun_phrases.append(mention)
                self.by_sentence[mention.sentence].append(mention)
        given = (name for member in scheme.lexicon.cast for name in member.names)
        self.by_names = {name.lower() for name in given} | {
            name.key for name in self.of_kind["name"] if is_by_name(name, document.tokens)
        }
        for mention, character in speech.cast.items():
            self.clusters[mention.index].character = character

    def afresh(self, mentions: list[Mention]) -> "Discourse":
        """Return the document with these mentions and no links. What else was found stays."""
        speech = Speech(self.document, mentions, self.scheme, in_place=True)
        fresh, present = Discourse(speech, self.scheme, self.additions), {*mentions}
        fresh.cannot_link, fresh.sought, fresh.trace = self.cannot_link, self.sought, self.trace
        fresh.relations = [r for r in self.relations if present >= {r.anaphor, *r.antecedents}]
        for new, old in zip(fresh.speech.quotations, self.speech.quotations, strict=True):
            new.speaker = old.speaker if old.speaker in present else new.speaker
            new.addressee = old.addressee if old.addressee in present else new.addressee
        return fresh

    def near(self, sentence: int, anaphor: Mention) -> Sequence[Mention]:
        """Return a sentence's noun phrases that come before the anaphor, nearest first."""
        mentions = self.by_sentence[sentence]
        if sentence < anaphor.sentence:
            return mentions[: -_MOST_IN_SENTENCE - 1 : -1]
        return earlier(mentions, anaphor, _MOST_IN_SENTENCE)

    def recent(self, anaphor: Mention, window: int) -> Iterator[Mention]:
        """Yield the earlier noun phrases of this sentence and `window` more, nearest first."""
        sentences = range(anaphor.sentence, max(0, anaphor.sentence - window) - 1, -1)
        return chain.from_iterable(map(self.near, sentences, repeat(anaphor)))

    def subject_of(self, verb: Token) -> Mention | None:
        subject = understood_subject(verb)
        return self.phrases.get(subject) if subject is not None else None

    @cached_property
    def coarguments(self) -> binding.Pairs:
        return binding.coarguments(self.noun_phrases, self.phrases)

    @cached_property
    def commanded(self) -> binding.Pairs:
        return binding.commanded(self.by_sentence)

    @cached_property
    def nested(self) -> binding.Pairs:
        return binding.nested(self.noun_phrases)


def index_by(
    mentions: Iterable[Mention], keys: Callable[[Mention], Iterable[T]]
) -> dict[T, list[Mention]]:
    """File each mention under its keys, keeping text order."""
    index: dict[T, list[Mention]] = {}
    for mention in mentions:
        for key in keys(mention):
            index.setdefault(key, []).append(mention)
    return index


def by_noun(discourse: Discourse) -> dict[str, list[Mention]]:
    """Index the names and descriptions by head noun, for `Discourse.table`."""
    phrases = (mention for mention in discourse.noun_phrases if mention.kind != "pronoun")
    return index_by(phrases, lambda mention: (mention.head.lemma,))


def earlier(mentions: Sequence[Mention], anaphor: Mention, most: int = 20) -> Sequence[Mention]:
    """Of mentions in text order, return the last few before the anaphor, nearest first."""
    end = bisect_left(mentions, anaphor.index, key=_INDEX)
    return mentions[max(0, end - most) : end][::-1]
