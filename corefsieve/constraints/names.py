"""Which names one person can have."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, PersonName
from corefsieve.lexicon.words import formal_names

# A person has one of these at a time, but may be both "Mr." and "President".
_EXCLUSIVE_TITLES = frozenset(("mr", "mrs", "miss", "master", "lady", "lord"))


def names_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep relatives and namesakes apart, whatever else their clusters share.

    Blocks: [Alice Thorne] phoned. [Clara Thorne] answered.
    Allows: [Elizabeth Thorne] phoned. [Liz Thorne] was late.
    """
    mine, theirs = discourse.cluster(anaphor), discourse.cluster(candidate)
    if mine.type != "person" != theirs.type:
        return True
    return not any(_clash(one, other) for one in mine.names for other in theirs.names)


def same_given_name(one: str, other: str) -> bool:
    """Accepts Bill and William, or W and William. Refuses Walter and William."""
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    return one == other or other in formal_names(one) or one in formal_names(other)


def _clash(one: PersonName, other: PersonName) -> bool:
    if one.last != other.last and one.given and other.given:
        # An alias or a title in apposition says nothing of who else has the surname.
        return False
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return True
    titles = {one.title, other.title}
    if one.last == other.last and len(titles) == 2 and "" not in titles:
        # "Miss" and "Mrs." beside a rank mark out a daughter or a wife.
        if titles <= _EXCLUSIVE_TITLES or (titles & {"miss", "mrs"} and "ms" not in titles):
            return True
    if not (one.given and other.given):
        return False
    return not any(same_given_name(one.given[0], name) for name in other.given) and not any(
        same_given_name(other.given[0], name) for name in one.given
    )


CONSTRAINTS = (names_compatible,)
