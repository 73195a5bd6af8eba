"""The spelling of possessives, lists, capitals and verbs around a name."""

import re

from corefsieve.document.parsed import Token
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon.words import is_common_word, noun_lemma

_THIRD_SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_PLAIN_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will"}
# Participles that form no passive, so that "she's" before them is "she has".
_ALWAYS_PERFECT = frozenset(
    "been got gotten had become come gone arrived died happened lived fallen risen stayed "
    "remained appeared disappeared existed worked".split()
)


def possessive(name: str, number: int, apostrophe: str) -> str:
    """Ada's, James's, the farmers', McDonald's."""
    if name.lower().endswith(("'s", "’s")):
        return name
    named_in_plural = name.endswith((" States", " Nations", " Emirates", " Islands"))
    last = name.rpartition(" ")[2]
    named_in_plural |= " of " in name and last.islower() and noun_lemma(last) != last
    plural = (named_in_plural and name[-1] == "s") or (number != SINGULAR and name[-1] in "sS")
    return name + apostrophe + ("" if plural else "s")


def listed(names: list[str], conjunction: str) -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def capitalised(name: str) -> str:
    """Open a sentence with a name. One that is spelt its own way stays: iPhone, os.path."""
    first = name.split()[0]
    is_plain = first.islower() and not re.search(r"_|\.\w\w", first)
    return name[0].upper() + name[1:] if is_plain else name


def third_singular(verb: str) -> str:
    """Return the form of a finite verb that goes with a singular name."""
    if verb in _THIRD_SINGULAR:
        return _THIRD_SINGULAR[verb]
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(s|x|z|ch|sh|[^aeiou]o)$", verb) else "s")


def needs_ending(verb: Token) -> bool:
    """Tell whether a finite verb changes when its subject becomes a singular name."""
    if verb.lower in _THIRD_SINGULAR:
        return True
    plain = verb.lower == verb.lemma != "be" and is_common_word(verb.lower) and len(verb.lower) > 1
    return plain and verb.tag in ("VBP", "VB")


def clitic_after(pronoun: Token, tokens: list[Token]) -> Token | None:
    """Return the verb that is written together with a pronoun: she['s], they['re], he[s]."""
    following = tokens[pronoun.index + 1] if pronoun.index + 1 < len(tokens) else None
    if following is None or following.start != pronoun.end:
        return None
    return following if following.lower.lstrip("'’") in (*_PLAIN_CLITICS, "s", "d") else None


def full_form(clitic: Token, tokens: list[Token]) -> str:
    """Spell out a contracted verb, by the verb that follows it.

    she['s] written it: has. It['s] written in ink: is. He['d] left: had. He['d] leave: would.
    """
    letters = clitic.lower.lstrip("'’")
    if letters in _PLAIN_CLITICS:
        return _PLAIN_CLITICS[letters]
    following = tokens[clitic.index + 1 : clitic.index + 6]
    verb = next(
        (t for t in following if t.lower == "better" or t.pos not in ("ADV", "PART", "INTJ")), None
    )
    past = verb is not None and verb.tag in ("VBN", "VBD")
    if letters == "d":
        if verb is not None and verb.lower == "better":
            return "had"
        either = verb is not None and verb.lower == verb.lemma  # put, come
        return "had" if past and not (either and clitic.tag == "MD") else "would"
    if verb is None or not past:
        return "is"
    if verb.lower in _ALWAYS_PERFECT:
        return "has"
    if verb.child("agent"):
        return "is"
    takes_object = verb.child("dobj", "ccomp") is not None
    return "has" if takes_object or clitic.relation == "aux" else "is"


def finite_verbs(subject: Token) -> list[Token]:
    """Return the verbs that agree with a subject: they [sell] bread and [have] hired staff."""
    if subject.relation not in ("nsubj", "nsubjpass") or subject.child("conj"):
        return []
    finite: list[Token] = []
    verb = subject.head
    if verb is None or _is_small_clause(verb, subject):
        return finite
    while verb is not None and verb.child("nsubj", "nsubjpass") in (subject, None):
        auxiliary = verb.child("aux", "auxpass")
        # After an auxiliary, a bare second verb shares it: they will [come] and [stay].
        shares = finite and finite[-1].relation in ("aux", "auxpass") and verb.tag == "VB"
        if auxiliary or not shares:
            finite.append(auxiliary or verb)
        verb = verb.child("conj")
    return finite


def _is_small_clause(verb: Token, subject: Token) -> bool:
    """Accepts: let [them] go. Refuses: say [they] go."""
    if subject.lower in ("them", "me", "us", "'em", "em"):
        return True
    above = verb.head.lemma if verb.head is not None and verb.relation == "ccomp" else ""
    causative = above in ("let", "make", "help", "watch", "have")
    return causative and verb.tag == "VB" and not verb.child("aux", "mark")
