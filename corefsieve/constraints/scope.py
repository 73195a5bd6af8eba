"""What a pronoun cannot stand for, whatever it agrees with."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

_NEGATIVE = frozenset(("no", "nobody", "nothing", "none", "neither"))


def in_scope(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Let "no" and "every" bind a singular pronoun only in their own sentence.

    Blocks: [No boy] came. [He] was ill.
    Allows: [No boy] said that [he] was ill.
            [Every boy] came. [They] were glad.
    """
    first = discourse.cluster(candidate).first
    if first.sentence == anaphor.sentence:
        return True
    word = discourse.document.tokens[first.start].lower
    return word not in _NEGATIVE and (word != "every" or anaphor.family == "they")


CONSTRAINTS = (in_scope,)
