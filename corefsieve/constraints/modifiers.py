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


def named_modifiers_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two descriptions that are each modified by a name which the other lacks.

    Blocks: We booked [the Lisbon flight], and cancelled [the Madrid flight].
    Allows: We booked [the Lisbon flight]. [The morning flight] was full.
    """
    if anaphor.kind != "nominal" or not anaphor.modifiers or not candidate.modifiers:
        return True
    mine, theirs = _modifying_names(anaphor), _modifying_names(candidate)
    if not mine or not theirs or not theirs.isdisjoint(anaphor.modifiers):
        return True
    return not mine.isdisjoint(discourse.cluster(candidate).words)


def _modifying_names(mention: Mention) -> set[str]:
    words = (child for child in mention.head.children if child.pos == "PROPN")
    return {word.lemma for word in words if word.relation in ("compound", "nmod")}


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


CONSTRAINTS = (adds_no_words, modifiers_compatible, named_modifiers_agree, same_possessor)
