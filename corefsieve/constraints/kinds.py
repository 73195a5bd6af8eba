"""People are not things. These hold for every link, by whatever chain the two would meet."""

from corefsieve.discourse.natures import CALLED_HE_OR_SHE, CALLED_IT, CREATURE, PERSON, THING
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention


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


CONSTRAINTS = (not_someone, not_something)
