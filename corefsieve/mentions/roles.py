"""The grammatical role of a phrase, and the clause structure around it."""

from corefsieve.document.mention import Role
from corefsieve.document.parsed import Token
from corefsieve.lexicon.classes import WordClass

SUBJECTS = ("nsubj", "nsubjpass")
_ROLES: dict[str, Role] = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "csubj": "subject",
    "dobj": "object",
    "dative": "indirect",
    "oprd": "predicate",
    "acomp": "predicate",
    "poss": "possessor",
    "appos": "apposition",
    "compound": "modifier",
    "nmod": "modifier",
    "amod": "modifier",
    "nummod": "modifier",
    "npadvmod": "adverbial",
    "advmod": "adverbial",
    "intj": "adverbial",
}
_CALLING = WordClass("calling-verbs")
NOMINAL_POS = frozenset(("NOUN", "PROPN", "PRON", "NUM", "DET"))
VERBAL_POS = frozenset(("VERB", "AUX"))


def first_conjunct(token: Token) -> Token:
    """Return the conjunct that carries the relation of a whole coordination."""
    while token.relation == "conj" and token.head is not None:
        token = token.head
    return token


def role_of(token: Token) -> tuple[Role, Token | None]:
    """Return the role of the phrase that this word heads, and the word that governs it."""
    if token.relation == "conj":
        token = first_conjunct(token)
    governor = token.head
    if governor is None:
        return "fragment", None
    relation = token.relation
    if relation == "pobj":
        preposition = first_conjunct(governor)
        while preposition.head is not None and preposition.head.pos == "ADP":
            preposition = preposition.head
        host = preposition.head
        if preposition.relation == "dative":
            return "indirect", host
        return ("complement" if host and host.pos in NOMINAL_POS else "oblique"), host
    if relation == "attr":
        return ("existential" if has_expletive(governor) else "predicate"), governor
    if relation == "oprd" and governor.tag != "VBN" and not governor.child("dobj", "ccomp"):
        if governor.lemma in _CALLING:
            return "object", governor  # "I called Ann" names nobody
    return _ROLES.get(relation, "fragment"), governor


def has_expletive(verb: Token) -> bool:
    """Tell "there is" and "there seems to be" from other clauses."""
    if verb.relation == "xcomp" and verb.head is not None and verb.head.child("expl"):
        return True
    return verb.child("expl") is not None


def is_singular_verb(verb: Token | None) -> bool:
    """Accepts: It [has] gone; it was [sold]. Refuses: They [have] gone; it [went]."""
    finite = verb and (verb.child("aux", "auxpass") or verb)
    return finite is not None and (finite.tag == "VBZ" or finite.lower == "was")
