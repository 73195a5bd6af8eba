"""What the syntax of a sentence rules out, for the mentions and all that is linked to them."""

from corefsieve.constraints.agreement import (
    animacy_agrees,
    gender_agrees,
    number_agrees,
    person_agrees,
)
from corefsieve.discourse.binding import binders, picture_owner
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.mentions.clauses import is_finite
from corefsieve.mentions.roles import NOMINAL_POS

_EXEMPTING = WordClass("prepositions-that-free-reflexives")
_AGREEMENT = (gender_agrees, number_agrees, person_agrees, animacy_agrees)


def principle_a(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Principle A: a reflexive or reciprocal needs an antecedent that c-commands it in its domain.

    Blocks: [Tom]'s mother loves [himself].
            [Tom] said that Sam blamed [himself].
            [Tom] thinks that [himself] is clever.
    Allows: [Tom] blamed [himself].
            [Tom] said that the blame lay with Eve and [himself].
    """
    if anaphor.form not in {"reflexive", "reciprocal"} or _is_exempt(anaphor):
        return True
    local = binders(anaphor, discourse.phrases)
    if any(discourse.cluster(binder) is discourse.cluster(candidate) for binder in local):
        return True
    if candidate.start > anaphor.start:
        return False
    if anaphor.role == "subject" and anaphor.governor and is_finite(anaphor.governor):
        return discourse.document.tokens[anaphor.start - 1].pos in NOMINAL_POS  # he himself
    # Where the clause has no person and nothing that agrees, the parse is often wrong.
    is_argument = anaphor.role in {"subject", "object", "indirect", "oblique"} or picture_owner(
        anaphor
    )
    return not any(
        ((binder.contains(candidate) or binder.traits.personhood > 0.5) and is_argument)
        or all(test(anaphor, binder, discourse) for test in _AGREEMENT)
        for binder in local
    )


def _is_exempt(reflexive: Mention) -> bool:
    """Accepts: They asked Eve and [himself]; It is for people like [himself].

    Refuses: Tom blamed [himself].
    """
    above = reflexive.head.head
    is_listed = reflexive.parent is not None and reflexive in reflexive.parent.conjuncts
    return is_listed or (above is not None and above.pos != "VERB" and above.lower in _EXEMPTING)


def principle_b(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Principle B: a plain pronoun is free in its domain.

    Blocks: [Ada] blamed [her].
            [Ada] met Eve and blamed [her].
    Allows: [Ada] blamed [her] sister.
            [Ada] said that Eve blamed [her].
    """
    return not discourse.are_paired(discourse.over_pronouns, anaphor, candidate)


def principle_c(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Principle C: a name or description is free of any pronoun or fellow argument above it.

    Blocks: [He] said that [Richard] had lost.
            We told [him] that [Richard] had lost.
            [The mayor] met [Richard].
    Allows: Before [he] left, [Richard] locked up.
            We met [him] before [Richard] was famous.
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
            [the man who lost [his] hat]
    """
    if anaphor.form in {"personal", "possessive"} and anaphor.start > candidate.head.index:
        return candidate not in discourse.nested.get(anaphor, ())
    return not (anaphor.contains(candidate) or candidate.contains(anaphor))


def not_forbidden(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Honour the caller's cannot-link pairs. Every sieve has this constraint.

    Blocks: [Ada] left. [She] was tired. (given as a cannot-link pair)
    Allows: the same, with no such pair
    """
    return not discourse.are_paired(discourse.cannot_link, anaphor, candidate)


CONSTRAINTS = (principle_a, principle_b, principle_c, not_nested, not_inside, not_forbidden)
