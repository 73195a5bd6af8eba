"""Who does what in a clause, also where the subject is only understood."""

from collections.abc import Iterator

from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.verbs import causality, is_subject_control
from corefsieve.mentions.roles import NOMINAL_POS, SUBJECTS, VERBAL_POS

_CONTROL_FROM_PHRASE = WordClass("controllers-after-preposition")
_CONTROL_OF_GERUND = WordClass("object-controls-gerund")
_REGARDING = WordClass("verbs-with-predicate-after-as")
_IMPRESSING = WordClass("verbs-of-impression")
_PURPOSES = WordClass("nouns-of-purpose")
_RELATIVE_TAGS = ("WP", "WDT")
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
# No clause is nested deeper in real prose; a run-on list can be, and must not cost its square.
MOST_STEPS = 24
_STEPS = range(MOST_STEPS)


def understood_subject(verb: Token) -> Token | None:
    """Return the head of the verb's subject, through coordination, control and relatives.

    [Ann] sat down and wrote. Ann told [Eve] to write. [the clerk] who wrote
    """
    for _ in _STEPS:
        above = verb.head
        for subject in verb.children:
            if subject.relation in SUBJECTS:
                is_relative = verb.relation == "relcl" and subject.tag in _RELATIVE_TAGS
                return above if is_relative else subject
        if above is None or _is_command(verb, above):
            return None
        if verb.relation == "conj" and verb.tag in _FINITE_TAGS and not is_finite(above):
            # "Ann asked Eve to stay and thanked her": a tensed verb pairs with a tensed one.
            above = next(filter(is_finite, verbs_above(above)), above)
        if above.lower == "as" and (host := _verb_before_as(verb)):
            if host.lemma not in _IMPRESSING and (target := host.child("dobj")):
                return target
            verb = host
            continue
        if verb.relation == "acl" and above.lower in _PURPOSES and (joint := above.head):
            if joint.lower == "in" and joint.head and joint.head.pos in VERBAL_POS:
                verb = joint.head
                continue
        if verb.relation in {"acl", "relcl"}:
            return above if verb.tag in {"VBG", "VBN"} else _agent_of_noun(above, verb)
        if controller := _controller(verb, above):
            return controller
        if verb.relation == "pcomp" and above.head is not None:
            above = above.head
        elif verb.relation not in {"conj", "xcomp", "advcl", "acomp", "oprd", "ccomp", "dep"}:
            return None
        if above.pos in NOMINAL_POS:
            return None
        verb = above
    return None


def _agent_of_noun(noun: Token, verb: Token) -> Token | None:
    """[Ann's] plan to leave. Ann gave [Eve] permission to leave."""
    giving = noun.head if noun.relation == "dobj" and not is_finite(verb) else None
    if giving is None or noun.child("poss") or not giving.child("dative"):
        return noun.child("poss")
    return giving.child("nsubj" if is_subject_control(noun.lemma) else "dative")


def _verb_before_as(word: Token) -> Token | None:
    """Return the verb that makes a word after "as" a predicate, with a subject of its own.

    Accepts: Ann regards Eve as [proud]; Ann strikes Eve as a [fool].
    Refuses: Ann used Eve as a [shield].
    """
    joint = word.head
    verb = joint.head if joint and joint.lower == "as" and joint.relation == "prep" else None
    return verb if verb and (verb.lemma in _REGARDING or verb.lemma in _IMPRESSING) else None


def _controller(verb: Token, above: Token) -> Token | None:
    """Return the phrase that supplies a silent subject, unless the higher subject does.

    Ann told [Eve] to go. Ann pleaded with [Eve] to go. Ann kept [Eve] from going.
    Losing annoyed [Eve]. To lose was hard for [Eve]. It was rude of [Eve] to go.
    """
    relation, found = verb.relation, None
    if relation == "csubj":
        for joint in (*above.children, *(above.child("acomp") or above).children):
            if joint.lower == "for" and above.lemma == "be":
                return joint.child("pobj")
        return above.child("dobj") if causality(above.lemma) > 0 else None
    if relation == "pcomp":
        if (host := above.head) and above.lower in {"from", "into", "of", "for"}:
            is_judged = above.lower == "for" and causality(host.lemma) < 0
            found = host.child("dobj") if is_judged or host.lemma in _CONTROL_OF_GERUND else None
    elif relation in {"xcomp", "ccomp", "oprd"} and not is_subject_control(above.lemma):
        is_question = above.lemma == "ask" and verb.children and verb.children[0].tag[0] == "W"
        found = None if is_question else above.child("dobj")
    if not found and relation in {"xcomp", "advcl"} and verb.tag == "VB":
        quality = above.child("acomp") if above.lemma == "be" else None
        of, subject = quality and quality.child("prep"), above.child("nsubj")
        if of and of.lower == "of" and subject and subject.lower == "it":
            found = of.child("pobj")
        for joint in above.children:
            if f"{above.lemma} {joint.lower}" in _CONTROL_FROM_PHRASE and joint.last < verb.index:
                found = joint.child("pobj")
    return found if found and found.index < verb.index else None


def _is_command(verb: Token, above: Token) -> bool:
    """Tell an order that was hung on a statement. Refuses: She will [come] and [ask] her."""
    return (
        verb.tag == "VB"
        and verb.relation in {"conj", "dep", "ccomp"}
        and above.tag == "VBZ"
        and not verb.child("aux")
        and not above.child("xcomp", "cc")
    )


def is_finite(verb: Token) -> bool:
    if verb.tag in _FINITE_TAGS:
        return True
    for child in verb.children:
        if child.tag in _FINITE_TAGS and child.relation in {"aux", "auxpass"}:
            return True
    return False


def verb_above(token: Token) -> Token | None:
    """Return the head of the innermost clause around a word."""
    above = token.head
    for _ in _STEPS:
        if above is None or above.pos in VERBAL_POS:
            return above
        above = above.head
    return None


def predicates_above(token: Token) -> Iterator[Token]:
    """Yield the verbs around a word, and the adjectives that have a subject of their own.

    Ann thinks Eve [proud] of herself. Ann regards Eve as [proud] of herself.
    """
    above = token.head
    for _ in _STEPS:
        if above is None:
            return
        has_subject = above.relation == "oprd" or above.child(*SUBJECTS) or _verb_before_as(above)
        if above.pos in VERBAL_POS or has_subject:
            yield above
        above = above.head


def verbs_above(token: Token) -> Iterator[Token]:
    """Yield the heads of the clauses around a word, innermost first."""
    above = token.head
    for _ in _STEPS:
        if above is None:
            return
        if above.pos in VERBAL_POS:
            yield above
        above = above.head
