"""Which names one person can have."""

from collections.abc import Collection

from corefsieve.discourse.cast import conjoined_names, familiar_names
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, PersonName
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import formal_names, given_name_gender

_EXCLUSIVE_TITLES = WordClass("exclusive-titles")
WIFE_OR_DAUGHTER = WordClass("wife-or-daughter-titles")


def names_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep relatives and namesakes apart, whatever else their clusters share.

    Blocks: [Alice Thorne] phoned. [Clara Thorne] answered.
    Allows: [Elizabeth Thorne] phoned. [Liz Thorne] was late.
    """
    mine, theirs = discourse.cluster(anaphor), discourse.cluster(candidate)
    if mine.type != "person" != theirs.type:
        return True
    return not any(_clash(one, other) for one in mine.names for other in theirs.names)


def same_character(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep apart two people whom the text often names, unless their names can be one person's.

    Blocks: [Hugh] and Ann, [Martha], where both names have been used throughout.
    Allows: [Hugh] came, and [Mr. Alder] sat, where he was brought in as Hugh Alder.
    """
    mine, theirs = discourse.cluster(anaphor).names, discourse.cluster(candidate).names
    if not (mine and theirs):
        return True
    if discourse.cluster(anaphor).character and discourse.cluster(candidate).character:
        return one_character(anaphor, candidate, discourse)
    familiar = discourse.table(familiar_names)
    ours, others = _familiar_forms(mine, familiar), _familiar_forms(theirs, familiar)
    ours, others = ours - others, others - ours
    if not (ours and others):
        return True
    conjoined = discourse.table(conjoined_names)
    if any(
        (one, other) in conjoined or _other_gender(one, other) or _other_gender(other, one)
        for one in ours
        for other in others
    ):
        return False
    return any(_share_a_part(one, other) for one in mine for other in theirs)


def same_bearer(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep apart two holders of one title whose names have no word in common.

    Blocks: [Mayor Ann Lee] met [the mayor, Bo Chan].
    Allows: [Mayor Ann Lee] came. [The mayor] spoke.
    """
    return not has_other_bearer(discourse.cluster(anaphor), discourse.cluster(candidate))


def has_other_bearer(mine: Cluster, theirs: Cluster) -> bool:
    """Accepts: [the mayor, Ann Lee], [the mayor, Bo Chan]. Refuses: [the mayor, Ann Lee], [Ann]."""
    if not (mine.names and theirs.names and mine.type == theirs.type == "person"):
        return False
    known = {part for name in theirs.names for part in (name.last, *name.given)}
    return all(known.isdisjoint((name.last, *name.given)) for name in mine.names)


def one_character(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep two characters of a novel's cast apart. Every sieve has this constraint.

    Blocks: [Lady Lucas] and [Charlotte Lucas], in a novel that has both
    Allows: [Charlotte] and [Miss Lucas]
    """
    mine, theirs = discourse.cluster(anaphor).character, discourse.cluster(candidate).character
    return not (mine and theirs) or mine is theirs


def _familiar_forms(
    names: Collection[PersonName], familiar: frozenset[PersonName]
) -> set[PersonName]:
    """Return those of the names, and of their given names, that are familiar."""
    given = [PersonName("", (), name.given[0]) for name in names if name.given]
    return {name for name in (*names, *given) if name in familiar}


def _other_gender(lone: PersonName, titled: PersonName) -> bool:
    """Accepts Clara and Mr. Alder. Refuses Hugh and Mr. Alder, or Alder and Mrs. Alder."""
    if lone.title or lone.given or not titled.title or lone.last in (titled.last, *titled.given):
        return False
    return _genders_differ(titled.title, lone.last)


def _genders_differ(title: str, given_name: str) -> bool:
    return {title_gender(title), given_name_gender(given_name)} == {"male", "female"}


def _share_a_part(one: PersonName, other: PersonName) -> bool:
    return any(
        len(word) > 1 < len(part) and same_given_name(word, part)
        for word in (one.last, *one.given)
        for part in (other.last, *other.given)
    )


def same_given_name(one: str, other: str) -> bool:
    """Accepts Bill and William, or W and William. Refuses Walter and William."""
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    return one == other or other in formal_names(one) or one in formal_names(other)


def _title_excludes(titled: PersonName, full: PersonName) -> bool:
    """Accepts Mr. Alder and Clara Alder. Refuses Mr. Alder and Robin Alder."""
    if titled.given or not titled.title or full.title or not full.given:
        return False
    if titled.title == "lady":
        return True  # Lady Pryor is the mother of Charlotte Pryor
    return _genders_differ(titled.title, full.given[0])


def _clash(one: PersonName, other: PersonName) -> bool:
    if one.last != other.last and one.given and other.given:
        # An alias or a title in apposition says nothing of who else has the surname.
        return False
    if one.suffix and other.suffix and one.suffix != other.suffix:
        return True
    titles = {one.title, other.title}
    if one.last == other.last and len(titles) == 2 and "" not in titles:
        # "Miss" and "Mrs." beside a rank mark out a daughter or a wife.
        marks_out = "ms" not in titles and not WIFE_OR_DAUGHTER.isdisjoint(titles)
        if marks_out or titles <= _EXCLUSIVE_TITLES:
            return True
    if one.last == other.last and (_title_excludes(one, other) or _title_excludes(other, one)):
        return True
    if not (one.given and other.given):
        return False
    if one.given[1:] and other.given[1:] and one.given[0] == other.given[0]:
        return not same_given_name(one.given[1], other.given[1])
    return not any(same_given_name(one.given[0], name) for name in other.given) and not any(
        same_given_name(other.given[0], name) for name in one.given
    )


CONSTRAINTS = (names_compatible, same_character, same_bearer, one_character)
