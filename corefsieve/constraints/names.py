"""Which names one person or thing can have."""

from collections.abc import Collection

from corefsieve.constraints.conflicts import (
    genders_differ,
    people_conflict,
    same_given_name,
    things_conflict,
)
from corefsieve.discourse.cast import conjoined_names, familiar_names
from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, PersonName
from corefsieve.lexicon.words import is_common_word

_MOST_SPELLINGS = 40


def names_conflict(one: str | PersonName, other: str | PersonName) -> bool:
    """Tell whether two names cannot be one entity's. No conflict is not yet a match.

    Give a person's name as its parts, and any other as a mention's `key`.
    """
    if isinstance(one, PersonName) and isinstance(other, PersonName):
        return people_conflict(one, other)
    return things_conflict(_spelt(one), _spelt(other))


def _spelt(name: str | PersonName) -> str:
    return name if isinstance(name, str) else " ".join((*name.given, name.last))


def no_conflicting_names(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep two names that conflict out of one cluster. Every sieve has this constraint.

    Blocks: [Windows 10] runs the till. [Windows 11] runs in the office.
    Allows: [Pellam Heating Supply] grew. [Pellam Heating] hired.
    """
    clusters = discourse.clusters
    mine, theirs = clusters[anaphor.index].spellings, clusters[candidate.index].spellings
    if mine.keys() <= theirs.keys() or theirs.keys() <= mine.keys():
        return True
    ours = [name for key, name in mine.items() if key not in theirs]
    others = [name for key, name in theirs.items() if key not in mine]
    return not any(
        _conflict(one, other, discourse)
        for one in ours[:_MOST_SPELLINGS]
        for other in others[:_MOST_SPELLINGS]
    )


def _conflict(one: Mention, other: Mention, discourse: Discourse) -> bool:
    if other.key in discourse.additions.aliases.get(one.key, ()):
        return False
    character = discourse.cluster(one).character
    if character is not None and character is discourse.cluster(other).character:
        return False  # the cast has read them in the light of the whole story
    if one.key in discourse.by_names or other.key in discourse.by_names:
        # The Duke of Kent can be Tom Lee, but not the Duke of York.
        is_pair = one.head.lemma == other.head.lemma and " " in one.key and " " in other.key
        return is_pair and things_conflict(one.key, other.key)
    people = [name.traits.type == "person" for name in (one, other)]
    if not (one.name and other.name and any(people)):
        return things_conflict(one.key, other.key)
    if all(people):
        return people_conflict(one.name, other.name)
    # One of the two has the wrong type, or they are two things.
    may_be_people = min(one.traits.personhood, other.traits.personhood) > 0.25
    is_safe = may_be_people and _share_a_part(one.name, other.name)
    is_safe = is_safe and not people_conflict(one.name, other.name)
    return not is_safe and things_conflict(one.key, other.key)


def names_compatible(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep relatives and namesakes apart, whatever else their clusters share.

    Blocks: [Alice Thorne] phoned. [Clara Thorne] answered.
    Allows: [Elizabeth Thorne] phoned. [Liz Thorne] was late.
    """
    mine, theirs = discourse.cluster(anaphor), discourse.cluster(candidate)
    if mine.type != "person" != theirs.type:
        return True
    pairs = ((one, other) for one in mine.names for other in theirs.names)
    return not any(one.last == other.last and people_conflict(one, other) for one, other in pairs)


def bearer_is_free(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep a name from a bearer who has another part in its own clause.

    Blocks: [Simon Achebe] met Simon Varga. [Simon] paid Simon Achebe.
    Allows: Simon Achebe met [Simon Varga]. [Simon] paid Simon Achebe.
    """
    others = discourse.beside_names.get(anaphor, ())
    return all(discourse.cluster(other) is not discourse.cluster(candidate) for other in others)


def shortens_name(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Let a name share only its last words with another if it has "the" and adds nothing.

    Blocks: [Harlow Capital] led the round. [Capital] lent the rest.
    Allows: [The Royal Academy of Arts] opened. [The Royal Academy] was full.
    """
    if not anaphor.kind == candidate.kind == "name" or anaphor.key == candidate.key:
        return True
    is_part = {*anaphor.key.split()} <= {*candidate.key.split()}
    is_own_word = not is_common_word(anaphor.head.lower) and candidate.head.entity != "NORP"
    return anaphor.traits.type == "time" or (
        is_part and (anaphor.definiteness != "proper" or is_own_word)
    )


def same_character(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep apart two people whom the text often names, unless their names can be one person's.

    Blocks: [Hugh] met Ann. [Martha] left. (in a text that often names both)
    Allows: [Hugh Alder] lives here. [Hugh] came.
    """
    mine, theirs = discourse.cluster(anaphor).names, discourse.cluster(candidate).names
    if not (mine and theirs):
        return True
    if discourse.cluster(anaphor).character and discourse.cluster(candidate).character:
        return one_character(anaphor, candidate, discourse)
    familiar = discourse.table(familiar_names)
    if not familiar or mine == theirs:
        return True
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

    Blocks: [Mayor Ann Lee] met [Mayor Bo Chan].
    Allows: [Mayor Ann Lee] came. [The mayor] spoke.
    """
    return not has_other_bearer(discourse.cluster(anaphor), discourse.cluster(candidate))


def has_other_bearer(mine: Cluster, theirs: Cluster) -> bool:
    """Accepts: [Mayor Ann Lee] met [Mayor Bo Chan]. Refuses: [Mayor Ann Lee] came. [Ann] sat."""
    if not (mine.names and theirs.names and mine.type == theirs.type == "person"):
        return False
    known = {part for name in theirs.names for part in (name.last, *name.given)}
    return all(known.isdisjoint((name.last, *name.given)) for name in mine.names)


def one_character(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep two characters of a novel's cast apart. Every sieve has this constraint.

    Blocks: [Lady Lucas] laughed, and [Charlotte Lucas] smiled. (in a novel)
    Allows: Charlotte Lucas came. [Charlotte] sat. [Miss Lucas] smiled.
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
    return genders_differ(titled.title, lone.last)


def _share_a_part(one: PersonName, other: PersonName) -> bool:
    return any(
        len(word) > 1 < len(part) and same_given_name(word, part)
        for word in (one.last, *one.given)
        for part in (other.last, *other.given)
    )


CONSTRAINTS = (
    no_conflicting_names,
    bearer_is_free,
    shortens_name,
    names_compatible,
    same_character,
    same_bearer,
    one_character,
)
