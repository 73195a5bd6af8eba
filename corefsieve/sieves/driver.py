"""The one place where links are made."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from corefsieve.constraints.registry import (
    CONCERNS,
    CONSTRAINTS,
    HARD_CONSTRAINTS,
    INDEXED,
    Constraint,
)
from corefsieve.discourse.given import given_links
from corefsieve.discourse.state import Discourse
from corefsieve.document.corrections import Corrections
from corefsieve.document.mention import Mention, by_index
from corefsieve.document.resolution import Candidate, Decision, Link, Relation
from corefsieve.errors import unknown
from corefsieve.schemes.settings import Scheme, SieveSettings
from corefsieve.sieves.advice import Adviser
from corefsieve.sieves.base import MERGING_KINDS, Sieve
from corefsieve.sieves.confidence import confidence, likeliest, margin_of, odds_of

Observer = Callable[[Decision, Discourse], None]
_DEFAULTS = SieveSettings()


def reaches(trust: float, threshold: float) -> bool:
    """Compare a confidence as it is reported with a threshold that may be a sum, as 0.1 + 0.2."""
    return round(trust, 3) >= round(threshold, 9)


def link_given(discourse: Discourse, corrections: Corrections) -> None:
    """Make the links that the caller knows to be right."""
    if corrections.must_link or corrections.cannot_link:
        for link in given_links(discourse, corrections):
            discourse.merge(link)


def link_again(
    discourse: Discourse, links: Iterable[Link], only_if: Constraint | None = None
) -> None:
    """Make links of an earlier run again, if both their mentions are still there.

    With `only_if`, each must meet that and the hard constraints, as the clusters now stand.
    """
    present = set(discourse.mentions)
    for link in links:
        if link.anaphor in present and link.antecedent in present:
            if discourse.cluster(link.anaphor) is not discourse.cluster(link.antecedent):
                pair = link.anaphor, link.antecedent
                if not only_if or (only_if(*pair, discourse) and _is_possible(*pair, discourse)):
                    discourse.merge(link)


def _is_possible(anaphor: Mention, antecedent: Mention, discourse: Discourse) -> bool:
    names = (*HARD_CONSTRAINTS, "not-forbidden")
    return all(CONSTRAINTS[name](anaphor, antecedent, discourse) for name in names)


class Pass:
    """A sieve with the constraints and settings that a scheme gives it."""

    def __init__(
        self,
        sieve: Sieve,
        scheme: Scheme,
        constraints: Mapping[str, Constraint],
        disabled: Sequence[str] = (),
    ) -> None:
        settings = scheme.sieve.get(sieve.name, _DEFAULTS)
        names = (*sieve.constraints, *settings.constraints)
        for name in (*names, *settings.without, *disabled):
            if name not in constraints:
                raise unknown("constraint", name, constraints)
        off = {*settings.without, *disabled}
        self.sieve, self.needs, self._merges = sieve, sieve.needs, sieve.kind in MERGING_KINDS
        self.threshold = settings.threshold
        self.measured = scheme.confidence.get(sieve.name, {})
        self.constraints = [(name, constraints[name]) for name in names if name not in off]
        if self._merges and not sieve.as_published:
            self.constraints += [(name, constraints[name]) for name in HARD_CONSTRAINTS]
        self.with_cannot_link = [*self.constraints, ("not-forbidden", constraints["not-forbidden"])]
        self._asked: dict[int, list[Constraint]] = {}  # by the marks of the anaphor's cluster
        self._agrees = all((name, CONSTRAINTS[name]) in self.constraints for name in INDEXED)

    def run(
        self,
        discourse: Discourse,
        min_confidence: float = 0.0,
        adviser: Adviser | None = None,
        observer: Observer | None = None,
    ) -> None:
        """Give each of the sieve's anaphors its best candidate, if it has one."""
        sieve = self.sieve
        if adviser and not adviser.is_consulted_by(sieve):
            adviser = None
        is_watched = observer is not None or discourse.trace is not None
        discourse.skips_disagreeing = self._agrees and not is_watched
        proposed: list[tuple[Mention, str | None]] = []
        for anaphor in sieve.anaphors(discourse):
            candidates = sieve.candidates(anaphor, discourse)
            if is_watched:
                discourse.sought.setdefault(anaphor, []).append(sieve.name)
                survivors = self._watched(anaphor, candidates or (), discourse, proposed := [])
            elif not candidates:
                continue
            elif discourse.cannot_link:
                survivors = self._watched(anaphor, candidates, discourse, [])
            else:
                survivors = self._survivors(anaphor, candidates, discourse)
            if adviser and sieve.as_published:
                # The published sieve is free of the hard constraints, but a re-ranker is not.
                survivors = filter(partial(_is_possible, anaphor, discourse=discourse), survivors)
            ranked = sieve.rank(anaphor, survivors, discourse)
            made, case, margin = None, "", 0.0
            if ranked:
                if adviser:
                    ranked = adviser.advise(sieve, anaphor, ranked, survivors, discourse)
                made, case, margin = self._choose(anaphor, ranked, discourse)
                if min_confidence and made and not reaches(made.confidence, min_confidence):
                    made = None
            if is_watched and ((notes := sieve.workings(anaphor, discourse)) or proposed or ranked):
                decision = Decision(
                    sieve.name, anaphor, proposed, ranked, case, margin, made, notes,
                    sieve.table(anaphor), self.threshold,
                )  # fmt: skip
                if discourse.trace is not None:
                    removed = (candidate for candidate, veto in proposed if veto)
                    decision.failed = {m: self.failed(anaphor, m, discourse) for m in removed}
                    discourse.trace.append(decision)
                if observer:
                    observer(decision, discourse)
            if isinstance(made, Link):
                discourse.merge(made)
            elif made:
                discourse.relations.append(made)

    def failed(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> list[str]:
        """Name every constraint of this pass that the pair fails."""
        asked = self._in_force(discourse)
        return [name for name, holds in asked if not holds(anaphor, candidate, discourse)]

    def _in_force(self, discourse: Discourse) -> list[tuple[str, Constraint]]:
        return self.with_cannot_link if discourse.cannot_link and self._merges else self.constraints

    def _survivors(
        self, anaphor: Mention, candidates: Iterable[Mention], discourse: Discourse
    ) -> Iterator[Mention]:
        """Yield the candidates that meet the constraints, asking only those that can fail."""
        clusters = discourse.clusters
        own = clusters[anaphor.index]
        if (marks := own.marks | discourse.marks) not in self._asked:
            self._asked[marks] = [
                holds
                for name, holds in self.constraints
                if name not in CONCERNS or CONCERNS[name] & marks or holds is not CONSTRAINTS[name]
            ]
        asked = self._asked[marks]
        for candidate in candidates:
            if clusters[candidate.index] is not own:
                for holds in asked:
                    if not holds(anaphor, candidate, discourse):
                        break
                else:
                    yield candidate

    def _watched(
        self,
        anaphor: Mention,
        candidates: Iterable[Mention],
        discourse: Discourse,
        proposed: list[tuple[Mention, str | None]],
    ) -> Iterator[Mention]:
        """Yield the same the slow way, which asks every constraint and notes how each fared."""
        own, constraints = discourse.cluster(anaphor), self._in_force(discourse)
        for candidate in candidates:
            if discourse.cluster(candidate) is not own:
                for name, holds in constraints:
                    if not holds(anaphor, candidate, discourse):
                        proposed.append((candidate, name))
                        break
                else:
                    proposed.append((candidate, None))
                    yield candidate

    def _choose(
        self, anaphor: Mention, ranked: list[Candidate], discourse: Discourse
    ) -> tuple[Link | Relation | None, str, float]:
        """Take the best mention, unless it fails to beat "nothing" by the threshold.

        Return what is made of it, with its case and its margin.
        """
        sieve, winner, margin = self.sieve, ranked[0], 0.0
        if len(ranked) > 1:
            odds, place = odds_of(ranked), 0
            if anaphor.kind != "verb" and anaphor not in discourse.rivals:
                discourse.rivals[anaphor] = likeliest(ranked, odds)
            if winner.hook_score is None:
                winner = ranked[place := 0 if winner.mention else 1]
                for other in ranked:
                    if other.mention is None and winner.score - other.score < self.threshold:
                        return None, "", 0.0
            margin = margin_of(odds[place], sum(odds)) if winner.mention else 0.0
        if (antecedent := winner.mention) is None:
            return None, "", 0.0
        case = sieve.case(anaphor, antecedent)
        precision, slope = self.measured.get(case) or (
            winner.precision or sieve.precision,
            sieve.slope,
        )
        trust = confidence(precision, slope, margin)
        if self._merges:
            kind = "event" if antecedent.kind == "verb" else sieve.kind
            return Link(anaphor, antecedent, sieve.name, kind, trust), case, margin
        parts = sorted((antecedent, *winner.others), key=by_index)
        return Relation(anaphor, tuple(parts), sieve.name, sieve.kind, trust), case, margin
