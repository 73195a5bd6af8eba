"""A plural whose members were mentioned apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from corefsieve.constraints.binding import principle_b
from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.verbs import needs_animate_subject, needs_inanimate_object
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.search import preceding

_PAIRS = frozenset(("both", "two", "pair", "couple"))
_PARTIES = WordClass("party-nouns")
_DAMAGE, _OF_THINGS = WordClass("verbs-of-damage"), WordClass("adjectives-of-things")
_THINGS = ("object", "substance", "plant", "animal")
_BODIES = ("organization", "place")
_NOT_PARTICIPANTS = ("modifier", "apposition", "predicate", "fragment", "adverbial")
_FARTHEST_NOUN = 12  # sentences
_CLEAR = 0.8  # the precision of the clear cases


class SplitAntecedent(Sieve):
    """Relate a plural that found no antecedent to two individuals who were mentioned together.

    Accepts: [Clara] met [Joseph] at the station. [They] took a taxi.
             Ann brought [a kettle] and Bo brought [a stove]. [They] were both broken.
    Refuses: [Clara] met [the twins] at the station. [They] took a taxi.
    """

    name = "split-antecedent"
    kind = "split-antecedent"
    window = 2
    precision = 0.35

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.noun_phrases:
            if discourse.clusters[mention.index].first is mention and _may_be_split(
                mention, discourse
            ):
                yield mention

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        near = preceding(anaphor, discourse, self.reach(discourse))
        if _counts_two(anaphor, discourse):
            return _of_its_noun(anaphor, discourse) or (
                _bodies(near) if anaphor.head.lemma in _PARTIES else ()
            )
        if anaphor.family == "they" and (things := _two_things(anaphor, near, discourse)):
            return things
        if anaphor.family != "we":
            people = (m for m in near if _is_lone_person(m, discourse) and m.traits.person == 3)
            # "Ann and Tom blamed them": Principle B holds of the members as of their group.
            return (m for m in people if not m.parent or principle_b(anaphor, m.parent, discourse))
        voices = discourse.speech.voices
        return (
            mention
            for mention in near
            if _is_lone_person(mention, discourse)
            and voices[mention.index] is voices[anaphor.index]
            and mention.family != "you"
        )

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        members = [*survivors][:8]
        pairs = [
            (one, other)
            for one, other in combinations(members, 2)
            if discourse.cluster(one) is not discourse.cluster(other)
            and (anaphor.family != "we" or (one.family == "i") != (other.family == "i"))
        ]
        are_things = not any(_is_lone_person(member, discourse) for member in members)
        if not (are_things or _counts_two(anaphor, discourse)):
            # With no verb to join them, two people must be fresh and the plural prominent.
            fresh = [pair for pair in pairs if anaphor.sentence - pair[1].sentence < 2]
            is_prominent = anaphor.role == "subject" or _follows_both(anaphor, discourse)
            pairs = [pair for pair in pairs if pair[0].governor is pair[1].governor] or [
                pair
                for pair in fresh
                if is_prominent and _are_alone_together(*pair, members, discourse)
            ]
        if not pairs:
            return []
        one, other = pairs[0]
        precision = _CLEAR if _is_clear(anaphor, one, other, discourse) else None
        return [Candidate(one, others=(other,), precision=precision)]


def _two_things(they: Mention, near: list[Mention], discourse: Discourse) -> list[Mention]:
    """Return two things that were mentioned side by side, unless people suit the plural better."""
    near = [m for m in near if they.sentence - m.sentence < 2 and m.role not in _NOT_PARTICIPANTS]
    things = [
        m
        for m in near
        if m.kind == "nominal" and m.traits.number == SINGULAR and m.traits.type in _THINGS
        if not m.parent and principle_b(they, m, discourse)
    ]
    pairs = (
        [one, other]
        for one, other in combinations(things[:8], 2)
        if one.sentence == other.sentence
        and (one.role == other.role or one.governor is other.governor or len(things) == 2)
    )
    people = {discourse.cluster(m) for m in near if _is_lone_person(m, discourse)}
    verb = they.governor
    if verb is None or (they.head.relation == "nsubj" and needs_animate_subject(verb.lemma)):
        return []
    state = verb.child("acomp") or verb
    is_acted_on = they.head.relation in {"dobj", "nsubjpass"}
    needs_things = state.lemma in _DAMAGE or state.lower in _OF_THINGS
    needs_things |= is_acted_on and needs_inanimate_object(verb.lemma)
    return next(pairs, []) if needs_things or len(people) < 2 else []


def _is_clear(anaphor: Mention, one: Mention, other: Mention, discourse: Discourse) -> bool:
    """Tell whether two known individuals were just mentioned together, with nobody else about.

    Accepts: [Clara] met [Joseph]. [They] left.
    Refuses: [Clara] met [Joseph] and the twins. [They] left.
    """
    first, second = sorted((one, other), key=lambda mention: mention.start)
    reach = anaphor.sentence - first.sentence
    if reach > 1 or first.end > second.start or second.end > anaphor.start:
        return False
    if _counts_two(anaphor, discourse):
        is_list = anaphor.head.child("conj") is not None  # both [water] and ice
        return one.head.lemma == other.head.lemma == anaphor.head.lemma and not is_list
    if discourse.speech.cast and one.governor is not other.governor:
        return False  # in a novel others are about, even when they go unmentioned
    voices = discourse.speech.voices
    own = {discourse.cluster(each) for each in (anaphor, one, other)}
    people = (m for m in preceding(anaphor, discourse, reach) if discourse.cluster(m) not in own)
    return (
        anaphor.family != "we"
        and voices[anaphor.index] is voices[one.index] is voices[other.index]
        and (anaphor.role == "subject" or _follows_both(anaphor, discourse))
        and all(_is_lone_person(m, discourse) for m in (one, other))
        and all(m.kind != "nominal" or m.definiteness == "possessed" for m in (one, other))
        and not any(discourse.cluster(m).personhood >= 0.7 for m in people)
    )


def _may_be_split(mention: Mention, discourse: Discourse) -> bool:
    """Accepts: [they]; [we] left; [the pair]; [both] left. Refuses: [our] aim; a day or [two]."""
    if mention.kind == "pronoun" and mention.family:
        return mention.family == "they" or (mention.family == "we" and mention.role == "subject")
    if mention.end > mention.head.index + 1:
        return False
    if mention.key in _PAIRS:
        is_both = mention.key == "both" and mention.role == "subject"
        return is_both or mention.definiteness in {"definite", "demonstrative"}
    return _counts_two(mention, discourse)


def _follows_both(pronoun: Mention, discourse: Discourse) -> bool:
    before = discourse.document.tokens[max(pronoun.start - 2, 0) : pronoun.start]
    return [token.lower for token in before] == ["both", "of"]


def _counts_two(mention: Mention, discourse: Discourse) -> bool:
    """Accepts: [both towns]; [the two towns]; [either town]. Refuses: [two towns]."""
    if mention.kind != "nominal" or mention.form != "plain" or mention.traits.type == "time":
        return False
    tokens, start = discourse.document.tokens, mention.start
    if tokens[start].lower in {"the", "these"}:
        return start + 1 < mention.end and tokens[start + 1].lower == "two"
    return tokens[start].lower in {"both", "either"}


def _of_its_noun(anaphor: Mention, discourse: Discourse) -> Sequence[Mention]:
    singulars = [
        mention
        for mention in earlier(discourse.by_noun[anaphor.head.lemma], anaphor, 8)
        if mention.traits.number == SINGULAR
        and anaphor.sentence - mention.sentence <= _FARTHEST_NOUN
    ]
    return singulars if len(singulars) > 1 else ()


def _bodies(mentions: Iterable[Mention]) -> Iterator[Mention]:
    for mention in mentions:
        if mention.kind == "name" and mention.traits.type in _BODIES and not mention.parent:
            yield mention


def _is_lone_person(mention: Mention, discourse: Discourse) -> bool:
    cluster = discourse.cluster(mention)
    return (
        mention.role not in _NOT_PARTICIPANTS
        and cluster.number == SINGULAR
        and cluster.personhood >= 0.7
        and mention.definiteness != "quantified"
    )


def _are_alone_together(
    one: Mention, other: Mention, people: Sequence[Mention], discourse: Discourse
) -> bool:
    """Accepts: [Ann] is engaged to a friend, [Tom]. Refuses: [Ann] wrote to [Tom] about Eve."""
    present = {discourse.cluster(m) for m in people if m.sentence >= other.sentence}
    return one.sentence == other.sentence and len(present) == 2
