"""What the syntax of a sentence rules out, for the mentions and all that is linked to them."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention


def principle_b(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep the arguments of one verb apart: a plain pronoun is free in its clause (Principle B).

    Blocks: [Ada] blamed [her].
            [Ada] met Eve and blamed [her].
    Allows: [Ada] blamed [her] sister.
            [Ada] said that Eve blamed [her].
    """
    return not discourse.are_paired(discourse.coarguments, anaphor, candidate)


def principle_c(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Principle C: a name or description is free, so no subject pronoun may c-command it.

    Blocks: [He] said that [Richard] had lost.
    Allows: Before [he] left, [Richard] locked up.
    """
    return not discourse.are_paired(discourse.commanded, anaphor, candidate)


def not_nested(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a phrase apart from the phrases inside it (i-within-i).

    Blocks: [a picture of [it]]
    Allows: [the man who lost [his] hat]
    """
    return not discourse.are_paired(discourse.nested, anaphor, candidate)


def not_inside(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep just these two phrases apart if one holds the other, whatever their clusters hold.

    Blocks: [the [Warhol] of our time]
    Allows: [Warhol] met a friend of [Warhol].
    """
    return not (anaphor.contains(candidate) or candidate.contains(anaphor))


def not_forbidden(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Honour the caller's cannot-link pairs. Every sieve has this constraint.

    Blocks: [Ada] left. [She] was tired. (given as a cannot-link pair)
    Allows: the same, with no such pair
    """
    return not discourse.are_paired(discourse.cannot_link, anaphor, candidate)


CONSTRAINTS = (principle_b, principle_c, not_nested, not_inside, not_forbidden)
