"""The place that a phrase fills beside a word, and the class of thing that it puts there."""

from corefsieve.document.mention import Mention
from corefsieve.lexicon.nouns import noun
from corefsieve.mentions.roles import first_conjunct

_CLASS_OF_TYPE = {"person": "person", "organization": "group", "place": "location", "time": "time"}
_OF_NAMES = ("name", *_CLASS_OF_TYPE.values())


def frame_of(mention: Mention) -> str:
    """Name the frame: [it] leaks, "subject leak"; [its] roof or the roof of [it], "owner roof"."""
    word, head = mention.governor, mention.head
    if word is None or mention.kind == "verb":
        return ""
    if head.relation == "conj":
        head = first_conjunct(head)
    if mention.role == "possessor":
        return f"owner {word.lemma}"
    if head.relation in {"dobj", "nsubjpass"}:
        return f"object {word.lemma}"
    if head.relation == "nsubj":
        predicate = word.child("acomp", "attr") if word.lemma == "be" else None
        return f"described {predicate.lemma}" if predicate else f"subject {word.lemma}"
    if head.relation == "dative":
        return f"oblique {word.lemma} to"
    if head.relation == "pobj" and head.head is not None:
        if mention.role == "complement" and head.head.lower == "of":
            return f"owner {word.lemma}"
        if head.head.relation == "agent":
            return f"subject {word.lemma}"
        return f"oblique {word.lemma} {head.head.lower}"
    return ""


def nouns_of(mention: Mention, filler: str = "") -> tuple[str, ...]:
    """Return the words under which a phrase's habits are known: "valve", or else "*artifact"."""
    filler = filler or filler_of(mention)
    is_common = mention.kind == "nominal" or (mention.kind == "name" and filler not in _OF_NAMES)
    return (mention.head.lemma, f"*{filler}") if is_common else (f"*{filler}",)


def filler_of(mention: Mention) -> str:
    """Return the phrase's class: "artifact" for a valve, "group" for Acme Ltd, "person" for she."""
    if mention.kind == "name":
        # "The Education Addendum" is what any addendum is.
        entry = noun(mention.head.lemma) if mention.definiteness == "definite" else None
        if entry and entry.type in {"abstract", "object", "event"}:
            return entry.category
        return _CLASS_OF_TYPE.get(mention.traits.type, "name")
    if mention.kind == "nominal":
        entry = noun(mention.head.lemma)
        if entry is None:
            return ""
        if entry.type == "object" and entry.category == "person":
            return "artifact"  # a printer or a monitor was a person first
        return (
            "person" if entry.personhood > 0.6 else _CLASS_OF_TYPE.get(entry.type, entry.category)
        )
    if mention.form == "demonstrative":
        return "this"
    if mention.family in {"it", "they"}:
        return mention.family
    return "person" if mention.family else ""
