"""Demonstratives, and phrases that point back at a clause."""

from collections.abc import Iterable
from math import log1p

from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention, by_index
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.verbs import derived_verbs, is_speech_verb
from corefsieve.sieves.heads import novelty
from corefsieve.sieves.pronouns.search import preceding
from corefsieve.sieves.pronouns.vagueness import vagueness
from corefsieve.sieves.weighing import Factors, WeighingSieve

_REASONS = ("why", "because", "how")
_THINKING = WordClass("thinking-verbs")
_NO_HAPPENINGS = ("person", "place", "organization", "object", "animal", "plant", "substance")
_WRITINGS = WordClass("text-nouns")
_WRITING = WordClass("text-verbs")


def _is_a_thing(anaphor: Mention) -> bool:
    """Tell a pronoun that is said to be a text or a body, and so is nothing that a clause tells.

    Accepts: [This] is a practical guide. [This] was written in 1990. [That] is my brother.
    Refuses: [This] is a problem. [This] was denied.
    """
    verb = anaphor.governor
    if anaphor.kind != "pronoun" or verb is None or anaphor.head.head is not verb:
        return False
    if anaphor.head.relation == "nsubjpass":
        return verb.lemma in _WRITING
    said = verb.child("attr") if verb.lemma == "be" and anaphor.role == "subject" else None
    if said is None:
        return False
    entry = noun(said.lemma)
    return said.lemma in _WRITINGS or bool(entry and entry.types.issubset(_NO_HAPPENINGS))


def _recent_verbs(anaphor: Mention, discourse: Discourse, window: int) -> list[Mention]:
    """Return the verbs of the clauses that are complete before the anaphor."""
    if discourse.scheme.mentions.verbs == "none" or _is_a_thing(anaphor):
        return []
    verbs, oldest = (
        earlier(discourse.of_kind["verb"], anaphor, 8 * window),
        anaphor.sentence - window,
    )
    return [verb for verb in verbs if verb.sentence >= oldest and verb.head is not anaphor.governor]


def _describe_verb(anaphor: Mention, mention: Mention, rank: int, discourse: Discourse) -> Factors:
    verb = mention.head
    factors: Factors = {"verb": 1, "verbs-between": log1p(rank)}
    if verb.relation in {"ROOT", "conj", "ccomp", "xcomp", "relcl", "advcl"}:
        factors[f"verb-{verb.relation.lower()}"] = 1
    if verb.lemma == "be":
        factors["verb-copula"] = 1
    elif verb.lemma in _THINKING or is_speech_verb(verb.lemma):
        factors["verb-reporting"] = 1
    if verb.first <= anaphor.start <= verb.last:
        factors["verb-above"] = 1
    if anaphor.role == "object" and anaphor.governor and anaphor.governor.lemma == "do":
        factors["verb-done"] = 1
    if anaphor.head.lower == "this":
        factors["verb-for-this"] = 1
    if anaphor.governor and anaphor.governor.head is verb:
        factors["verb-of-first-clause"] = 1
    if verb.child("neg"):
        factors["verb-negated"] = 1
    sentence, tokens = discourse.document.sentences[mention.sentence], discourse.document.tokens
    if verb.last - verb.first < 5 and not verb.child("dobj", "prep"):
        factors["verb-short"] = 1
    if verb.last >= sentence.end - 2 and mention.sentence == anaphor.sentence - 1:
        factors["verb-ends-last-sentence"] = 1
    if tokens[sentence.end - 1].text == "?":
        factors["verb-in-question"] = 1
    if use := _use(anaphor, tokens):
        factors[f"verb-for-{use}"] = 1
    if not (sentence.speaker or discourse.speech.voices[anaphor.index].quotation):
        factors["verb-in-writing"] = 1
    factors["distance"] = anaphor.sentence - mention.sentence
    return factors


def _use(anaphor: Mention, tokens: list[Token]) -> str:
    """Name what is said of the anaphor: [that] is why; [this] helps; [that] is a dog."""
    verb = anaphor.governor
    if verb is None or anaphor.role != "subject":
        return "oblique" if anaphor.role == "oblique" else ""
    if verb.lemma != "be":
        return "cause"
    if any(word.lower in _REASONS for word in tokens[verb.index + 1 : verb.index + 3]):
        return "reason"
    return "thing" if verb.child("attr") else ""


