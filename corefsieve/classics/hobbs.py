"""Hobbs (1978): the naive algorithm, and the same with selectional constraints."""

from corefsieve.classics.base import FIRM_AGREEMENT
from corefsieve.sieves.pronouns.hobbs import HobbsSieve


class Hobbs(HobbsSieve):
    """Take the first noun phrase of the walk that agrees.

    Accepts: [The guard at [his] post] slept.
    Refuses: [The guard of [his] post] slept.
    """

    as_published = True
    name = "hobbs"
    # Hobbs's trees had their understood subjects restored. Principle B stands in for that.
    constraints: tuple[str, ...] = (*FIRM_AGREEMENT, "principle-b")


class SelectionalHobbs(Hobbs):
    """Also pass over what the pronoun's verb does not select.

    Accepts: The trucks passed [the farmers]. [They] laughed.
    Refuses: [The trucks] passed the farmers. [They] laughed.
    """

    name = "hobbs-selectional"
    constraints = (*Hobbs.constraints, "fits-verb")
