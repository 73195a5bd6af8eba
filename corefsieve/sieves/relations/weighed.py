"""Bridging and split antecedents by weighed evidence, for schemes that mark them freely.

These guess far more often than the rules beside them, so they run only where a scheme has their
tables of weights.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from math import log1p

from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import hypernyms, noun, wholes
from corefsieve.sieves.heads import novelty
from corefsieve.sieves.pronouns.search import preceding
from corefsieve.sieves.weighing import Factors, WeighingSieve, weigh

_COMPARING = WordClass("comparing-words")
_TWOFOLD = frozenset("both either two each neither couple pair".split())
_MOST_MEMBERS = 9


class _Relating(WeighingSieve):
    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        """Yield the first mentions of entities, unless a rule has related them in this way."""
        if self.name not in discourse.scheme.weights:
            return ()
        done = {each.anaphor for each in discourse.relations if each.kind == self.kind}
        firsts = (m for m in discourse.noun_phrases if discourse.cluster(m).first is m)
        return (m for m in firsts if m not in done and self.may_depend(m, discourse))

    def may_depend(self, mention: Mention, discourse: Discourse) -> bool:
        raise NotImplementedError


def _words(mention: Mention, discourse: Discourse) -> set[str]:
    return {
        word.lower for word in discourse.document.tokens[mention.start : mention.head.index + 1]
    }


def _tie(anaphor: Mention, other: Mention) -> str:
    """Name what the dictionary says of two phrases' nouns."""
    mine, theirs = anaphor.head.lemma, other.head.lemma
    if "pronoun" in (anaphor.kind, other.kind):
        return ""
    if mine == theirs:
        return "same-noun"
    if theirs in wholes(mine) or wholes(mine) & hypernyms(theirs):
        return "whole"
    return "class" if theirs in hypernyms(mine) else "member" if mine in hypernyms(theirs) else ""


