"""Why two mentions are, or are not, in one cluster."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product, takewhile

from corefsieve.constraints.published import usual_gender_agrees
from corefsieve.constraints.registry import Constraint
from corefsieve.discourse.binding import binders
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Decision, Link, Resolution
from corefsieve.sieves.base import MERGING_KINDS
from corefsieve.sieves.driver import Pass, link_again
from corefsieve.sieves.review import Review
from corefsieve.sieves.weighing import WeighingSieve
from corefsieve.views.explain.grounds import Grounds
from corefsieve.views.explain.records import first_line
from corefsieve.views.explain.workings import words_of

# These say that two phrases cannot corefer, in a textbook's order. Others only bound a search.
_GENERAL = (
    "not-forbidden", "no-conflicting-names", "principle-a", "principle-b", "principle-c",
    "not-nested", "person-agrees", "number-agrees", "animacy-agrees", "gender-agrees",
    "given-name-agrees", "in-scope",
    "not-participant", "one-character", "same-character", "names-compatible",
    "same-pronoun-family", "pronouns-agree", "not-someone", "not-something",
    "not-person-and-thing",
)  # fmt: skip
_OF_PRONOUNS = ("person-agrees", "in-scope", "not-participant", "same-pronoun-family")
_OF_GENDER = frozenset(("gender-agrees", "given-name-agrees"))
_MOST_MEMBERS = 12
_TENTATIVE = " That link is tentative, and is reported only on request."
_AS = {"predication": "as a predicate", "apposition": "as an apposition"}
Pair = tuple[Mention, Mention]


class Reasons:
    """Words for what the driver recorded of a pair, or would have if it had been offered."""

    def __init__(
        self, resolution: Resolution, discourse: Discourse, passes: Sequence[Pass]
    ) -> None:
        self._resolution, self._discourse = resolution, discourse
        self._sieves = {each.sieve.name: each.sieve for each in passes}
        self._thresholds = {each.sieve.name: each.threshold for each in passes}
        self._present = set(resolution.mentions)
        self.constraints: Mapping[str, Constraint] = {
            name: holds for each in passes for name, holds in each.with_cannot_link
        }
        self._general = [name for name in _GENERAL if name in self.constraints]
        self._link_of = {link.anaphor: link for link in reversed(resolution.links)}
        self.decisions: dict[Mention, list[Decision]] = {}
        for decision in resolution.trace or ():
            self.decisions.setdefault(decision.anaphor, []).append(decision)
        self._replayed: dict[Mention, Discourse] = {}

    def between(self, one: Mention, other: Mention, scored: bool = True) -> list[str]:
        """Return the links that join the two, or what kept them apart.

        With `scored`, a pair that no sieve weighed is weighed now, which replays the links.
        """
        if self._discourse.cluster(one) is self._discourse.cluster(other):
            steps = [
                f"{link.sieve} linked {self._say(link.anaphor)} to {self._say(link.antecedent)}."
                + _TENTATIVE * (link in self._resolution.tentative)
                for link in _path(one, other, self._resolution.links)
            ]
            unreported = list(filter(None, map(self.unreported, (one, other))))
            return [*(unreported or ["They are in one cluster."]), *steps]
        anaphor, candidate = pair = _oriented(one, other)
        met = [*self._met(anaphor, candidate)]
        if self._was_reviewed(anaphor, candidate):
            return [self.recorded(d, m) for d, m in met if self._is_joining(d)]
        met += self._met(candidate, anaphor)
        clashes = self._clashes(anaphor, candidate, met)
        lines = list(self._ruled_out(clashes, pair))
        are_names = anaphor.kind == candidate.kind == "name"
        if are_names and "no-conflicting-names" not in clashes:
            if {*anaphor.key.split()}.isdisjoint(candidate.key.split()):
                lines.insert(0, self._grounds.of("no-conflicting-names", *pair))
        if not usual_gender_agrees(*pair, self._unlinked) and _OF_GENDER.isdisjoint(clashes):
            if anaphor.family in {"he", "she"}:
                usual = self._grounds.of("given-name-agrees", *pair)
                lines.append(f"{usual} That counts against the link, but does not forbid it.")
        if "principle-c" not in clashes and "principle-c" in self._general:
            lines += filter(None, [self._grounds.beyond_the_rules(*pair)])
        told = list(self._told(met, pair, is_ruled_out=bool(clashes)))
        if clashes or told:
            return lines + told
        # Say what is against it in theory, or else that nothing is.
        lines = lines or ["No constraint forbids it."]
        lines += filter(None, (self._grounds.unlike(*pair), self._unoffered(*pair)))
        return lines + (self._scored(anaphor, candidate) if scored else [])

    def recorded(self, decision: Decision, candidate: Mention) -> str:
        opening = f"{decision.sieve} considered {self._say(candidate)}"
        if vetoes := decision.failed.get(candidate):
            return f"{opening} and {_listed(vetoes)} removed it."
        return f"{opening} and {self._outcome(decision, candidate)}."

    def _was_reviewed(self, anaphor: Mention, candidate: Mention) -> bool:
        """Tell a pair that a model was free to link, whatever had kept the rules from it."""
        return any(
            isinstance(self._sieves[decision.sieve], Review)
            and (candidate, None) in decision.proposed
            for decision in self.decisions.get(anaphor, ())
        )

    def _is_joining(self, decision: Decision) -> bool:
        return self._sieves[decision.sieve].kind in MERGING_KINDS

    def _met(self, anaphor: Mention, wanted: Mention) -> Iterator[tuple[Decision, Mention]]:
        """Yield each decision that had the wanted phrase for a candidate, or else a mate of it."""
        cluster = self._discourse.cluster(wanted)
        for decision in self.decisions.get(anaphor, ()):
            mates = [m for m, _ in decision.proposed if m in self._present]
            mates = [m for m in mates if self._discourse.cluster(m) is cluster]
            if mates:
                yield decision, wanted if wanted in mates else mates[0]

    def _clashes(
        self, anaphor: Mention, candidate: Mention, met: list[tuple[Decision, Mention]]
    ) -> dict[str, Pair | None]:
        """Return each general constraint that fails, with the two members that it fails for."""
        recorded = {name for decision, m in met for name in decision.failed.get(m, ())}
        # What the anaphor was linked to instead is the outcome of the choice, and no reason for it.
        mine = self._members(anaphor) if recorded or anaphor not in self._link_of else [anaphor]
        theirs = self._members(candidate)
        found: dict[str, Pair | None] = {}
        for name in self._general:
            pairs = product(mine, theirs) if name in recorded or not met else [(anaphor, candidate)]
            clash = next((p for p in pairs if self._fails(name, *_oriented(*p))), None)
            if clash or name in recorded:
                found[name] = clash
        # A clash between the two themselves comes before one that they inherit.
        return dict(sorted(found.items(), key=lambda each: each[1] != (anaphor, candidate)))

    def _members(self, mention: Mention) -> list[Mention]:
        members = self._discourse.cluster(mention).mentions
        return sorted(members, key=lambda m: abs(m.index - mention.index))[:_MOST_MEMBERS]

    def _fails(self, name: str, anaphor: Mention, candidate: Mention) -> bool:
        if name in _OF_PRONOUNS:
            voices = self._discourse.speech.voices
            is_quoted = name == "person-agrees" and voices[anaphor.index] != voices[candidate.index]
            if is_quoted or not anaphor.family:
                return False
        return not self.constraints[name](anaphor, candidate, self._unlinked)

    def _ruled_out(self, clashes: Mapping[str, Pair | None], pair: Pair) -> Iterator[str]:
        for name, clash in clashes.items():
            ground = clash and self._grounds.of(name, *_oriented(*clash))
            through = [
                f"{self._say(asked)} is linked to {self._say(member)}. "
                for asked, member in zip(pair, clash or pair, strict=True)
                if member is not asked
            ]
            if not clash:
                through = ["The clash comes from what the two are linked to. "]
            ground = ground or first_line(self.constraints[name])
            yield f"{name} rules it out. {''.join(through)}{ground}"

    def _told(
        self, met: list[tuple[Decision, Mention]], pair: Pair, is_ruled_out: bool
    ) -> Iterator[str]:
        """Tell what the sieves did with the pair, leaving out those that had nothing to say."""
        weighed = [(d, m) for d, m in met if m not in d.failed and (d.ranked or self._own(d, m))]
        joining = [(d, m) for d, m in weighed if self._is_joining(d)]
        relating = [(d, m) for d, m in weighed if m in getattr(d.made, "antecedents", ())]
        bounded = [(d, m) for d, m in met if {*d.failed.get(m, ())} - {*_GENERAL}]
        shown = [*([] if is_ruled_out else joining), *relating, *bounded]
        if not shown and not is_ruled_out:
            shown = [(d, m) for d, m in met if self._is_joining(d)]
        for decision, mention in shown:
            wanted = pair[decision.anaphor is pair[0]]
            line = self.recorded(decision, mention)
            for name in decision.failed.get(mention, ()):
                line += "" if name in _GENERAL else f" {name}: {first_line(self.constraints[name])}"
            yield line + f" That phrase is linked to {self._say(wanted)}." * (mention is not wanted)

    def _unoffered(self, anaphor: Mention, candidate: Mention) -> str:
        own, other, link = self._say(anaphor), self._say(candidate), self._link_of.get(anaphor)
        if link:
            settled = f"{link.sieve} settled {own} on {self._say(link.antecedent)}"
            if link.sieve not in {"reflexive", "reciprocal"}:
                return f"{settled} without reaching {other}."
            if candidate in binders(anaphor, self._discourse.phrases):
                return f"{settled}, which it tries first. {other} could bind it too."
            return f"{settled}, which binds it in its own clause."
        merging = (
            n
            for n in self._discourse.sought.get(anaphor, ())
            if self._sieves[n].kind in MERGING_KINDS
        )
        if sieves := ", ".join(dict.fromkeys(merging)):
            return f"No sieve proposed {other}. These sought an antecedent for {own}: {sieves}."
        return f"No sieve proposed {other}: none seeks an antecedent for a phrase like {own}."

    def _scored(self, anaphor: Mention, candidate: Mention) -> list[str]:
        """Weigh the candidate beside the winner, with the links that there were by then."""
        is_alike = anaphor.head.lemma == candidate.head.lemma and anaphor.kind == "nominal"
        if candidate.kind == "verb" or not (is_alike or anaphor in self._discourse.third_persons):
            return []
        if (link := self._link_of.get(anaphor)) and link.sieve == "reflexive":
            return []
        then = self._before(anaphor)
        sought = self._discourse.sought.get(anaphor, ())
        names = [*sought, "lappin-leass-pass"] if anaphor.family else sought
        for sieve in filter(None, map(self._sieves.get, names)):
            if type(sieve).rank is WeighingSieve.rank and sieve.kind in MERGING_KINDS:
                rivals = [link.antecedent, candidate] if link else [candidate]
                ranked = sieve.rank(anaphor, iter(rivals), then)
                decision = Decision(
                    sieve.name, anaphor, [], ranked, threshold=self._thresholds[sieve.name]
                )
                ranked.sort(key=decision.score_of, reverse=True)
                scores = [f"{decision.score_of(c):.0f} to {self._say(c.mention)}" for c in ranked]
                return [f"Had it weighed them, {sieve.name} would have given {_listed(scores)}."]
        return []

    def _before(self, anaphor: Mention) -> Discourse:
        if anaphor not in self._replayed:
            then = self._discourse.afresh(self._discourse.mentions)
            links = takewhile(lambda link: link.anaphor is not anaphor, self._resolution.links)
            link_again(
                then, (k for k in links if not k.anaphor.family or k.anaphor.index < anaphor.index)
            )
            self._replayed = {anaphor: then}
        return self._replayed[anaphor]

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

    @cached_property
    def _grounds(self) -> Grounds:
        return Grounds(self._unlinked, self._say)

    def _own(self, decision: Decision, candidate: Mention) -> str:
        """Return the sieve's own words for why it passed over a candidate, if it has any."""
        if not self._present >= {decision.anaphor, candidate}:
            return ""
        return self._sieves[decision.sieve].passed_over(
            decision.anaphor, candidate, self._discourse
        )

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
        if made and not isinstance(made, Link) and candidate in made.antecedents:
            return f"found a relation ({made.kind}), not identity"
        if own := self._own(decision, candidate):
            return own
        if not decision.ranked:
            return "chose none of its candidates"
        # An entity is weighed through one of its mentions.
        cluster = self._discourse.cluster
        mates = (m for m in scores if m and m in self._present and cluster(m) is cluster(candidate))
        if candidate not in scores and candidate in self._present:
            candidate = next(mates, candidate)
        if not made and (None not in scores or scores[None] < scores.get(candidate, scores[None])):
            return "was not sure enough to link"
        if candidate in scores and winner in scores and len(scores) > 1:
            shown = {
                each.mention: _score_text(each, scores[each.mention]) for each in decision.ranked
            }
            return f"preferred {self._say(winner)}, by {shown[winner]} to {shown[candidate]}"
        return f"preferred {self._say(winner)}"


def _score_text(candidate: Candidate, score: float) -> str:
    return f"{score:g}" if candidate.probability is None else f"{candidate.probability:.1%}"


def _oriented(one: Mention, other: Mention) -> Pair:
    """Put the anaphor first: the one that needs an antecedent more, or else the later."""

    def need(mention: Mention) -> tuple[bool, bool, int]:
        is_anaphoric = bool(mention.family) and mention.traits.person == 3
        return mention.form in {"reflexive", "reciprocal"}, is_anaphoric, mention.index

    return (one, other) if need(one) > need(other) else (other, one)


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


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
