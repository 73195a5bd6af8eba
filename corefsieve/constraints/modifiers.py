"""A later description may say less than an earlier one, but seldom more and never otherwise."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.lexicon.grammar import RESUMPTIVE


def adds_no_words(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require every content word of the anaphor somewhere in the candidate's cluster.

    Blocks: [The bridge] fell. [The bridge at Arle] stood.
    Allows: [The old stone bridge] fell. [The old bridge] was never rebuilt.
    """
    known = discourse.cluster(candidate).words
    return all(
        word in known or word in RESUMPTIVE for word in anaphor.modifiers + anaphor.complements
    )


def modifiers_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two phrases that each have a modifier which the other lacks.

    Blocks: [The red car] overtook [the blue car].
    Allows: [The car] stopped. [The blue car] was new.
    """
    mine, theirs = anaphor.modifiers, candidate.modifiers
    if not mine or not theirs:
        return True
    known = discourse.cluster(candidate).words
    return all(word in known or word in RESUMPTIVE for word in mine) or all(
        word in mine or word in RESUMPTIVE for word in theirs
    )


def same_possessor(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Require one owner where both phrases name theirs.

    Blocks: Ann took [her coat], and Tom took [his coat].
    Allows: Ann took [her coat]. [Her coat] was wet.
    """
    mine, theirs = possessor(anaphor, discourse), possessor(candidate, discourse)
    if mine is None or theirs is None:
        return True
    return discourse.cluster(mine) is discourse.cluster(theirs)


def possessor(mention: Mention, discourse: Discourse) -> Mention | None:
    owner = mention.head.child("poss") if mention.definiteness == "possessed" else None
    return discourse.phrases.get(owner) if owner is not None else None


CONSTRAINTS = (adds_no_words, modifiers_compatible, same_possessor)
