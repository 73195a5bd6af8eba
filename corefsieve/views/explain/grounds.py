"""What a constraint has against one pair, in words that are true of that pair."""

from collections.abc import Callable

from corefsieve.constraints.scope import limit_of_scope
from corefsieve.discourse.binding import binders, by_rank, picture_owner, stranded_copula
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANIMACIES, GENDERS, NUMBERS, describe
from corefsieve.lexicon.pronouns import EITHER
from corefsieve.mentions.clauses import predicates_above
from corefsieve.sieves.c_command import c_commands

_ATTRIBUTES = {"gender": GENDERS, "number": NUMBERS, "animacy": ANIMACIES}
_PERSONS = ("", "first", "second", "third")


class Grounds:
    """Each method takes an anaphor and a candidate that fail its constraint, links aside."""

    def __init__(self, unlinked: Discourse, say: Callable[[Mention], str]) -> None:
        self._discourse, self._say = unlinked, say

    def of(self, constraint: str, anaphor: Mention, candidate: Mention) -> str:
        """Return "" for a constraint whose own description is all that there is to say."""
        attribute = constraint.removesuffix("-agrees")
        if attribute in _ATTRIBUTES:
            mine, theirs = (self._value(m, attribute) for m in (anaphor, candidate))
            return f"They differ in {attribute}: {mine}, and {theirs}."
        words = getattr(self, "_" + constraint.replace("-", "_"), None)
        return words(anaphor, candidate) if words else ""

    def _value(self, mention: Mention, attribute: str) -> str:
        value = getattr(mention.traits, attribute)
        if attribute == "gender" and value not in GENDERS.values() and mention.traits.usual_gender:
            return (
                f"{self._say(mention)} is usually {describe(mention.traits.usual_gender, GENDERS)}"
            )
        return f"{self._say(mention)} is {describe(value, _ATTRIBUTES[attribute])}"

    def _person_agrees(self, *pair: Mention) -> str:
        mine, theirs = (f"{self._say(m)} is {_PERSONS[m.traits.person]} person" for m in pair)
        return f"They differ in person: {mine}, and {theirs}."

    def _given_name_agrees(self, anaphor: Mention, candidate: Mention) -> str:
        return self.of("gender-agrees", anaphor, candidate)

    def _no_conflicting_names(self, anaphor: Mention, candidate: Mention) -> str:
        return f"{self._say(candidate)} and {self._say(anaphor)} are two different names."

    def _one_character(self, anaphor: Mention, candidate: Mention) -> str:
        both = f"{self._say(candidate)} and {self._say(anaphor)}"
        return f"The program takes {both} for two of the text's characters."

    _same_character = _one_character

    def _names_compatible(self, anaphor: Mention, candidate: Mention) -> str:
        both = f"{self._say(candidate)} and {self._say(anaphor)}"
        return (
            f"{both} share a last name, but differ in another part, such as a title or given name."
        )

    def _same_pronoun_family(self, anaphor: Mention, candidate: Mention) -> str:
        own, other = self._say(anaphor), self._say(candidate)
        if anaphor.family == EITHER:
            return f"{own} is for a person whose gender is left open, which {other} is not."
        return f"{own} and {other} are not forms of one pronoun."

    def _pronouns_agree(self, anaphor: Mention, candidate: Mention) -> str:
        gender = describe(self._discourse.cluster(candidate).gender, GENDERS)
        return (
            f"{self._say(anaphor)} is not used for someone {gender}, as {self._say(candidate)} is."
        )

    def _not_someone(self, *pair: Mention) -> str:
        it, someone = pair if pair[0].family == "it" else pair[::-1]
        return (
            f"{self._say(it)} is not used for a person, and {self._say(someone)} is taken for one."
        )

    def _not_something(self, *pair: Mention) -> str:
        pronoun, thing = map(self._say, pair if pair[0].family in {"he", "she"} else pair[::-1])
        return f"{pronoun} is not used for a thing, and {thing} is taken for one."

    def _not_nested(self, *pair: Mention) -> str:
        outer, inner = pair if pair[0].contains(pair[1]) else pair[::-1]
        return f"{self._say(inner)} is part of {self._say(outer)} (i-within-i)."

    def _in_scope(self, anaphor: Mention, candidate: Mention) -> str:
        return f"{self._say(candidate)} {limit_of_scope(anaphor, candidate, self._discourse)}."

    def _principle_a(self, anaphor: Mention, candidate: Mention) -> str:
        own, other = self._say(anaphor), self._say(candidate)
        rule = f"Principle A: a {anaphor.form} must be bound in its domain"
        if anaphor.sentence != candidate.sentence:
            return f"{rule}, and {other} is in another sentence."
        if (copula := stranded_copula(anaphor)) and (subject := self._discourse.subject_of(copula)):
            place = f'{own} is in a predicate that is read after "{copula.text}"'
            return f"{rule}. {place}, so the subject of its domain is {self._say(subject)}."
        is_lower = candidate.start > anaphor.start and candidate.role != "subject"
        silent = self._silent_subject(anaphor)
        verb = next(predicates_above(anaphor.head), None)
        is_adjunct = verb and verb.relation != "xcomp" and candidate.role == "object"
        if silent and not is_lower and (is_adjunct or candidate.role == "oblique"):
            # Whether such a phrase c-commands the clause is disputed, and does not matter here.
            if candidate.governor is silent.governor:
                domain = f"that domain, whose silent subject stands for {self._say(silent)}"
                return f"{rule}. {other} is outside {domain}."
        if is_lower or not c_commands(candidate, anaphor, self._discourse):
            return f"{rule}, and {other} does not c-command {own}."
        outside = f"{rule}. {other} c-commands {own}, but from outside that domain"
        local = binders(anaphor, self._discourse.phrases)
        if local and picture_owner(anaphor):
            return f"{outside}, which is the noun phrase whose owner is {self._say(local[0])}."
        if local and verb and local[0].governor is verb and local[0].role == "subject":
            return f"{outside}, whose subject is {self._say(local[0])}."
        if silent:
            return f"{outside}, whose silent subject stands for {self._say(silent)}."
        if candidate.governor is verb:
            return f"{rule}, and {other} is not a subject or an object there."
        return f"{outside}."

    def _silent_subject(self, anaphor: Mention) -> Mention | None:
        """Return what the unspoken subject of a reflexive's domain stands for, if it has one."""
        verb = next(predicates_above(anaphor.head), None)
        if not verb or verb.child("nsubj", "nsubjpass") or picture_owner(anaphor):
            return None
        return self._discourse.subject_of(verb)

    def _principle_b(self, anaphor: Mention, candidate: Mention) -> str:
        above = self._above(*by_rank(anaphor, candidate), " within that domain")
        return f"Principle B: a plain pronoun must be free in its domain, and {above}."

    def _principle_c(self, anaphor: Mention, candidate: Mention) -> str:
        rule = "Principle C: a name or description must be free"
        if candidate in self._discourse.coarguments.get(anaphor, ()):
            return f"{rule}, and {self._above(*by_rank(anaphor, candidate))}."
        pronoun, noun = (anaphor, candidate) if anaphor.family else (candidate, anaphor)
        return f"{rule}, and {self._above(pronoun, noun)}."

    def _above(self, higher: Mention, lower: Mention, where: str = "") -> str:
        """Say how one phrase would bind another."""
        first, second = self._say(higher), self._say(lower)
        verb = next(predicates_above(lower.head), None)
        is_own = verb and (verb is higher.governor or verb is stranded_copula(lower))
        if lower.start < higher.start and (is_own or not verb or verb.child("nsubj")):
            return f"{first} c-commands the place from which {second} was moved to the front"
        if (whole := higher.parent) and higher in whole.conjuncts and not whole.contains(lower):
            return (
                f"{first} is part of {self._say(whole)}, which c-commands {second}{where}. "
                "The program forbids such an overlap in reference too"
            )
        if verb and higher.contains(lower):
            subject = f'the subject of "{verb.text}", which stands for {first},'
            return f"{subject} c-commands {second}{where}"
        is_silent = verb and not verb.child("nsubj", "nsubjpass") and higher.governor is not verb
        if verb and is_silent and higher not in (lower.parent or lower).conjuncts:
            if self._discourse.subject_of(verb) is higher and verb.relation != "conj":
                silent = f'the silent subject of "{verb.text}", which stands for {first},'
                return f"{silent} c-commands {second}{where}"
        if higher.role == "oblique" and higher.governor is lower.governor:
            return f"{first} is a higher argument of the same verb as {second}"
        return f"{first} c-commands {second}{where}"

    def unlike(self, anaphor: Mention, candidate: Mention) -> str:
        """Say why the anaphor is no natural way to take up the candidate, if it is not."""
        if anaphor.sentence < candidate.sentence:
            return (
                f"{self._say(candidate)} is in a later sentence, and no sieve looks so far ahead."
            )
        if anaphor.kind != "nominal" or anaphor.role in {"predicate", "apposition"}:
            return ""
        if anaphor.definiteness == "indefinite":
            return f"{self._say(anaphor)} is indefinite, and so is taken to bring in a new entity."
        if candidate.kind == "nominal" and anaphor.head.lemma != candidate.head.lemma:
            return "Their head nouns differ."
        return ""

    def beyond_the_rules(self, anaphor: Mention, candidate: Mention) -> str:
        """Say what the theory has against a pair that the constraints let through."""
        earlier, later = sorted((anaphor, candidate), key=lambda mention: mention.index)
        if (
            later.kind == "pronoun"
            or later.role == "predicate"
            or earlier.sentence != later.sentence
        ):
            return ""
        if earlier.role != "subject" or not c_commands(earlier, later, self._discourse):
            return ""
        if earlier.governor is None or any(
            verb.relation == "conj" and verb.child("nsubj") for verb in predicates_above(later.head)
        ):
            return ""
        return (
            f"Principle C is against it, since {self._say(earlier)} c-commands {self._say(later)}, "
            "though the program does not enforce it for such a pair."
        )
