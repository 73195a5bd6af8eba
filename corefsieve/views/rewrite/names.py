"""Names that stand alone: "Margaret's bicycle" for "her bicycle", "the dog" for "a dog"."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Link, Resolution
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon.grammar import MEASURE_NOUNS, NAME_PARTICLES, QUANTITIES
from corefsieve.sieves.confidence import of_entity, with_allies
from corefsieve.sieves.driver import reaches
from corefsieve.views.naming import best_phrase, cluster_name
from corefsieve.views.phrases import Phrase, short_phrase
from corefsieve.views.rewrite.chains import Chain, Chains
from corefsieve.views.rewrite.inflection import listed, possessive
from corefsieve.views.rewrite.misfits import Choice, is_misfit
from corefsieve.views.rewrite.trust import trust

# A name may hold a name that holds a name: "Ann's dog and Tom". Deeper pronouns stay.
_DEEPEST_NESTING = 2
_MOST_WORDS = 9  # of a name that is put together from several
_NARROWING = ("relcl", "acl", "prep")
_SOME = QUANTITIES | {"some", "any", "all"}
_MISFIT = 0.4  # the most confidence in a name of the wrong sort
_WORTH_A_FULLER_NAME = 0.05  # the confidence that may be given up for it


@dataclass(frozen=True, slots=True)
class Name:
    """What to write for a mention, and how surely it means the same."""

    text: str
    confidence: float
    number: int = SINGULAR
    proper: bool = True
    phrase: Phrase | None = None  # none for a name that the caller or a speaker label gave


def is_some_of(source: Mention) -> bool:
    """Accepts: [many people], [any fault]. Refuses: [the many people]."""
    return source.definiteness != "definite" and any(
        word.lower in _SOME and word.index < source.head.index for word in source.head.children
    )


def _needs_pointing(phrase: Phrase, place: Mention) -> bool:
    """Tell a phrase that means only some of its kind, though its short form would mean all.

    Accepts: [Many people] say that they care. [People who smoke] cough. Refuses: [People] cough.
    """
    source = phrase.mention
    if phrase.proper or phrase.parts or source.head.child("poss"):
        return False
    if is_some_of(source):
        return source.sentence == place.sentence
    is_cut = any(
        word.relation in _NARROWING and phrase.end <= word.index < source.end
        for word in source.head.children
    )
    return is_cut and not phrase.article and phrase.number == PLURAL


def _has_lost_article(phrase: Phrase) -> bool:
    """Accepts: [Prime Minister], will you go? [Court] rules. Refuses: [Courts] rule."""
    is_party = phrase.mention.traits.type in ("person", "organization")
    return is_party and phrase.number == SINGULAR and not (phrase.article or phrase.possessor)


class _Entity:
    """The mentions of one entity, and the ways from each to a phrase that names it."""

    def __init__(self, first: Mention, phrases: dict[Mention, Phrase], chains: Chains) -> None:
        self._first = first
        self.phrases = phrases
        self.best = best_phrase(phrases.values())
        self._chains = chains
        self._shorter: dict[str, Phrase] = {}

    def shorter(self, full: Phrase) -> Phrase:
        if full.words not in self._shorter:
            words = set(full.words.split())
            parts = (p for p in self.phrases.values() if p.proper and set(p.words.split()) < words)
            self._shorter[full.words] = best_phrase(parts) or full
        return self._shorter[full.words]

    @cached_property
    def to_best(self) -> dict[Mention, Chain]:
        if self.best is None:
            return {}
        words = self.best.words.lower()
        bearers = [phrase for phrase in self.phrases.values() if phrase.words.lower() == words]
        return self._chains.lead_to(bearers, self.phrases)

    @cached_property
    def to_any(self) -> dict[Mention, Chain]:
        return self._chains.lead_to(self.phrases.values(), self.phrases)

    @cached_property
    def to_first(self) -> dict[Mention, Chain]:
        """A chain of pronouns is about whatever its first pronoun stands for."""
        first = self._first
        end = Phrase(first, first.start, first.end, number=first.traits.number)
        return self._chains.lead_to([end], {})


class Names:
    """The names of a document's entities."""

    def __init__(self, resolution: Resolution) -> None:
        self.resolution = resolution
        self.document = resolution.document
        self.cluster_of = {
            mention: number
            for number, cluster in enumerate(resolution.clusters)
            for mention in cluster
        }
        text = self.document.text
        self.apostrophe = "’" if text.count("’") > text.count("'") else "'"
        rivals, links = resolution.rivals, resolution.links
        self._chains = Chains(
            (
                with_allies(of_entity(k), rivals.get(k.anaphor, ()), self.cluster_of.get)
                for k in links
            ),
            (k for k in resolution.tentative.difference(links) if isinstance(k, Link)),
        )
        self._splits = {r.anaphor: r for r in resolution.relations if r.kind == "split-antecedent"}
        self._predicates = {k.antecedent: k.anaphor for k in links if k.kind == "predication"}
        self._follow_ups = {link.anaphor for link in resolution.links if link.sieve == "follow-up"}
        self.mention_of = {m.head: m for m in resolution.mentions}  # the smallest with each head
        self._entities: dict[Mention, _Entity] = {}
        self._quotation_starts: list[int] = []
        self._quotation_ends: list[int] = []
        for quotation in sorted(resolution.quotations, key=lambda q: (q.start, -q.end)):
            if not self._quotation_ends or quotation.start >= self._quotation_ends[-1]:
                self._quotation_starts.append(quotation.start)
                self._quotation_ends.append(quotation.end)

    def quotation_at(self, token: Token) -> int | None:
        """Return the number of the outermost quotation around a token."""
        number = bisect_right(self._quotation_starts, token.index) - 1
        return number if number >= 0 and token.index < self._quotation_ends[number] else None

    def is_follow_up(self, mention: Mention) -> bool:
        return mention in self._follow_ups

    def phrases(self, mention: Mention) -> dict[Mention, Phrase]:
        """Return the short form of each mention of this mention's entity that has one."""
        return self._entity(mention).phrases

    def best(self, mention: Mention) -> Phrase | None:
        """Return the phrase that best names this mention's entity."""
        return self._entity(mention).best

    def of_cluster(self, number: int, threshold: float, given: Mapping[int, str]) -> str:
        """Return a cluster's own name. One without any is called by its plainest mention."""
        cluster = self.resolution.clusters[number]
        best = self.best(cluster[0])
        name = self.of_mention(best.mention if best else cluster[0], threshold, given)
        return name.text if name else cluster_name(cluster, self.document)

    def of_mention(
        self, mention: Mention, threshold: float, given: Mapping[int, str], depth: int = 0
    ) -> Name | None:
        """Return the entity's best name or, if the way there is too unsure, a nearer one.

        In "Toyota ... the company ... it", a doubtful first link leaves "the company" for "it".
        """
        entity = self._entity(mention)
        number = self.cluster_of.get(mention)
        if number is not None and number in given:
            return self._given(mention, entity, given[number], threshold)
        ways = [(self._trust(mention, each), each) for each in self.chains_from(mention)]
        if (
            mention.kind == "pronoun"
            and ways[1:]
            and ways[1][0] > ways[0][0] + _WORTH_A_FULLER_NAME
        ):
            ways.reverse()
        for sure, chain in ways:
            phrase, best = chain.end, entity.best
            same = best is not None and best.words.lower() == phrase.words.lower()
            is_cut = phrase.mention.role == "fragment" or _has_lost_article(phrase)
            if best and same and (best.proper or is_cut):
                phrase = best
            near = chain.nearest
            if near and near.article and not phrase.article:
                if near.words.lower() == phrase.words.lower() and near.mention.kind == "nominal":
                    phrase = near  # "the city", which a heading calls "City"
            if reaches(sure, threshold):
                name = self._say(phrase, sure, mention, threshold, given, depth)
                if name and (
                    not (phrase.parts or phrase.possessor) or name.text.count(" ") < _MOST_WORDS
                ):
                    return name
        return None

    def chains_from(self, mention: Mention) -> Iterator[Chain]:
        """Yield the chain to the entity's best name, then the strongest to any, if it differs."""
        entity = self._entity(mention)
        if to_best := entity.to_best.get(mention):
            yield to_best
        if (to_any := entity.to_any.get(mention)) and to_any != to_best:
            yield to_any

    def _trust(self, mention: Mention, chain: Chain) -> float:
        sure = trust(mention, chain, self.resolution, self.cluster_of)
        # Whoever asks "Did they tour?" knows better than our tables what a name stands for.
        if mention in self._follow_ups or mention not in self.cluster_of:
            return sure
        choice = Choice(mention, chain.end, self.resolution, self.cluster_of)
        return _MISFIT if sure > _MISFIT and is_misfit(choice) else sure

    def _entity(self, mention: Mention) -> _Entity:
        number = self.cluster_of.get(mention)
        members = [mention] if number is None else self.resolution.clusters[number]
        if members[0] not in self._entities:
            phrases = {member: phrase for member in members if (phrase := self._phrase(member))}
            if not phrases and members[0].family in ("he", "she"):
                # Someone who has no name is what they are first said to be: "He is a pilot."
                said = next(filter(None, map(self._predicates.get, members)), None)
                phrases = {said: p} if said and (p := self._phrase(said)) and p.article else {}
            self._entities[members[0]] = _Entity(members[0], phrases, self._chains)
        return self._entities[members[0]]

    def _phrase(self, mention: Mention) -> Phrase | None:
        if split := self._splits.get(mention):
            return Phrase(
                mention, mention.start, mention.end, number=PLURAL, parts=split.antecedents
            )
        return short_phrase(mention, self.document)

    def _given(self, mention: Mention, entity: _Entity, text: str, threshold: float) -> Name | None:
        chain = (entity.to_best or entity.to_first).get(mention)
        if chain is None or not reaches(sure := self._trust(mention, chain), threshold):
            return None
        return Name(text, sure, PLURAL if chain.end.number == PLURAL else SINGULAR)

    def _say(
        self,
        phrase: Phrase,
        sure: float,
        place: Mention,
        threshold: float,
        given: Mapping[int, str],
        depth: int,
    ) -> Name | None:
        """Put a phrase into the words that it needs at another place in the text."""
        name = Name(self._handy(phrase, place).text, sure, phrase.number, phrase.proper, phrase)
        source = phrase.mention
        if source.definiteness == "quantified" and source.sentence != place.sentence:
            if phrase.number != PLURAL and not phrase.proper:
                return None
        elif _needs_pointing(phrase, place):
            is_measure = source.head.lower in MEASURE_NOUNS  # a handful of hours
            counted = self.document.tokens[phrase.end - 1] if is_measure else source.head
            is_many = phrase.number == PLURAL or counted.tag == "NNS"
            if place.family == "they":  # most personnel
                is_many |= any(word.lower in QUANTITIES for word in source.head.children)
            pointer = "those" if is_many else "that"
            return replace(name, text=f"{pointer} {phrase.words}")
        if phrase.parts:
            return self._list(name, phrase, threshold, given, depth)
        if phrase.possessor is None:
            is_bare = not (phrase.proper or phrase.article) and phrase.number == SINGULAR
            # Quoted words are often cut short, and so may have lost their determiner.
            quoted = self.quotation_at(phrase.mention.head)
            return None if is_bare and quoted not in (None, self.quotation_at(place.head)) else name
        owner = self.mention_of.get(phrase.possessor)
        if owner is None:
            return name
        shifts = owner.traits.person != 3
        if shifts and self._voice(owner.head) == self._voice(place.head):
            return name
        if depth < _DEEPEST_NESTING and sure:
            owners = self.of_mention(owner, threshold / sure, given, depth + 1)
            if owners is not None:
                text = f"{possessive(owners.text, owners.number, self.apostrophe)} {phrase.words}"
                return replace(name, text=text, confidence=sure * owners.confidence)
        # In another's mouth, "my dog" would be another dog.
        if shifts:
            return replace(name, text=f"the {phrase.words}")
        return None if place.family and place.family == owner.family else name  # he: his lawyer

    def _handy(self, phrase: Phrase, place: Mention) -> Phrase:
        """Return the text's own short form of a name that is too long to say, or to say twice.

        Changes: Ernst Waldfried Josef Mach; the second "Alice Malsenior Walker" of a sentence.
        """
        parts = phrase.mention.name
        if parts is None or phrase.mention.traits.type != "person":
            return phrase
        given = sum(len(word) > 1 and word not in NAME_PARTICLES for word in parts.given)
        before = self.resolution.mentions[max(place.index - 20, 0) : place.index]
        is_repeated = given == 2 and any(
            each.sentence == place.sentence and self._entity(each) is self._entity(place)
            for each in before
            if each in self.cluster_of
        )
        return self._entity(place).shorter(phrase) if given > 2 or is_repeated else phrase

    def _list(
        self, name: Name, phrase: Phrase, threshold: float, given: Mapping[int, str], depth: int
    ) -> Name | None:
        split = self._splits.get(phrase.mention)
        sure = name.confidence * (split.confidence if split else 1)
        words: list[str] = []
        proper = True
        for part in phrase.parts:
            if depth >= _DEEPEST_NESTING or sure < threshold or not sure:
                return None
            own = None if split or self.cluster_of.get(part) in given else self._phrase(part)
            # A conjunct keeps its own words: "a man and his dog" are "the man and his dog".
            said = (
                Name(own.text, 1.0, proper=own.proper)
                if own and not (own.possessor and not words)
                else self.of_mention(part, threshold / sure, given, depth + 1)
            )
            if said is None:
                return None
            words.append(said.text)
            sure *= said.confidence
            proper &= said.proper
        if len(set(words)) < len(words) and split:
            return None
        return Name(listed(words, phrase.conjunction), sure, PLURAL, proper, phrase)

    def _voice(self, token: Token) -> tuple[str, int | None]:
        return self.document.sentences[token.sentence].speaker, self.quotation_at(token)