class Demonstrative(WeighingSieve):
    """Link a lone "this" or "that" to a recent noun phrase or clause.

    Accepts: Exports [fell] in March. [This] was bad for the economy.
    Refuses: [Those] who wait will be served.
    """

    name = "demonstrative"
    needs = ("demonstrative",)
    constraints = ("number-agrees", "person-agrees", "principle-b", "principle-c", "not-nested")
    window = 1
    most_clusters = 14

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(
            pronoun
            for pronoun in discourse.of_kind["pronoun"]
            if pronoun.form == "demonstrative" and pronoun.end - pronoun.start == 1
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        window = self.reach(discourse)
        things = [m for m in preceding(anaphor, discourse, window) if m.family not in {"he", "she"}]
        things += _recent_verbs(anaphor, discourse, window)
        return sorted(things, key=by_index, reverse=True)

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = []
        verbs = nouns = 0
        for mention, *_ in rivals:
            if mention.kind == "verb":
                described.append(_describe_verb(anaphor, mention, verbs, discourse))
                verbs += 1
                continue
            factors: Factors = {
                "nouns-between": log1p(nouns),
                "distance": anaphor.sentence - mention.sentence,
                "personhood": mention.traits.personhood,
                f"role-{mention.role}": 1,
                "pronoun" if mention.kind == "pronoun" else mention.definiteness: 1,
            }
            if mention.key == anaphor.key:
                factors["same-word"] = 1
            if mention.parent is not None:
                factors["embedded"] = 1
            if mention.traits.type == "time":
                factors["type-time"] = 1
            described.append(factors)
            nouns += 1
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        word = anaphor.key if anaphor.key in {"this", "that"} else "plural"
        factors = {f"vague:{word}": 1, **vagueness(anaphor, discourse)}
        position = anaphor.start - discourse.document.sentences[anaphor.sentence].start
        factors["vague:late-in-sentence"] = log1p(position / 4)
        return factors

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return "verb" if antecedent.kind == "verb" else "noun"


class VerbAnaphora(WeighingSieve):
    """Link a nominalisation, or an "it" that found no noun, to the verb for the same event.

    Accepts: Exports [fell] sharply in March. [The fall] surprised analysts.
    Refuses: Exports [fell] sharply in March. [The fall of Rome] was slower.
    """

    name = "verb-anaphora"
    kind = "event"
    window = 4
    most_clusters = 6
    precision = 0.3  # the odds at its threshold: it links too seldom to be measured

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.noun_phrases:
            points_back = mention.family == "it" or (
                mention.kind == "nominal"
                and mention.definiteness in {"definite", "demonstrative", "possessed"}
            )
            if points_back and discourse.cluster(mention).first is mention:
                yield mention

    def table(self, anaphor: Mention) -> str:
        return "verb-it" if anaphor.kind == "pronoun" else "verb-noun"

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if anaphor.kind == "pronoun":
            return _recent_verbs(anaphor, discourse, 1)
        sources = derived_verbs(anaphor.head.lemma)
        shell = anaphor.definiteness == "demonstrative" and anaphor.traits.type in {
            "event",
            "abstract",
        }
        if not shell and discourse.cues.isdisjoint(sources):
            return ()
        return [
            verb
            for verb in _recent_verbs(anaphor, discourse, self.reach(discourse))
            if verb.key in sources or (shell and anaphor.sentence - verb.sentence < 2)
        ]

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = []
        for rank, (verb, *_) in enumerate(rivals):
            factors = _describe_verb(anaphor, verb, rank, discourse)
            if anaphor.kind != "pronoun" and verb.key in derived_verbs(anaphor.head.lemma):
                factors["same-stem"] = 1
                if (
                    not (anaphor.modifiers or anaphor.complements)
                    and anaphor.sentence > verb.sentence
                ):
                    factors["plain-nominalisation"] = 1 / (anaphor.sentence - verb.sentence)
            described.append(factors)
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        if anaphor.kind == "pronoun":
            return {"vague:it": 1, **vagueness(anaphor, discourse)}
        return novelty(anaphor, discourse)


SIEVES = (Demonstrative(), VerbAnaphora())
