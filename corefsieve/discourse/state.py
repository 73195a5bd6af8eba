"""A document in the course of being resolved."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TypeVar, get_args

from corefsieve.discourse import binding
from corefsieve.discourse.clusters import COARGUMENT, COMMANDED, IN_CAST, NESTED
from corefsieve.discourse.ledger import Ledger
from corefsieve.document.mention import Kind, Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Link
from corefsieve.lexicon.additions import Additions
from corefsieve.mentions.clauses import understood_subject
from corefsieve.mentions.names import is_by_name
from corefsieve.schemes.settings import Scheme
from corefsieve.speech.scenes import Chances
from corefsieve.speech.voices import Speech

T = TypeVar("T")
Test = Callable[[Mention, Mention, "Discourse"], bool]
_KINDS, _MOST_IN_SENTENCE, _MOST_INDEXED = get_args(Kind), 40, 500


class Discourse(Ledger):
    """A document's mentions and clusters, with its speakers and indexes for finding candidates."""

    def __init__(
        self, speech: Speech, scheme: Scheme, additions: Additions, is_reviewed: bool = False
    ) -> None:
        document, mentions = speech.document, speech.mentions
        super().__init__(mentions, scheme, additions)
        self.document, self.speech, self.phrases = document, speech, speech.phrases
        self._is_reviewed = is_reviewed
        # After a review: the rules' links that it undid, and the lone mentions that it would drop.
        self.overruled: list[Link] = []
        self.unwanted: frozenset[Mention] | None = None
        self.threshold: float | None = None
        self.marks = IN_CAST if speech.cast else 0
        for mention, character in (*speech.cast.items(), *speech.outsiders.items()):
            self.clusters[mention.index].character = character
        self._index()
        given = [name.lower() for member in scheme.lexicon.cast for name in member.names]
        names = [name.key for name in self.of_kind["name"] if is_by_name(name, document.tokens)]
        self.by_names = {*given, *names}
        self._keep_apart()

    def _keep_apart(self) -> None:
        """Find the pairs that the binding constraints read."""
        # Not `self.coarguments`: a book's take much room, and the default chain needs only these.
        coarguments = binding.coarguments(self.noun_phrases, self.phrases, self._is_reviewed)
        beside_names = {m: coarguments[m] for m in self.of_kind["name"] if m in coarguments}
        self.beside_names = self._marked(beside_names, COARGUMENT)
        over_pronouns, over_nouns = binding.by_principle(coarguments)
        self.over_pronouns = self._marked(over_pronouns, COARGUMENT)
        for pronoun, other in binding.commanded(self.third_persons, self.by_sentence):
            binding.pair(over_nouns, pronoun, other)
        self.commanded = self._marked(over_nouns, COMMANDED)
        self.nested = self._marked(binding.nested(self.noun_phrases), NESTED)

    @cached_property
    def coarguments(self) -> binding.Pairs:
        """All fellow arguments, for explanations and for learners that do not tell B from C."""
        return binding.coarguments(self.noun_phrases, self.phrases)

    def _index(self) -> None:
        """File the mentions, in text order, under all by which many sieves seek them."""
        self.of_kind: dict[str, list[Mention]] = {kind: [] for kind in _KINDS}
        self.noun_phrases: list[Mention] = []  # all but the verbs
        self.by_sentence: list[list[Mention]] = [[] for _ in self.document.sentences]
        self.by_noun: dict[str, list[Mention]] = {}  # the names and descriptions, by head noun
        self.third_persons: list[Mention] = []  # the forms of he, she, it, they and their like
        self.cues: set[str] = set()  # what `Sieve.needs` can name
        for mention in self.mentions:
            self.of_kind[mention.kind].append(mention)
            if mention.kind == "verb":
                self.cues.add(mention.head.lemma)
                continue
            self.noun_phrases.append(mention)
            self.by_sentence[mention.sentence].append(mention)
            head = mention.head
            self.cues.update((mention.kind, mention.form, mention.role, head.lemma, head.relation))
            if mention.kind != "pronoun":
                self.by_noun.setdefault(head.lemma, []).append(mention)
                self.cues.add(mention.definiteness)
            elif mention.traits.person != 3:
                self.cues.update(("first or second person", mention.family))
            elif mention.family:
                self.third_persons.append(mention)
                self.cues.add("third person")
        nouns = len(self.noun_phrases) - len(self.of_kind["pronoun"])
        further = {
            "quotation": self.speech.quotations,
            "cast": self.speech.cast or self.speech.identities,
            "repeated noun": nouns > len(self.by_noun),
            "two names": len(self.of_kind["name"]) > 1,
            "terms": self.scheme.mentions.terms,
            "verbs as clause": self.scheme.mentions.verbs == "clause",
        }
        self.cues.update(compress(further, further.values()))
        for sentence in self.document.sentences:
            self.cues.add(sentence.kind)
            if sentence.speaker:
                self.cues.add("labelled speaker")

    def _marked(self, pairs: binding.Pairs, mark: int) -> binding.Pairs:
        for mention in pairs:
            self.clusters[mention.index].marks |= mark
        return pairs

    def afresh(self, mentions: list[Mention], chances: Chances | None = None) -> "Discourse":
        """Return the document with these mentions and no links. What else was found stays."""
        speech = Speech(self.document, mentions, self.scheme, in_place=True, chances=chances)
        is_reviewed = self._is_reviewed or chances is not None
        fresh, present = Discourse(speech, self.scheme, self.additions, is_reviewed), {*mentions}
        fresh.cannot_link, fresh.sought, fresh.trace = self.cannot_link, self.sought, self.trace
        fresh.relations = [r for r in self.relations if present >= {r.anaphor, *r.antecedents}]
        if speech.cast:
            return fresh  # a story's speakers were judged again, with the re-ranker's chances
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
        here = anaphor.sentence
        found = [*earlier(self.by_sentence[here], anaphor, _MOST_IN_SENTENCE)]
        for mentions in reversed(self.by_sentence[here - window if here > window else 0 : here]):
            found += mentions[: -_MOST_IN_SENTENCE - 1 : -1]
        return iter(found)

    def agreeing(self, pronoun: Mention, window: int, may_agree: Test) -> Iterable[Mention]:
        """Return what `recent` does, less the phrases of earlier sentences that cannot agree.

        Each sentence is sifted once for each sort of pronoun. Clusters only narrow meanwhile, so
        no phrase is missed. A trace, and a sieve that does not ask for agreement, get them all.
        """
        if not self.skips_disagreeing:
            return self.recent(pronoun, window)
        own, here, index = self.clusters[pronoun.index], pronoun.sentence, self._agreeing
        if len(index) > _MOST_INDEXED:
            index.clear()
        sort = own.gender, own.number, pronoun.traits.person, pronoun.family
        found = [*self.near(here, pronoun)]
        for sentence in reversed(range(here - window if here > window else 0, here)):
            if (key := (sentence, sort)) not in index:
                near = self.near(sentence, pronoun)
                index[key] = [mention for mention in near if may_agree(pronoun, mention, self)]
            found += index[key]
        return found

    def subject_of(self, verb: Token) -> Mention | None:
        subject = understood_subject(verb)
        return self.phrases.get(subject) if subject is not None else None


def index_by(
    mentions: Iterable[Mention], keys: Callable[[Mention], Iterable[T]]
) -> dict[T, list[Mention]]:
    """File each mention under its keys, keeping text order."""
    index: dict[T, list[Mention]] = {}
    for mention in mentions:
        for key in keys(mention):
            index.setdefault(key, []).append(mention)
    return index


def earlier(mentions: Sequence[Mention], anaphor: Mention, most: int = 20) -> Sequence[Mention]:
    """Of mentions in text order, return the last few before the anaphor, nearest first."""
    end = bisect_left(mentions, anaphor.index, key=by_index)
    return mentions[end - most if end > most else 0 : end][::-1]
