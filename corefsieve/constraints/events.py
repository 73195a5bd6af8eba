"""One event has one set of participants, one time and one place."""

from collections.abc import Iterator

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.events import Frame, frames, happens
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention

_MOST_COMPARED = 4


def _frame_pairs(
    anaphor: Mention, candidate: Mention, discourse: Discourse
) -> Iterator[tuple[Frame, Frame]]:
    """Pair the anaphor's frame with the candidate's, and with a few more of its cluster."""
    known = discourse.table(frames)
    if anaphor in known:
        for other in (candidate, *discourse.cluster(candidate).mentions[:_MOST_COMPARED]):
            if other in known:
                yield known[anaphor], known[other]


def participants_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two different named entities as agent, or as patient.

    Blocks: Acme [bought] Zenith. Acme [bought] Norco.
    Allows: Acme [bought] Zenith. It [bought] the firm for cash.
    """
    return not any(rival_participants(anaphor, candidate, discourse))


def rival_participants(
    anaphor: Mention, candidate: Mention, discourse: Discourse
) -> Iterator[tuple[Cluster, Cluster]]:
    """Yield the pairs of named entities, of one type, that have the same role in two events."""
    for mine, theirs in _frame_pairs(anaphor, candidate, discourse):
        for role in ("agent", "patient"):
            if role in mine.participants and role in theirs.participants:
                one = discourse.cluster(mine.participants[role])
                other = discourse.cluster(theirs.participants[role])
                if one is not other and one.named and other.named and one.type == other.type:
                    yield one, other


def times_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two different years, months or weekdays.

    Blocks: The mill [burned] in 1890. It [burned] in 1921.
    Allows: The mill [burned] in 1890. It [burned] in May.
    """
    return all(
        theirs.times.get(unit, value) == value
        for mine, theirs in _frame_pairs(anaphor, candidate, discourse)
        for unit, value in mine.times.items()
    )


def places_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two different named places.

    Blocks: A bomb [exploded] in Lyon. A bomb [exploded] in Turin.
    Allows: A bomb [exploded] in Lyon. It [exploded] in a market.
    """
    return not any(
        mine.places and theirs.places and mine.places.isdisjoint(theirs.places)
        for mine, theirs in _frame_pairs(anaphor, candidate, discourse)
    )


def counts_agree(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Refuse two different counts of the same participants.

    Blocks: The fire [killed] two people. The fire [killed] nine people.
    Allows: The fire [killed] two people. It [killed] 2 people.
    """
    return all(
        theirs.numbers.get(noun, count) == count
        for mine, theirs in _frame_pairs(anaphor, candidate, discourse)
        for noun, count in mine.numbers.items()
    )


def status_agrees(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Keep what happened apart from what did not, or only might.

    Blocks: Ann [resigned]. She did not [resign].
    Allows: Ann [resigned]. She [resigned] in anger.
    """
    known = discourse.table(frames)
    mine, theirs = known.get(anaphor), known.get(candidate)
    if mine is None or theirs is None:
        return True
    both_verbs = anaphor.kind == "verb" == candidate.kind
    return mine.negated == theirs.negated and (mine.modal == theirs.modal or not both_verbs)


def can_happen(anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
    """Give a pronoun that is said to happen an event to stand for.

    Blocks: [The dam] burst. [It] happened at night.
    Allows: [The flood] was brief. [It] happened at night.
    """
    if anaphor.family != "it" or discourse.cluster(candidate).type in {"event", "abstract", ""}:
        return True
    return anaphor not in discourse.table(_happening)


def _happening(discourse: Discourse) -> set[Mention]:
    return set(filter(happens, discourse.third_persons))


CONSTRAINTS = (
    can_happen,
    participants_agree,
    times_agree,
    places_agree,
    counts_agree,
    status_agrees,
)
