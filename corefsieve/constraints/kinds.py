"""People are not things. For pronouns, that holds by whatever chain the two would meet."""

from corefsieve.discourse.natures import (
    CALLED_HE_OR_SHE,
    CALLED_IT,
    CREATURE,
    PERSON,
    THING,
    nature_of,
)
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE, NEUTER

_SURE = 0.7  # of a noun's type; a "jumper" may be either


def not_someone(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep "it" from a person, and from whoever is called "he" or "she".

    Blocks: [Peter] owns a canoe. [It] is green.
    Allows: [The dog] barked, and [it] ran off.
    """
    both = discourse.clusters[anaphor.index].nature | discourse.clusters[candidate.index].nature
    is_someone = both & PERSON or both & (CALLED_HE_OR_SHE | CREATURE) == CALLED_HE_OR_SHE
    return not (both & CALLED_IT and is_someone)


def not_something(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep "he" and "she" from a thing, animals, ships and countries aside.

    Blocks: Who wrote [the book]? When did [she] die?
    Allows: [The ship] left. [She] was fast.
    """
    both = discourse.clusters[anaphor.index].nature | discourse.clusters[candidate.index].nature
    return both & (CALLED_HE_OR_SHE | THING | PERSON | CREATURE) != CALLED_HE_OR_SHE | THING


def not_person_and_thing(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a noun for a person from a noun for a thing, unless one is said of the other.

    An organisation may be its people, but not one man or woman.

    Blocks: Lucy hailed [a taxi]. [The driver] was rude.
            [Mr. Brandt] had no money. [The company] made pumps.
    Allows: [The army] came. [The soldiers] were tired.
            [My father] was [a rock].
    """
    person, thing = (candidate, anaphor) if anaphor.traits.gender & NEUTER else (anaphor, candidate)
    traits = thing.traits
    if thing.kind != "nominal" or traits.certainty <= _SURE:
        return True
    if anaphor.role in {"predicate", "apposition"}:
        return True
    if traits.type == "organization":
        theirs = discourse.cluster(person)
        return not (theirs.nature & PERSON and theirs.gender in (MALE, FEMALE))
    if person.traits.gender & NEUTER or person.kind == "pronoun":
        return True
    is_thing = nature_of(thing) == THING or traits.type == "object"
    return traits.collective or traits.type == "person" or not is_thing


CONSTRAINTS = (not_someone, not_something, not_person_and_thing)
