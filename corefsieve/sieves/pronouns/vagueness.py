"""Whether a pronoun points back at a noun phrase at all, judged from its own clause."""

from collections.abc import Iterable, Iterator
from math import log1p

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon import WordClass, noun
from corefsieve.lexicon.selection import frame
from corefsieve.mentions.frames import frame_of
from corefsieve.mentions.idioms import is_in_idiom
from corefsieve.mentions.roles import VERBAL_POS
from corefsieve.sieves.weighing import Factors

_LIGHT_VERBS = WordClass("light-verbs")
_CONSEQUENCE = WordClass("verbs-of-consequence")
_JUDGEMENTS = WordClass("adjectives-of-judgement")
_CLAUSES = ("ccomp", "xcomp", "advcl")
_OPENERS = ("TO", "WRB", "WP")
_IDIOMS = WordClass("loose-idioms-with-it")
_REACH = 10
_NEIGHBOURS = 12


def vagueness(pronoun: Mention, discourse: Discourse) -> Factors:
    """Describe what makes a pronoun likely to stand for no noun phrase.

    Likely: [It] means that we lost. [It] was a good year. We made [it].
    Unlikely: [It] leaks. [Its] lid is loose. [It] was painted.
    """
    names: list[str] = []
    verb = pronoun.governor
    if pronoun.role in {"subject", "object", "possessor"}:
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
    names += _around(pronoun, discourse)
    factors: Factors = {f"vague:{name}": 1 for name in names}
    if pronoun.family not in {"he", "she"} and (known := frame(frame_of(pronoun))):
        factors["vague:usual-here"] = known.vagueness
        factors["vague:this-here"] = known.lift("this")
        factors["vague:agent-here"] = known.agency
    near = discourse.mentions[max(0, pronoun.index - _NEIGHBOURS) : pronoun.index + _NEIGHBOURS]
    factors["vague:personal-style"] = log1p(len([m for m in near if m.traits.person != 3]))
    return factors


def _around(pronoun: Mention, discourse: Discourse) -> Iterator[str]:
    document = discourse.document
    sentence = document.sentences[pronoun.sentence]
    if pronoun.key == "it" and is_in_idiom(pronoun.head, document.tokens, _IDIOMS):
        yield "idiom"
    if document.tokens[sentence.end - 1].text == "?":
        yield "question"
    if pronoun.role in {"oblique", "complement"}:
        yield "after-preposition"
    verb = pronoun.governor
    if verb and verb.pos in VERBAL_POS:
        if pronoun.role == "object" and verb.child("prt"):
            yield "with-particle"
        if _has_word(verb, ("would", "'d", "could")):
            yield "hypothetical"
    if pronoun.family == "they" and _has_two_people(discourse.recent(pronoun, 1), discourse):
        yield "two-people"


def _has_two_people(recent: Iterable[Mention], discourse: Discourse) -> bool:
    """Accepts: [Ann] married [Tom], and they left. Refuses: [Ann and Tom] married."""
    people = {
        cluster
        for mention in recent
        if (cluster := discourse.cluster(mention)).personhood > 0.8 and cluster.number == SINGULAR
        if mention.traits.person == 3 and not (mention.parent and mention.parent.conjuncts)
        if mention.role in {"subject", "object", "oblique", "indirect"}
    }
    return len(people) > 1


def _as_subject(pronoun: Mention, verb: Token, tokens: list[Token]) -> list[str]:
    names = []
    if verb.lemma == "be":
        names.append("copula")
        if predicate := verb.child("acomp"):
            names.append("judgement" if predicate.lemma in _JUDGEMENTS else "copula-with-adjective")
        elif (predicate := verb.child("attr")) and _is_abstract(predicate):
            names.append("abstract-predicate")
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
    if verb.lemma != "be" and verb.child("ccomp"):
        names.append("takes-clause")
    if _has_word(verb, ("just", "really", "so")):
        names.append("emphatic")
    return names


def _has_word(verb: Token, words: tuple[str, ...]) -> bool:
    for child in verb.children:
        if child.lower in words:
            return True
    return False


def _is_abstract(predicate: Token) -> bool:
    entry = noun(predicate.lemma)
    return entry is None or entry.type in {"abstract", "event", "time"}
