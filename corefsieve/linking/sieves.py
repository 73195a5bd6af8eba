"""The tentative sieves, which join descriptions and events. Each finds its candidates by key."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from math import log1p, sqrt
from typing import TypeVar

from corefsieve.constraints.events import rival_participants
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon.nouns import hypernyms, noun, synonyms
from corefsieve.lexicon.verbs import derived_verbs, verb_synonyms
from corefsieve.lexicon.words import proper_classes
from corefsieve.linking.collection import MOST_READ, Collection, collection_of
from corefsieve.linking.grouping import dot
from corefsieve.linking.names import ENTITY_CONSTRAINTS
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import around
from corefsieve.sieves.events import EVENT_CONSTRAINTS
from corefsieve.sieves.weighing import Factors, WeighingSieve

K = TypeVar("K")


def descriptions_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep namesakes in unrelated stories apart when they are said to be different things.

    Blocks: [John Reed, a plumber] fixed the tap. / [Senator John Reed] voted no.
    Allows: [John Reed, a politician] spoke. / [Senator John Reed] voted no.
    """
    collection = collection_of(discourse)
    if collection.group(anaphor) == collection.group(candidate):
        return True
    if anaphor.traits.type == "place" and _is_country(collection.item(anaphor).spellings):
        return True  # it has no namesake, whatever it is called
    mine, theirs = (_callings(mention, collection) for mention in (anaphor, candidate))
    return not (mine and theirs) or any(_related(a, b, False) for a in mine for b in theirs)


def _is_country(names: Iterable[str]) -> bool:
    """Accepts: peru. Refuses: georgia, which is also a state."""
    return any(proper_classes(name) & {"country", "state"} == {"country"} for name in names)