class BridgingPass(_Relating):
    """Weigh which earlier entity a new phrase needs, as its whole, its set or its contrast.

    Accepts: He had [three wishes]. [His first wish] was for gold.
    Refuses: He had [three wishes]. [A storm] broke.
    """

    name = "bridging-pass"
    kind = "bridging"
    constraints = ("not-inside",)
    window = 2
    most_clusters = 18
    precision = 0.3

    def may_depend(self, mention: Mention, discourse: Discourse) -> bool:
        if mention.kind != "nominal" or mention.role in {"modifier", "apposition"}:
            return False
        is_short = mention.definiteness == "definite" and not mention.complements
        return is_short or mention.form == "headless" or self._compares(mention, discourse)

    def _compares(self, mention: Mention, discourse: Discourse) -> bool:
        return mention.head.lemma == "one" or any(
            word in _COMPARING for word in _words(mention, discourse)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        yield from earlier(discourse.by_noun[anaphor.head.lemma], anaphor, 3)
        yield from preceding(anaphor, discourse, self.reach(discourse))

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        is_headless = anaphor.form == "headless" or anaphor.head.lemma in {"one", "other"}
        compares = self._compares(anaphor, discourse)
        sort = "headless" if is_headless else "compared" if compares else "definite"
        entry = noun(anaphor.head.lemma)
        described = []
        for other, *more in rivals:
            cluster = discourse.cluster(other)
            names = [f"{sort}-to-{other.kind}", f"anchor-{other.role}"]
            if cluster.number == PLURAL:
                names.append(f"{sort}-to-plural")
            if cluster.type == anaphor.traits.type:
                names.append(f"{sort}-to-own-type")
            if tie := _tie(anaphor, other):
                numbers = (
                    "many" if n == PLURAL else "one"
                    for n in (anaphor.traits.number, cluster.number)
                )
                names += [f"{sort}-{tie}", f"tie-{tie}-{'-of-'.join(numbers)}"]
            if entry and sort == "definite":
                names.append(f"types-{anaphor.traits.type}-in-{cluster.type or 'unknown'}")
            if other.role == anaphor.role:
                names.append(f"{sort}-to-own-role")
            if other.head.lemma in anaphor.modifiers or anaphor.head.lemma in other.modifiers:
                names.append("shared-word")
            if not _TWOFOLD.isdisjoint(_words(other, discourse)) or other.head.child("nummod"):
                names.append(f"{sort}-to-counted")
            names += ["anchor-embedded"] * bool(other.parent)
            names += ["anchor-speaker"] * (other.traits.person != 3)
            described.append(
                dict.fromkeys(names, 1.0)
                | {
                    f"{sort}-distance": log1p(anaphor.index - other.index),
                    f"{sort}-to-frequent": min(log1p(len(cluster.mentions) - 1), 3),
                    "anchor-lately": log1p(len(more)),
                }
            )
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        factors = novelty(anaphor, discourse)
        factors |= {f"new:with-{word}": 1 for word in _words(anaphor, discourse) & _COMPARING.words}
        if anaphor.head.child("prep"):
            factors["new:with-its-own-anchor"] = 1
        if entry := noun(anaphor.head.lemma):
            factors[f"new:noun-of-{entry.category}"] = 1
        return factors


class SplitPass(_Relating):
    """Weigh each pair of recent individuals as the members of a new plural.

    Accepts: Tom rang Eve at noon. [He] was free, and [she] was too, so [they] had lunch.
    Refuses: [I] rang [the bank] at noon. [Prices] had risen.
    """

    name = "split-pass"
    kind = "split-antecedent"
    constraints = ("not-inside",)
    window = 3
    precision = 0.3

    def may_depend(self, mention: Mention, discourse: Discourse) -> bool:
        is_pointed = mention.definiteness == "demonstrative" and mention.traits.number == PLURAL
        is_twofold = mention.kind == "nominal" and bool(_words(mention, discourse) & _TWOFOLD)
        return mention.family in {"we", "they"} or is_pointed or is_twofold

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        if anaphor.kind == "nominal":
            yield from earlier(discourse.by_noun[anaphor.head.lemma], anaphor, 4)
        for mention in preceding(anaphor, discourse, self.reach(discourse)):
            cluster = discourse.cluster(mention)
            is_agent = cluster.personhood > 0.5 or (cluster.named and anaphor.family != "we")
            if mention.role != "modifier" and (not anaphor.family or is_agent):
                if not anaphor.family or cluster.number & SINGULAR:
                    yield mention

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        members: dict[object, list[Mention]] = {}
        for mention in survivors:
            members.setdefault(discourse.cluster(mention), []).append(mention)
        weights = discourse.scheme.weights[self.name]
        ranked = []
        for one, other in combinations(islice(members.values(), _MOST_MEMBERS), 2):
            factors = self._pair(anaphor, one, other, discourse)
            ranked.append(Candidate(one[0], weigh(factors, weights), factors, (other[0],)))
        against: Factors = {f"new:{anaphor.family or anaphor.definiteness}": 1, "no-antecedent": 1}
        against[f"new:{anaphor.role}"] = 1
        if _words(anaphor, discourse) & _TWOFOLD:
            against["new:bare-two" if anaphor.definiteness == "bare" else "new:twofold"] = 1
        if anaphor.complements:
            against["new:restricted"] = 1
        ranked += [Candidate(None, weigh(against, weights), against)] * bool(ranked)
        return sorted(ranked, key=lambda candidate: -candidate.score)

    def _pair(
        self, anaphor: Mention, ones: list[Mention], others: list[Mention], discourse: Discourse
    ) -> Factors:
        sort, pair = anaphor.family or "noun", (ones[0], others[0])
        first, second = clusters = [discourse.cluster(member) for member in pair]
        holds = {
            "both-people": all(cluster.personhood > 0.6 for cluster in clusters),
            "both-named": first.named and second.named,
            "one-type": first.type == second.type,
            "one-noun": pair[0].kind != "pronoun" and pair[0].head.lemma == pair[1].head.lemma,
            "one-role": pair[0].role == pair[1].role,
            "one-verb": any(a.governor is b.governor for a in ones[:5] for b in others[:5]),
            "one-list": pair[0].parent is not None and pair[0] in pair[0].parent.conjuncts[:8]
            and pair[0].parent is pair[1].parent,
            "nested": pair[0].contains(pair[1]) or pair[1].contains(pair[0]),
            "with-speaker": sum(member.family == "i" for member in pair),
            "with-hearer": sum(member.family == "you" for member in pair),
            "with-pronoun": sum(member.family in {"he", "she"} for member in pair),
            "with-subject": sum(any(m.role == "subject" for m in each) for each in (ones, others)),
            "with-its-noun": sum(bool(_tie(anaphor, member)) for member in pair),
            "with-its-type": sum(cluster.type == anaphor.traits.type for cluster in clusters),
            "frequent": sum(min(log1p(len(cluster.mentions) - 1), 2) for cluster in clusters),
            "distance": sum(log1p(anaphor.index - member.index) for member in pair),
        }  # fmt: skip
        return {f"{sort}-{name}": float(value) for name, value in holds.items() if value}
