"""The one place where links are made."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from corefsieve.constraints.registry import CONSTRAINTS, HARD_CONSTRAINTS, Constraint
from corefsieve.discourse.given import given_links
from corefsieve.discourse.state import Discourse
from corefsieve.document.corrections import Corrections
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate, Decision, Link, Relation
from corefsieve.errors import unknown
from corefsieve.schemes.settings import Scheme, SieveSettings
from corefsieve.sieves.advice import Adviser
from corefsieve.sieves.base import MERGING_KINDS, Sieve
from corefsieve.sieves.confidence import confidence, likeliest, margin_of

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


def link_again(discourse: Discourse, links: Iterable[Link], only_alone: bool = False) -> None:
    """Make links of an earlier run again, if both their mentions are still there."""
    present = set(discourse.mentions)
    for link in links:
        if link.anaphor in present and link.antecedent in present:
            own = discourse.cluster(link.anaphor)
            is_free = not (only_alone and own.mentions[1:])
            if is_free and own is not discourse.cluster(link.antecedent):
                if not only_alone or _is_possible(link, discourse):
                    discourse.merge(link)


def _is_possible(link: Link, discourse: Discourse) -> bool:
    ends = link.anaphor, link.antecedent
    return all(CONSTRAINTS[name](*ends, discourse) for name in HARD_CONSTRAINTS)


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
        self.sieve = sieve
        self.threshold = settings.threshold
        self.measured = scheme.confidence.get(sieve.name, {})
        self.constraints = [(name, constraints[name]) for name in names if name not in off]
        if sieve.kind in MERGING_KINDS and not sieve.as_published:
            self.constraints += [(name, constraints[name]) for name in HARD_CONSTRAINTS]
        self.with_cannot_link = [*self.constraints, ("not-forbidden", constraints["not-forbidden"])]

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
        for anaphor in sieve.anaphors(discourse):
            candidates = sieve.candidates(anaphor, discourse)
            if is_watched:
                discourse.sought.setdefault(anaphor, []).append(sieve.name)
            elif not candidates:
                continue
            candidates = candidates or ()
            proposed: list[tuple[Mention, str | None]] | None = [] if is_watched else None
            survivors = self.survivors(anaphor, candidates, discourse, proposed)
            ranked = sieve.rank(anaphor, survivors, discourse)
            if adviser and ranked:
                ranked = adviser.advise(sieve, anaphor, ranked, survivors, discourse)
            if ranked[1:] and anaphor.kind != "verb" and anaphor not in discourse.rivals:
                discourse.rivals[anaphor] = likeliest(ranked)
            made, case, margin = None, "", 0.0
            winner = self._winner(ranked) if ranked else None
            if winner and winner.mention:
                case, margin = sieve.case(anaphor, winner.mention), margin_of(winner, ranked)
                usual = winner.precision or sieve.precision, sieve.slope
                trust = confidence(*self.measured.get(case, usual), margin)
                if reaches(trust, min_confidence):
                    made = self._record(anaphor, winner.mention, winner.others, trust)
            notes = sieve.workings(anaphor, discourse) if is_watched else {}
            if is_watched and (proposed or ranked or notes):
                decision = Decision(
                    sieve.name,
                    anaphor,
                    proposed or [],
                    ranked,
                    case,
                    margin,
                    made,
                    notes,
                    sieve.table(anaphor),
                    self.threshold,
                )
                if discourse.trace is not None:
                    discourse.trace.append(decision)
                if observer:
                    observer(decision, discourse)
            if isinstance(made, Link):
                discourse.merge(made)
            elif made:
                discourse.relations.append(made)

    def survivors(
        self,
        anaphor: Mention,
        candidates: Iterable[Mention],
        discourse: Discourse,
        proposed: list[tuple[Mention, str | None]] | None = None,
    ) -> Iterator[Mention]:
        """Yield the candidates that meet every constraint, noting in `proposed` how each fared."""
        clusters = discourse.clusters
        own = clusters[anaphor.index]
        forbids = discourse.cannot_link and self.sieve.kind in MERGING_KINDS
        constraints = self.with_cannot_link if forbids else self.constraints
        for candidate in candidates:
            if clusters[candidate.index] is own:
                continue
            for name, holds in constraints:
                if not holds(anaphor, candidate, discourse):
                    if proposed is not None:
                        proposed.append((candidate, name))
                    break
            else:
                if proposed is not None:
                    proposed.append((candidate, None))
                yield candidate

    def _winner(self, ranked: list[Candidate]) -> Candidate | None:
        """Return the best mention, unless it fails to beat "nothing" by the threshold."""
        if len(ranked) == 1 or ranked[0].hook_score is not None:
            return ranked[0]
        best = ranked[0] if ranked[0].mention else ranked[1]
        for candidate in ranked:
            if candidate.mention is None and best.score - candidate.score < self.threshold:
                return None
        return best

    def _record(
        self, anaphor: Mention, antecedent: Mention, others: tuple[Mention, ...], trust: float
    ) -> Link | Relation:
        name, kind = self.sieve.name, self.sieve.kind
        if kind in MERGING_KINDS:
            return Link(
                anaphor, antecedent, name, "event" if antecedent.kind == "verb" else kind, trust
            )
        parts = sorted((antecedent, *others), key=lambda mention: mention.index)
        return Relation(anaphor, tuple(parts), name, kind, trust)