def participants_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two agents, or two patients, whose names share no word. Reports vary a name.

    Blocks: Lee [entered] Oak Lodge. / Lee [entered] Elm House.
    Allows: Lee [entered] Oak Lodge Centre. / Lee [entered] Oak Lodge Clinic.
    """
    for pair in rival_participants(anaphor, candidate, discourse):
        mine, theirs = ({word for name in each.spellings for word in name.split()} for each in pair)
        if mine and theirs and mine.isdisjoint(theirs):
            return False
    return True


def _callings(mention: Mention, collection: Collection) -> list[str]:
    """Return the nouns that say what a named entity is. Anyone can be a man or a mother."""
    names = {word for name in collection.item(mention).names for word in name.split()[-1:]}
    return [
        head
        for head in collection.summary(mention).heads
        if head not in names
        and (entry := noun(head))
        and entry.type == mention.traits.type
        and not (entry.gender or entry.relational)
    ]


def _label_keys(mention: Mention, collection: Collection) -> list[Hashable]:
    item = collection.item(mention)
    keys: list[Hashable] = [(collection.group(mention), item.event, name) for name in item.names]
    if item.type not in ("time", ""):
        keys += [(item.type, name) for name in item.names if " " in name]
    return keys


def _by_label(discourse: Discourse) -> dict[Hashable, list[Mention]]:
    collection = collection_of(discourse)
    return index_by(discourse.mentions, lambda mention: _label_keys(mention, collection))


class SameLabel(Sieve):
    """Join the dates and titles that one story repeats, and any equal names of several words.

    Accepts: He was held on [Monday]. / Police held him on [Monday].
    Refuses: He was held on [Monday]. / Leeds won on [Monday].
    """

    name = "across-label"
    constraints = (*ENTITY_CONSTRAINTS, "times-agree")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (mention for mention in discourse.mentions if mention.kind == "name")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        index = discourse.table(_by_label)
        keys = _label_keys(anaphor, collection_of(discourse))
        return [mention for key in keys for mention in earlier(index[key], anaphor, 10)]


def _stems(head: str, event: bool) -> frozenset[str]:
    return derived_verbs(head) | {head} if event else frozenset((head,))


def _related(one: str, other: str, event: bool) -> str:
    """Name the closest tie between two head words, if they have one."""
    if one == other:
        return "same-head"
    mine, theirs = _stems(one, event), _stems(other, event)
    if not mine.isdisjoint(theirs):
        return "derivation"
    if other in synonyms(one) or (
        event and any(not verb_synonyms(s).isdisjoint(theirs) for s in mine)
    ):
        return "synonym"
    if other in hypernyms(one) or one in hypernyms(other):
        return "hypernym"
    if min(len(one), len(other)) > 3 and (one in other or other in one):
        return "part-of-word"
    return ""


def _cosine(one: Mapping[K, float], other: Mapping[K, float]) -> float:
    shared = dot(one, other)
    return shared / sqrt(dot(one, one) * dot(other, other)) if shared else 0.0


class Across(WeighingSieve):
    """Weighs the words, the surroundings and the already joined arguments of two clusters."""

    events: bool

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        collection = collection_of(discourse)
        arguments = collection.arguments(anaphor)
        described = [self._compare(anaphor, arguments, rival, collection) for rival, *_ in rivals]
        if self.events:
            company = collection.company(anaphor)
            for factors, (rival, *_) in zip(described, rivals, strict=True):
                factors["same-company"] = _cosine(company, collection.company(rival))
        return described

    def _compare(
        self,
        anaphor: Mention,
        arguments: Mapping[Hashable, float],
        rival: Mention,
        collection: Collection,
    ) -> Factors:
        mine, theirs = collection.summary(anaphor), collection.summary(rival)
        one, other = collection.cluster(anaphor), collection.cluster(rival)
        their_arguments = collection.arguments(rival)
        both = len(mine.documents & theirs.documents)
        factors: Factors = {
            "same-heads": _cosine(mine.heads, theirs.heads),
            "same-modifiers": _cosine(mine.modifiers, theirs.modifiers),
            "same-context": sqrt(_cosine(mine.context, theirs.context)),
            "same-arguments": _cosine(arguments, their_arguments),
            "smaller-size": log1p(min(len(one.mentions), len(other.mentions), MOST_READ) - 1),
            "larger-size": log1p(min(max(len(one.mentions), len(other.mentions)), MOST_READ) - 1),
            "same-documents": both / min(len(mine.documents), len(theirs.documents)),
            "same-sentence": min(2, len(mine.sentences & theirs.sentences)),
        }
        if arguments and their_arguments and not factors["same-arguments"]:
            factors["other-arguments"] = 1
        if mine.modifiers and theirs.modifiers and not factors["same-modifiers"]:
            factors["other-modifiers"] = 1
        head, their_head = mine.heads.most_common(1)[0][0], theirs.heads.most_common(1)[0][0]
        factors[_related(head, their_head, self.events) or "unrelated-heads"] = 1
        if head in theirs.modifiers or their_head in mine.modifiers:
            factors["head-among-modifiers"] = 1
        if anaphor.kind == "verb" or rival.kind == "verb":
            factors["both-verbs" if anaphor.kind == rival.kind else "verb-and-noun"] = 1
        else:
            factors[("neither-named", "one-named", "both-named")[one.named + other.named]] = 1
            if not one.number & other.number:
                factors["other-number"] = 1
        if not self.events:
            factors["same-type" if one.type == other.type else "other-type"] = 1
            if head in proper_classes(rival.key) or their_head in proper_classes(anaphor.key):
                factors["class-of-name"] = 1
            if one.named and other.named and _abbreviates(anaphor.key, rival.key):
                factors["short-form"] = 1
        if collection.item(rival).reports_speech:
            factors["reports-speech"] = 1
        return factors

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        item = collection_of(discourse).item(anaphor)
        factors: Factors = {
            f"new:{item.type or 'untyped'}": 1,
            "new:late": log1p(item.sentences[0]),
        }
        if item.reports_speech:
            factors["new:reports-speech"] = 1
        return factors


def _abbreviates(one: str, other: str) -> bool:
    short, full = sorted((one.replace(".", "").split(), other.replace(".", "").split()), key=len)
    return set(short) <= set(full) or short == ["".join(word[0] for word in full)]


def _head_keys(mention: Mention, collection: Collection) -> Iterable[Hashable]:
    item = collection.item(mention)
    return [(collection.group(mention), item.event, head) for head in item.heads]


def _by_head(discourse: Discourse) -> dict[Hashable, list[Mention]]:
    collection = collection_of(discourse)
    return index_by(discourse.mentions, lambda mention: _head_keys(mention, collection))


class SameHead(Across):
    """Join clusters of one story that have a head word in common.

    Accepts: Police [arrested] Tom Hale. / Hale was [arrested] on Monday.
    Refuses: Police [arrested] Tom Hale. / Police [arrested] Ann Price.
    """

    most_clusters = 6

    def __init__(self, name: str, events: bool) -> None:
        self.name, self.events = name, events
        self.constraints = EVENT_CONSTRAINTS if events else ENTITY_CONSTRAINTS

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        collection = collection_of(discourse)
        return (
            mention
            for mention in discourse.mentions
            if collection.item(mention).event == self.events
            and discourse.cluster(mention).first is mention
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        index = discourse.table(_by_head)
        keys = _head_keys(anaphor, collection_of(discourse))
        return [mention for key in keys for mention in earlier(index[key], anaphor, 16)]


def _by_word(discourse: Discourse) -> dict[Hashable, list[Mention]]:
    """File each item under its stems and the words of its names."""
    collection = collection_of(discourse)

    def keys(mention: Mention) -> Iterable[Hashable]:
        item = collection.item(mention)
        words = {stem for head in item.heads for stem in _stems(head, item.event)}
        for name in item.names:
            words |= {*name.split(), "".join(word[0] for word in name.split())}
        return [(collection.group(mention), item.event, word) for word in sorted(words)]

    return index_by(discourse.mentions, keys)


class RelatedWord(SameHead):
    """Join clusters of one story with related words, or the same part in already joined events.

    Accepts: Acme [bought] Zenith. / Acme [acquired] Zenith.
    Refuses: Acme [bought] Zenith. / Acme [sued] Norco.
    """

    most_clusters = 12

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        collection = collection_of(discourse)
        index, group = discourse.table(_by_word), collection.group(anaphor)
        summary = collection.summary(anaphor)
        words = set(anaphor.key.replace(".", "").split())
        for head, _ in summary.heads.most_common(2):
            stems = _stems(head, self.events)
            words |= stems | synonyms(head) | hypernyms(head) | proper_classes(anaphor.key)
            words.update(*map(verb_synonyms, stems if self.events else ()))
        for word in sorted(words):
            if filed := index.get((group, self.events, word)):
                yield from around(filed, anaphor)[:12]
        for member in discourse.cluster(anaphor).mentions[:4]:
            for role, partner in collection.roles.get(member, ())[:4]:
                for twin in discourse.cluster(partner).mentions[:MOST_READ]:
                    for its_role, other in collection.roles.get(twin, ())[:MOST_READ]:
                        if its_role == role and collection.group(other) == group:
                            if collection.item(other).event == self.events:
                                yield other


CONSTRAINTS = {
    "descriptions-compatible": descriptions_compatible,
    "participants-agree": participants_agree,
}
_SAME_TRIGGER = SameHead("across-trigger", events=True)
_RELATED_ENTITY = RelatedWord("across-description", events=False)
_RELATED_EVENT = RelatedWord("across-related-trigger", events=True)
# Entities and events alternate: each join of one kind is evidence for the other.
CHAIN = (
    SameLabel(),
    SameHead("across-head", events=False),
    _SAME_TRIGGER,
    _RELATED_ENTITY,
    _RELATED_EVENT,
    _RELATED_ENTITY,
    _RELATED_EVENT,
    _SAME_TRIGGER,
    _RELATED_EVENT,
)
