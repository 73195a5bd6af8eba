"""Constructions that state an identity outright."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.lexicon import WordClass
from corefsieve.mentions.clauses import verbs_above
from corefsieve.mentions.names import class_noun
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.terms import long_forms

HALVES = ("former", "latter")
_SHELLS = WordClass("shell-nouns")
_COPULAS = WordClass("equating-verbs")
_RENAMING = WordClass("renaming-adverbs")
_SINGLING_OUT = WordClass("adverbs-of-part")
_PRESENTING = ("it", "this", "that", "what", "these")
_HEDGES = frozenset("may might could would should".split())


class Apposition(Sieve):
    """Link a phrase to the one that it renames.

    Accepts: [Ingrid Holm], [the mayor], resigned. She lives in [the city of [Kassel]].
    Refuses: She was born in [Bath], [England].
    """

    name = "apposition"
    needs = ("appos", "name")
    kind = "apposition"
    constraints = ("number-agrees", "humanity-agrees", "same-character")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(
            m
            for m in discourse.noun_phrases
            if m.head.relation == "appos" or (m.name and class_noun(m.head))
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if noun := class_noun(anaphor.head):
            around = anaphor.parent
            return (around,) if around and around.head is noun else ()
        assert anaphor.head.head is not None
        host = discourse.phrases.get(anaphor.head.head)
        if host is None or discourse.phrases[anaphor.head] is not anaphor:
            return ()
        is_short_form = anaphor in discourse.table(long_forms)
        if is_short_form or anaphor in host.conjuncts[:8] or _picks_a_part(anaphor, discourse):
            return ()
        host = host.conjuncts[0] if host.conjuncts else host
        if anaphor.traits.type == "time" != host.traits.type or anaphor.form == "headless":
            return ()
        two_names = anaphor.kind == "name" == host.kind and not _is_official_name(anaphor, host)
        bracketed = discourse.document.tokens[anaphor.start - 1].text == "("
        if bracketed and anaphor.head.text.isupper() and _before_colon(anaphor, discourse):
            return ()
        if discourse.document.tokens[anaphor.start - 1].text == ":" and host.end - host.start < 2:
            return ()  # a caption's "Image: NASA"
        if bracketed and _is_initials(anaphor):
            return _spelt_out(anaphor, host)
        if two_names and (anaphor.traits.type == "place" or not bracketed):
            return ()
        if two_names and {*anaphor.key.split()}.isdisjoint(host.key.split()):
            return (host,) if _is_initials(host) else ()  # Jackson (Thomas) are two
        if anaphor.kind == "pronoun" and not _resumes(anaphor, host, discourse):
            return ()
        return () if _calls_listener(anaphor, host, discourse) else (host,)


def _is_initials(name: Mention) -> bool:
    return name.kind == "name" and " " not in name.key and name.head.text[:2].isupper()


def _spelt_out(initials: Mention, host: Mention) -> list[Mention]:
    """Accepts: [the Office of Fair Trading] (OFT). Refuses: the Office of [Fair Trading] (OFT)."""
    around = [host]
    while (outer := around[-1].parent) and len(around) < 4:
        around.append(outer)
    return [m for m in around if m.key[0] == initials.key[0] and not m.conjuncts][-1:] or [host]


def _picks_a_part(phrase: Mention, discourse: Discourse) -> bool:
    """Accepts: the shops, [even the small ones]. Refuses: the shops, [all small ones]."""
    opening = discourse.document.tokens[max(phrase.start - 1, 0) : phrase.start + 1]
    return any(word.lower in _SINGLING_OUT for word in opening)


def _before_colon(label: Mention, discourse: Discourse) -> bool:
    """Accepts: Acme ([NYSE]: ACM)."""
    after = label.head.index + 1
    return any(token.text == ":" for token in discourse.document.tokens[after : after + 1])


def _is_official_name(name: Mention, host: Mention) -> bool:
    """Accepts: [Kenya], [the Republic of Kenya]; [Iran], formerly [Persia], is large.

    Refuses: [Bath], [Avon].
    """
    return name.key.endswith(f" of {host.key}") or any(
        child.lower in _RENAMING for child in name.head.children
    )


def _resumes(pronoun: Mention, host: Mention, discourse: Discourse) -> bool:
    """Accepts: [the king] [himself]. Refuses: for [Ann], [myself] and the children."""
    if pronoun.form == "reflexive" and discourse.document.tokens[pronoun.start - 1].text == ",":
        return False
    return pronoun.traits.person == host.traits.person


def _calls_listener(name: Mention, host: Mention, discourse: Discourse) -> bool:
    """Accepts: "He is [a fine man], [Tom]," said Ann. Refuses: "Meet [my son], [Tom Alder]." """
    if not name.name or name.name.given or name.traits.personhood < 0.5 or host.family == "you":
        return False
    if not discourse.speech.voices[name.index].quotation:
        return False
    if discourse.document.tokens[name.start - 1].text not in {",", "--", "—"}:
        return False
    describes_someone = host.definiteness in {"definite", "possessed"} and host.kind == "nominal"
    return not (describes_someone and host.traits.personhood >= 0.5)


class PredicateNominal(Sieve):
    """Link what a subject is said to be to that subject.

    Accepts: [Ada] is [the mayor].
    Refuses: [Ada] is not [the mayor].
    """

    name = "predicate-nominal"
    needs = ("predicate",)
    kind = "predication"
    constraints = ("number-agrees", "gender-agrees", "humanity-agrees", "same-character")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(
            m for m in discourse.noun_phrases if m.role == "predicate" and m.kind == "nominal"
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        verb = anaphor.governor
        if verb is None or verb.lemma not in _COPULAS or anaphor.definiteness == "quantified":
            return ()
        if any(child.relation == "neg" or child.lower in _HEDGES for child in verb.children):
            return ()
        subject = discourse.subject_of(verb)
        # "It is a fine day" and "this is the way" present a thing; they do not describe one.
        if subject is None or subject.head.lower in _PRESENTING:
            return ()
        return (subject,)


class PredicateClause(Sieve):
    """Link a clause to the abstract subject that it spells out, where clauses are mentions.

    Accepts: [The aim] is [to cut costs].
    Refuses: [The mayor] is [to cut costs].
    """

    name = "predicate-clause"
    needs = ("verbs as clause",)
    kind = "predication"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.of_kind["verb"] if discourse.scheme.mentions.verbs == "clause" else ()

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        clause, be = anaphor.head, anaphor.head.head
        if not be or be.lemma != "be" or clause.relation not in {"xcomp", "ccomp"}:
            return ()
        subject = discourse.subject_of(be)
        is_adjacent = 0 < anaphor.start - be.index < 3 and not be.child("attr", "acomp", "neg")
        if not (is_adjacent and subject and subject.kind == "nominal"):
            return ()
        is_shell = subject.head.lemma in _SHELLS and subject.definiteness != "bare"
        return (subject,) if is_shell else ()


class RoleApposition(Sieve):
    """Link a role that stands before a name to that name.

    Accepts: [[actress] Jo Lee]
    Refuses: [the [Lisbon] flight]
    """

    name = "role-apposition"
    needs = ("title",)
    kind = "role"
    constraints = ("gender-agrees", "number-agrees")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.of_kind["nominal"] if m.form == "title")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        bearer = anaphor.parent
        return (bearer,) if bearer and bearer.kind == "name" else ()


class RelativePronoun(Sieve):
    """Link a relative pronoun to the noun that its clause modifies.

    Accepts: [the clerk] [who] wrote it
    Refuses: [The clerk] asked [who] wrote it.
    """

    name = "relative-pronoun"
    needs = ("relative",)
    kind = "relative"

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.of_kind["pronoun"] if m.form == "relative")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        for verb in verbs_above(anaphor.head):
            if verb.relation == "relcl" and verb.head in discourse.phrases:
                host = discourse.phrases[verb.head]
                return host.conjuncts[:1] or (host,)
            if verb.relation not in {"conj", "xcomp", "ccomp"}:
                break
        return ()


class FormerLatter(Sieve):
    """Link "the former" and "the latter" to their halves of the last coordination of two.

    Accepts: Bob and [Carol] disagreed. [The latter] wanted tests.
    Refuses: Bob and [Carol] disagreed. [The former] wanted tests.
    """

    name = "former-latter"
    needs = ("former", "latter")
    constraints = ("not-nested",)
    window = 1

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (m for m in discourse.of_kind["nominal"] if m.key in HALVES)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.recent(anaphor, self.reach(discourse)):
            if len(mention.conjuncts) == 2 and mention.end <= anaphor.start:
                return (mention.conjuncts[HALVES.index(anaphor.key)],)
        return ()


SIEVES = (
    Apposition(),
    PredicateNominal(),
    PredicateClause(),
    RoleApposition(),
    RelativePronoun(),
    FormerLatter(),
)
