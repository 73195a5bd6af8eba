"""What the syntax of a sentence rules out, for the mentions and all that is linked to them."""

from corefsieve.constraints.agreement import (
    animacy_agrees,
    gender_agrees,
    number_agrees,
    person_agrees,
)
from corefsieve.discourse.binding import binders
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

_AGREEMENT = (gender_agrees, number_agrees, person_agrees, animacy_agrees)


def principle_a(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Principle A: a reflexive object needs an antecedent that c-commands it in its own clause.

    Blocks: [Tom]'s mother loves [himself].
            [Tom] said that Sam blamed [himself].
    Allows: [Tom] blamed [himself].
            [Tom] said that the blame lay with Eve and [himself].
    """
    if anaphor.form != "reflexive" or anaphor.role != "object" or anaphor.parent:
        return True
    local = list(binders(anaphor, discourse.phrases))
    if any(discourse.cluster(binder) is discourse.cluster(candidate) for binder in local):
        return True
    # Where nothing in the clause agrees, the parse is often wrong, so the search may go on.
    return not any(
        binder.contains(candidate) or all(test(anaphor, binder, discourse) for test in _AGREEMENT)
        for binder in local
    )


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


CONSTRAINTS = (principle_a, principle_b, principle_c, not_nested, not_inside, not_forbidden)
