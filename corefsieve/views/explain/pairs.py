"""Why two mentions are, or are not, in one cluster."""

from collections import deque
from collections.abc import Iterator, Mapping

from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Decision, Link, Resolution
from corefsieve.views.explain.records import first_line
from corefsieve.views.explain.workings import words_of

# These say that two phrases cannot corefer. Other constraints only bound one sieve's search.
_GENERAL = (
    "gender-agrees", "number-agrees", "animacy-agrees", "principle-b", "principle-c", "not-nested",
    "names-compatible", "same-character", "not-forbidden",
)  # fmt: skip


def reasons(
    one: Mention,
    other: Mention,
    resolution: Resolution,
    discourse: Discourse,
    constraints: Mapping[str, Constraint],
) -> list[str]:
    """Return the links that join the two, or each thing that kept them apart."""

    def say(mention: Mention | None) -> str:
        return f'"{words_of(mention.index, resolution)}"' if mention else "linking to nothing"

    if discourse.cluster(one) is discourse.cluster(other):
        path = _path(one, other, resolution.links)
        steps = [f"{k.sieve} linked {say(k.anaphor)} to {say(k.antecedent)}." for k in path]
        return ["They are in one cluster.", *steps]
    found = []
    for decision in resolution.trace or ():
        if decision.anaphor in (one, other):
            wanted = other if decision.anaphor is one else one
            for candidate, veto in _considered(decision, wanted, discourse):
                through = "" if candidate is wanted else f", which is linked to {say(wanted)},"
                opening = f"{decision.sieve} considered {say(candidate)}{through}"
                if veto:
                    found.append(
                        f"{opening} and {veto} removed it. {first_line(constraints[veto])}"
                    )
                else:
                    found.append(
                        f"{opening} and {_outcome(decision, candidate, say(_winner(decision)))}."
                    )
    if found:
        return found
    earlier, later = sorted((one, other), key=lambda mention: mention.index)
    if later in discourse.antecedents:
        link = next(link for link in resolution.links if link.anaphor is later)
        found.append(
            f"{link.sieve} settled {say(later)} on {say(link.antecedent)} without reaching it."
        )
    else:
        found.append(f"No sieve proposed {say(earlier)} for {say(later)}.")
    return found + [
        f"It would also fail {name}. {first_line(constraints[name])}"
        for name in _GENERAL
        if name in constraints and not constraints[name](later, earlier, discourse)
    ]


def _considered(
    decision: Decision, wanted: Mention, discourse: Discourse
) -> list[tuple[Mention, str | None]]:
    """Return the wanted mention as it was proposed, or else the first of its cluster."""
    cluster = discourse.cluster(wanted)
    mates = [pair for pair in decision.proposed if discourse.cluster(pair[0]) is cluster]
    return [pair for pair in mates if pair[0] is wanted][:1] or mates[:1]


def _winner(decision: Decision) -> Mention | None:
    made = decision.made
    return made.antecedent if isinstance(made, Link) else made.antecedents[0] if made else None


def _outcome(decision: Decision, candidate: Mention, winner: str) -> str:
    scores = {
        c.mention: round(c.score, 1) if c.hook_score is None else round(c.hook_score, 2)
        for c in decision.ranked
    }
    if not decision.made and (None not in scores or candidate not in scores):
        return "was not sure enough to link"
    if (
        not isinstance(decision.made, Link)
        and decision.made
        and candidate in decision.made.antecedents
    ):
        return f"found a relation ({decision.made.kind}), not identity"
    if candidate in scores and _winner(decision) in scores and len(scores) > 1:
        return f"preferred {winner}, by {scores[_winner(decision)]:g} to {scores[candidate]:g}"
    return f"preferred {winner}"


def _path(start: Mention, goal: Mention, links: list[Link]) -> Iterator[Link]:
    touching: dict[Mention, list[Link]] = {}
    for link in links:
        for end in (link.anaphor, link.antecedent):
            touching.setdefault(end, []).append(link)
    towards_goal: dict[Mention, Link | None] = {goal: None}
    queue = deque([goal])
    while queue and start not in towards_goal:
        for link in touching.get(queue.popleft(), ()):
            for end in (link.anaphor, link.antecedent):
                if end not in towards_goal:
                    towards_goal[end] = link
                    queue.append(end)
    while step := towards_goal.get(start):
        yield step
        start = step.antecedent if step.anaphor is start else step.anaphor
