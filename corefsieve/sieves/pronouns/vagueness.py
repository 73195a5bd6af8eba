"""Whether a pronoun points back at a noun phrase at all, judged from its own clause."""

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.selection import frame
from corefsieve.mentions.frames import frame_of
from corefsieve.sieves.weighing import Factors

_LIGHT_VERBS = WordClass("light-verbs")
_CONSEQUENCE = WordClass("verbs-of-consequence")
_JUDGEMENTS = WordClass("adjectives-of-judgement")
_CLAUSES = ("ccomp", "xcomp", "advcl")
_OPENERS = ("TO", "WRB", "WP")
_REACH = 10


def vagueness(pronoun: Mention, discourse: Discourse) -> Factors:
    """Describe what makes a pronoun likely to stand for no noun phrase.

    Likely: [It] means that we lost. [It] was a good year. We made [it].
    Unlikely: [It] leaks. [Its] lid is loose. [It] was painted.
    """
    names: list[str] = []
    verb = pronoun.governor
    if pronoun.role in ("subject", "object", "possessor"):
        names.append(pronoun.role)
    if verb is not None and pronoun.role == "subject":
        names += _as_subject(pronoun, verb, discourse.document.tokens)
    elif verb is not None and pronoun.role == "object" and verb.lemma in _LIGHT_VERBS:
        names.append("light-verb")
    if pronoun.start and discourse.document.tokens[pronoun.start - 1].tag == "CC":
        names.append("after-and")
    voice = discourse.speech.voices[pronoun.index]
    if voice.speaker or voice.quotation:
        names.append("spoken")
    factors: Factors = {f"vague:{name}": 1 for name in names}
    if pronoun.family not in ("he", "she") and (known := frame(frame_of(pronoun))):
        factors["vague:usual-here"] = known.vagueness
    return factors


def _as_subject(pronoun: Mention, verb: Token, tokens: list[Token]) -> list[str]:
    names = []
    if verb.lemma == "be":
        names.append("copula")
        if predicate := verb.child("acomp"):
            names.append("judgement" if predicate.lemma in _JUDGEMENTS else "copula-with-adjective")
        if verb.child(*_CLAUSES):
            names.append("copula-with-clause")
        rest = tokens[verb.index + 1 : min(verb.index + _REACH, verb.last + 1)]
        if any(word.tag in _OPENERS or word.relation == "mark" for word in rest):
            names.append("clause-follows")
    elif verb.lemma in _CONSEQUENCE and pronoun.head.relation == "nsubj":
        names.append("consequence")
    elif pronoun.head.relation == "nsubjpass":
        names.append("passive")
    elif not verb.child(*_CLAUSES, "acomp"):
        names.append("plain-verb")
    return names
