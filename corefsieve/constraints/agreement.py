"""Coreferent mentions agree. Each test reads what the whole cluster knows."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANIMATE, ANY_GENDER, FEMALE, HUMAN_GENDERS, MALE, PLURAL
from corefsieve.lexicon.pronouns import EITHER
from corefsieve.lexicon.words import name_counts
from corefsieve.mentions.noun_traits import FIRM_ROLES

# Types that the recogniser and the noun table often confuse, or that stand in for each other.
_FIRM_TYPES = ("person", "time")
_ONE_SIDED = 6  # times as many pronouns of one gender as of the other, in noisy counts


def gender_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require a gender that both can have.

    Blocks: [The king] left. [She] was tired.
    Allows: [The mechanic] said that [she] was tired.
    """
    clusters = discourse.clusters
    if clusters[anaphor.index].gender & clusters[candidate.index].gender:
        return True
    return anaphor.family == "it" and _is_addressed_firm(candidate, discourse)


def _is_addressed_firm(party: Mention, discourse: Discourse) -> bool:
    """A contract's "you" does not make a person of the party that it stands for."""
    is_open = party.traits.gender == ANY_GENDER and discourse.cluster(party).gender == HUMAN_GENDERS
    return is_open and party.key in FIRM_ROLES


def given_name_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Trust a given name that nearly always has one gender, until the text insists on another.

    Blocks: [John] left. [She] was angry.
            [Mary] likes [himself].
    Allows: [Robin] left. [She] was angry.
            [Mary] hurt [himself]. He will live.
    """
    theirs = discourse.clusters[candidate.index]
    if not theirs.usual_gender or theirs.usual_gender & anaphor.traits.gender:
        return True
    if anaphor.family not in {"he", "she"} or theirs.gender == anaphor.traits.gender:
        return True
    if anaphor.form == "reflexive":
        # The grammar leaves no choice, so one more such pronoun is proof enough.
        near = discourse.by_sentence[max(anaphor.sentence - 2, 0) : anaphor.sentence + 3]
        if any(m.family == anaphor.family and m is not anaphor for each in near for m in each):
            return True
    own = 0 if anaphor.family == "he" else 1
    counts = (name_counts(f"{(name.given or (name.last,))[0]} !") for name in theirs.names)
    return not any(shares and shares[own] * _ONE_SIDED < shares[1 - own] for shares in counts)


def number_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require one number, except that "they" can be a group or a person not yet gendered.

    Blocks: [The bridge] fell. [They] were old.
    Allows: [The committee] met. [They] agreed.
            [Italy] won [their] first match.
            [A customer] left [their] umbrella.
    """
    clusters = discourse.clusters
    theirs = clusters[candidate.index]
    if clusters[anaphor.index].number & theirs.number:
        return True
    return anaphor.family == "they" and (
        theirs.collective
        or (theirs.type == "animal" and candidate.definiteness == "possessed")  # a pet
        or (theirs.named and theirs.type == "place" and candidate.role == "subject")
        or (theirs.personhood > 0.6 and theirs.gender >= HUMAN_GENDERS and not theirs.usual_gender)
    )


def number_matches(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require the same grammatical number of the two phrases themselves.

    Blocks: [The engineers] met. [The engineer] spoke.
    Allows: [The engineers] met. [They] spoke.
    """
    if anaphor.traits.number & candidate.traits.number:
        return True
    # The tagger wavers over "diabetes".
    same_word = anaphor.head.lower == candidate.head.lower and anaphor.kind != "pronoun"
    return same_word and anaphor.head.tag != candidate.head.tag


def animacy_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep people apart from things.

    Blocks: [The clerk] dropped the stapler, and [it] broke.
    Allows: The clerk dropped [the stapler], and [it] broke.
    """
    clusters = discourse.clusters
    theirs = clusters[candidate.index]
    mine = clusters[anaphor.index]
    if mine.animacy & theirs.animacy:
        return True
    if anaphor.family == "it":
        return _is_addressed_firm(candidate, discourse)
    return mine.animacy == ANIMATE and mine.number == PLURAL and theirs.collective


def humanity_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep what is probably a person apart from what is probably not.

    Blocks: [Jeanne Moreau], [French pronunciation] as follows
    Allows: [Jeanne Moreau], [the actress]
    """
    mine, theirs = discourse.cluster(anaphor), discourse.cluster(candidate)
    if PLURAL in (mine.number, theirs.number):
        return True
    return abs(mine.personhood - theirs.personhood) < 0.55


def person_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require one grammatical person.

    Blocks: [Omar and I] left. [They] were tired.
    Allows: [Omar and Lucy] left. [They] were tired.
    """
    return anaphor.traits.person == candidate.traits.person


def may_agree(pronoun: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse only what later links cannot put right, as they can the number of a "they"."""
    return (
        gender_agrees(pronoun, candidate, discourse)
        and person_agrees(pronoun, candidate, discourse)
        and (pronoun.family == "they" or number_agrees(pronoun, candidate, discourse))
    )


def same_pronoun_family(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep to the pronouns that a person or a group has been given.

    Blocks: [Xe] laughed, and [he] left.
            [The king] may appoint a judge if [he or she] is willing.
            [The council] met, and they said that [it] would help.
    Allows: [Xe] laughed, and [xyr] friend left.
    """
    mine, theirs = anaphor.family, candidate.family
    if mine == EITHER:
        other = discourse.cluster(candidate)
        return other.gender >= HUMAN_GENDERS and not other.usual_gender
    if mine == "it" and (group := discourse.cluster(candidate)).collective and group.pronouns:
        # A group is "it" or "they", but not both in one sentence.
        near = discourse.near(anaphor.sentence, anaphor)
        if any(m.family == "they" and discourse.cluster(m) is group for m in near):
            return False
    return mine == theirs or not (mine and theirs) or {mine, theirs} == {"it", "they"}


def pronouns_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep apart a man and a woman, where the text itself gives their genders.

    Blocks: [The king] left. [She] was tired.
            [The king] left. [His mother] was tired.
    Allows: [The ship] left. [She] was fast.
    """
    genders = {discourse.cluster(anaphor).gender, discourse.cluster(candidate).gender}
    return genders != {MALE, FEMALE}


def types_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep people and times apart from entities of another known type.

    Blocks: [Mrs. May] arrived in [May].
    Allows: [Boeing] grew. [The company] hired.
    """
    mine, theirs = discourse.cluster(anaphor).type, discourse.cluster(candidate).type
    if mine == theirs or not (mine and theirs):
        return True
    return mine not in _FIRM_TYPES and theirs not in _FIRM_TYPES


CONSTRAINTS = (
    gender_agrees,
    given_name_agrees,
    number_agrees,
    number_matches,
    animacy_agrees,
    humanity_agrees,
    person_agrees,
    same_pronoun_family,
    pronouns_agree,
    types_agree,
)
