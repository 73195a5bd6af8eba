"""Why two mentions are, or are not, in one cluster."""

from collections import deque
from collections.abc import Iterator, Mapping
from functools import cached_property
from string import ascii_lowercase

from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Decision, Link, Resolution
from corefsieve.views.explain.records import first_line
from corefsieve.views.explain.workings import words_of

# These say that two phrases cannot corefer, the surest first. Others only bound a sieve's search.
_GENERAL = (
    "not-forbidden", "gender-agrees", "number-agrees", "animacy-agrees", "principle-c",
    "principle-b", "principle-a", "not-nested", "names-compatible", "same-character",
    "one-character",
)  # fmt: skip
_THROUGH_LINKS = " The clash is not between these two, but comes from what they are linked to."
_TENTATIVE = " That link is tentative, and is reported only on request."
_AS = {"predication": "as a predicate", "apposition": "as an apposition"}


class Reasons:
    """Words for what the driver recorded of a pair, or would have if it had been offered."""

    def __init__(
        self, resolution: Resolution, discourse: Discourse, constraints: Mapping[str, Constraint]
    ) -> None:
        self._resolution, self._discourse, self._constraints = resolution, discourse, constraints
        self._general = [name for name in _GENERAL if name in constraints]
        self._link_of = {link.anaphor: link for link in reversed(resolution.links)}

    def between(self, one: Mention, other: Mention) -> list[str]:
        """Return the links that join the two, or what kept them apart."""
        cluster = self._discourse.cluster
        if cluster(one) is cluster(other):
            steps = [
                f"{link.sieve} linked {self._say(link.anaphor)} to {self._say(link.antecedent)}."
                + _TENTATIVE * (link in self._resolution.tentative)
                for link in _path(one, other, self._resolution.links)
            ]
            unreported = list(filter(None, map(self.unreported, (one, other))))
            return [*(unreported or ["They are in one cluster."]), *steps]
        found = []
        for decision in self._resolution.trace or ():
            if decision.anaphor in (one, other):
                wanted = other if decision.anaphor is one else one
                mates = [m for m, _ in decision.proposed if m in cluster(wanted).mentions]
                if wanted in mates:
                    found.append(self.recorded(decision, wanted))
                elif mates:
                    linked = f" That phrase is linked to {self._say(wanted)}."
                    found.append(self.recorded(decision, mates[0]) + linked)
        earlier, later = sorted((one, other), key=lambda mention: mention.index)
        if not found and (code := self.veto(later, earlier)) != " ":
            return [self.vetoes[code.lower()] + _THROUGH_LINKS * code.isupper()]
        return found or [self.unoffered(later)]

    def recorded(self, decision: Decision, candidate: Mention) -> str:
        opening = f"{decision.sieve} considered {self._say(candidate)}"
        if veto := dict(decision.proposed)[candidate]:
            return f"{opening} and {veto} removed it. {first_line(self._constraints[veto])}"
        return f"{opening} and {self._outcome(decision, candidate)}."

    @cached_property
    def vetoes(self) -> dict[str, str]:
        return {
            letter: f"{name} rules it out. {first_line(self._constraints[name])}"
            for letter, name in zip(ascii_lowercase, self._general, strict=False)
        }

    def veto(self, later: Mention, earlier: Mention) -> str:
        """Return the letter of the first constraint to fail: a capital if that takes links."""
        for discourse, spell in ((self._unlinked, str.lower), (self._discourse, str.upper)):
            for letter, name in zip(ascii_lowercase, self._general, strict=False):
                # A reflexive's binder is kept from its fellow arguments; the reflexive is not.
                is_exempt = name == "principle-b" and later.form == "reflexive"
                if not is_exempt and not self._constraints[name](later, earlier, discourse):
                    return spell(letter)
        return " "

    def unoffered(self, later: Mention) -> str:
        own, link = self._say(later), self._link_of.get(later)
        if link:
            return (
                f"{link.sieve} settled {own} on {self._say(link.antecedent)} without reaching it."
            )
        if sieves := self._discourse.sought.get(later):
            return (
                f"No sieve proposed it. These sought an antecedent for {own}: {', '.join(sieves)}."
            )
        return f"No sieve proposed it: none seeks an antecedent for a phrase like {own}."

    def unreported(self, mention: Mention) -> str:
        """Say why a linked mention is shown in no cluster with the others, if it is not."""
        link, why = self._link_of.get(mention), self._resolution.left_out.get(mention)
        links = self._discourse.scheme.links
        if link and link.kind in _AS and getattr(links, link.kind) != "linked":
            linked = f"{self._say(mention)} is linked {_AS[link.kind]}"
            return f"{linked}, which this scheme does not report."
        if why and not why.endswith("(singletons)"):
            return f"{self._say(mention)} is linked, but the scheme does not report it: {why}."
        return ""

    @cached_property
    def _unlinked(self) -> Discourse:
        return self._discourse.afresh(self._discourse.mentions)

    def _say(self, mention: Mention | None) -> str:
        return f'"{words_of(mention, self._resolution)}"' if mention else "linking to nothing"

    def _outcome(self, decision: Decision, candidate: Mention) -> str:
        made = decision.made
        winner = (
            made.antecedent if isinstance(made, Link) else made.antecedents[0] if made else None
        )
        scores = {
            c.mention: round(decision.score_of(c), 1)
            if c.hook_score is None
            else round(c.hook_score, 2)
            for c in decision.ranked
        }
        if winner is candidate and isinstance(made, Link):
            return "linked it, which the re-ranker then undid"
        if not made and (None not in scores or candidate not in scores):
            return "was not sure enough to link"
        if made and not isinstance(made, Link) and candidate in made.antecedents:
            return f"found a relation ({made.kind}), not identity"
        if candidate in scores and winner in scores and len(scores) > 1:
            return f"preferred {self._say(winner)}, by {scores[winner]:g} to {scores[candidate]:g}"
        return f"preferred {self._say(winner)}"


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
