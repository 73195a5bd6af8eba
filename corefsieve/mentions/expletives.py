"""Recognising an "it" that refers to nothing."""

from corefsieve.document.parsed import Token
from corefsieve.mentions.roles import SUBJECTS

_WEATHER = frozenset("rain snow hail drizzle thunder pour sleet".split())
_RAISING = frozenset("seem appear happen turn follow occur matter take look sound".split())


def expletive_use(it: Token, tokens: list[Token]) -> str | None:
    """Return "weather", "extraposed" or "cleft" for an "it" that only fills a slot.

    Accepts: [It] is dangerous to climb trees.
    Refuses: I tried the soup. [It] was too salty.
    """
    verb = it.head
    if verb is None or it.relation not in SUBJECTS:
        return None
    if verb.lemma in _WEATHER:
        return "weather"
    predicate = verb.child("acomp", "attr")
    if predicate is not None and predicate.pos != "ADJ":
        clause = predicate.child("relcl") or verb.child("ccomp", "relcl")
        named = clause is not None and any(child.tag == "WP" for child in clause.children)
        return "cleft" if named else None
    clauses = [*verb.children, *(predicate.children if predicate else ())]
    has_clause = any(
        child.relation in ("ccomp", "xcomp") and child.index > verb.index for child in clauses
    )
    if has_clause and (predicate or verb.lemma in _RAISING or it.relation == "nsubjpass"):
        return "extraposed"
    return None
