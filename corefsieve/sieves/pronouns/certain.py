"""Pronouns whose antecedent the grammar leaves no doubt about."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from corefsieve.discourse.binding import binders
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.document.resolution import Candidate
from corefsieve.document.traits import SINGULAR
from corefsieve.mentions.clauses import verbs_above
from corefsieve.mentions.expletives import delayed_verb, find_expletive
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.salience import LappinLeassPass
from corefsieve.sieves.pronouns.search import (
    AGREEMENT,
    PRONOUN_CONSTRAINTS,
    agreeing,
    following,
    preceding,
    third_person_pronouns,
)

_OBJECTS = ("object", "indirect", "oblique")


class Reflexive(Sieve):
    """Bind a reflexive in its own clause (Principle A).

    Accepts: James said that [Henry] had cut [himself].
    Refuses: [James] said that Henry had cut [himself].
    """

    name = "reflexive"
    needs: tuple[str, ...] = ("reflexive",)
    constraints: tuple[str, ...] = (*AGREEMENT, "humanity-agrees", "given-name-agrees")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        reflexives = (m for m in discourse.of_kind["pronoun"] if m.form == "reflexive")
        # The speaker's sieve takes "myself" and "ourselves", but knows nothing of "Ann and I".
        return (
            m
            for m in discourse.unresolved(reflexives)
            if m.family != "one"
            if m.traits.person == 3 or any(b.conjuncts for b in binders(m, discourse.phrases)[:1])
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        def is_unusual(binder: Mention) -> bool:
            usual = discourse.cluster(binder).usual_gender
            return bool(usual) and not usual & anaphor.traits.gender

        return sorted(binders(anaphor, discourse.phrases), key=is_unusual)


class Reciprocal(Reflexive):
    """Bind "each other" to a plural in its own clause (Principle A).

    Accepts: The twins said that [the nurses] had helped [each other].
    Refuses: [The twins] said that the nurses had helped [each other].
    """

    name = "reciprocal"
    needs = ("reciprocal",)
    constraints: tuple[str, ...] = ("number-agrees",)
    precision = 0.8

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.of_kind["pronoun"] if m.form == "reciprocal")


class BoundPronoun(Sieve):
    """Bind a pronoun to a quantified or indefinite subject above it.

    Accepts: [Every student] brought [their] own lunch. [Someone] left [his] coat.
    Refuses: [Every student] passed. [He] was pleased.
    """

    name = "bound-pronoun"
    needs = ("indefinite", "quantified")
    constraints = ("gender-agrees", "animacy-agrees", "principle-b", "principle-c", "in-scope")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in third_person_pronouns(discourse) if m.family != "it")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        for verb in verbs_above(anaphor.head):
            subject = discourse.subject_of(verb)
            if subject is None or subject.contains(anaphor):
                continue
            quantified = subject.form == "indefinite" or subject.definiteness == "quantified"
            fits = subject.traits.personhood > 0.6 and subject.traits.number == SINGULAR
            close = anaphor.role == "possessor" or anaphor.governor is not verb
            return (
                (subject,) if quantified and fits and close and subject.end <= anaphor.start else ()
            )
        return ()


class Parallel(Sieve):
    """In the second of two like clauses, give an object pronoun the object of the first.

    Accepts: Tom hit [Sam] and Ann kicked [him].
    Refuses: [Tom] hit Sam and Ann kicked [him].
    """

    name = "parallel"
    needs = ("third person",)
    constraints = (*PRONOUN_CONSTRAINTS, "usual-gender-agrees")
    precision = 0.75

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        pronouns = third_person_pronouns(discourse)
        return (m for m in pronouns if m.role in _OBJECTS and m.family in {"he", "she"})

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        verb = anaphor.governor
        first = verb.head if verb and verb.relation == "conj" else None
        if not (verb and first and any(child.lower == "and" for child in first.children)):
            return ()
        arguments = [
            m for m in discourse.near(anaphor.sentence, anaphor) if m.governor in (first, verb)
        ]
        # With three people named, neither subject is the topic of both clauses.
        names = [m for m in arguments if m.kind == "name" and m.traits.personhood > 0.6]
        if len({m.governor for m in names if m.role == "subject"}) < 2:
            return ()
        return [m for m in names if m.governor is first and m.role in _OBJECTS]


class ExtraposedIt(Sieve):
    """Link an "it" to the clause that it stands in for, in schemes that count it as a mention.

    Accepts: [It] is dangerous to [climb] trees.
    Refuses: [It] was too salty to [eat].
    """

    name = "extraposed-it"
    needs = ("it",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        wanted = discourse.scheme.mentions.extraposed_it
        return [m for m in discourse.third_persons if m.key == "it"] if wanted else ()

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        it, tokens = anaphor.head, discourse.document.tokens
        if not (expletive := find_expletive(it, tokens)):
            return ()
        if expletive.use == "cleft" and it.head and it.head.child("attr") in discourse.phrases:
            return [m for m in discourse.by_sentence[it.sentence] if m.governor is it.head][1:2]
        verb = delayed_verb(it, tokens)
        return (discourse.table(_clauses)[verb],) if verb in discourse.table(_clauses) else ()


def _clauses(discourse: Discourse) -> dict[Token | None, Mention]:
    return {verb.head: verb for verb in discourse.of_kind["verb"]}


class Cataphora(Sieve):
    """Link an early pronoun that has found nothing before it to a phrase later in its sentence.

    Accepts: Despite [its] small size, [the college] is famous.
             [Her] own father betrayed [Martha].
             If [he] is late, the blame will fall on [Victor].
    Refuses: When [it] is too hot, [the college] closes.
    """

    name = "cataphora"
    needs = ("third person",)
    constraints = (*PRONOUN_CONSTRAINTS, "usual-gender-agrees")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return third_person_pronouns(discourse)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        root = discourse.document.sentences[anaphor.sentence].root
        if anaphor.key == "it":
            return _thing_awaited(anaphor, root, discourse)
        found = following(anaphor, discourse)
        is_main = anaphor.governor is root and anaphor.role == "subject"
        if anaphor.start > root.index or is_main or anaphor.form == "reflexive":
            return found
        # It lies inside the subject or a fronted phrase, and so c-commands nothing outside.
        later = discourse.by_sentence[anaphor.sentence]
        later = later[bisect_right(later, anaphor.index, key=by_index) :][:12]
        return dict.fromkeys(found + [m for m in later if _may_be_awaited(anaphor, m)])


def _thing_awaited(it: Mention, root: Token, discourse: Discourse) -> list[Mention]:
    """Give the "it" of an opening clause the main object, if no thing came before it."""
    verb, word = it.governor, root.child("dobj")
    thing = discourse.phrases.get(word) if word else None
    if not (verb and thing) or verb.relation != "advcl" or verb.last > root.index:
        return []
    is_first = all(m.traits.personhood > 0.5 for m in preceding(it, discourse, 2))
    is_concrete = thing.traits.type in {"object", "substance", "plant", "animal"}
    return [thing] if is_first and is_concrete and thing.definiteness != "indefinite" else []


def _may_be_awaited(pronoun: Mention, phrase: Mention) -> bool:
    """Accepts: [His] aunt paid [the boy]. Refuses: [His] aunt paid [a boy]."""
    if pronoun.governor is phrase.head or phrase.role in {"modifier", "predicate", "apposition"}:
        return False
    is_known = phrase.kind == "name" or phrase.definiteness == "definite" or bool(phrase.conjuncts)
    is_alike = phrase.traits.number & pronoun.traits.number and phrase.traits.personhood > 0.6
    return is_known and bool(is_alike) and phrase.form in {"plain", "coordination"}


class Agreement(LappinLeassPass):
    """Link a pronoun when just one entity in reach agrees with it, and that one is prominent.

    Accepts: [The engineers] tested the bridge. [They] declared it safe.
    Refuses: [Laura] visited [Emma]. [She] travelled by train.

    The pronoun may stand for someone whom no phrase names, so that entity is weighed against none.
    """

    name = "agreement"
    constraints = PRONOUN_CONSTRAINTS
    window = 2

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        # "It" too often points at a clause, or at nothing, for agreement to settle.
        return (m for m in third_person_pronouns(discourse) if m.family != "it")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return agreeing(anaphor, discourse, self.reach(discourse)) + following(anaphor, discourse)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        first = next(survivors, None)
        if first is None or anaphor.sentence - first.sentence > 1 or first.role != "subject":
            return []
        cluster = discourse.cluster(first)
        if not cluster.number & anaphor.traits.number or (
            cluster.usual_gender and not cluster.usual_gender & anaphor.traits.gender
        ):
            return []
        if anaphor.family != "they" and cluster.personhood < 0.7:
            return []
        others = []
        for other in survivors:
            if discourse.cluster(other) is not cluster:
                return []
            others.append(other)
        return super().rank(anaphor, iter([first, *others]), discourse)


SIEVES = (
    Reflexive(),
    Reciprocal(),
    BoundPronoun(),
    Parallel(),
    ExtraposedIt(),
    Cataphora(),
    Agreement(),
)
