"""What a scheme has learnt, in words for someone who has not read its file."""

from collections.abc import Iterator

from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.learning.adaptation.draft import Draft
from corefsieve.schemes.writing import differences

_CLEAR_MOVE = 100  # points
# What each switch says when it is on, and when it is off.
_SWITCHES = {
    "singletons": ("Things mentioned only once are marked.", "Things mentioned once are left out."),
    "relative_pronouns": ('"Who" and "which" are marked.', '"Who" and "which" are left out.'),
    "extraposed_it": ('The "it" of "it is hard to say" is marked.', 'An empty "it" is left out.'),
    "generic_you": ('A "you" that means anyone is marked.', 'A general "you" is left out.'),
    "terms": ("A repeated term is one entity.", "A repeated term need not be one entity."),
    "possessive_marker": ("A mention takes in its 's.", "A mention stops before its 's."),
    "relative_clauses": ("A mention takes in its clause.", "A mention stops before its clause."),
    "comments": ("A mention takes in what commas set off.", "A mention stops at a comma."),
    "generics": ('Kinds, as in "owls hunt", are linked.', "Kinds are not linked."),
    "indefinite_anaphors": ('A phrase with "a" can refer back.', '"A" starts a new entity.'),
}  # fmt: skip
_VERBS = {"none": "left out", "head": "marked alone", "clause": "marked with its clause"}
_CHOICES = {
    "kinds": "The kinds of phrase that are marked: {}.",
    "types": "The types of entity that are marked: {}.",
    "compound_modifiers": 'Nouns before a noun, as in "Lisbon flight", that are marked: {}.',
    "extent": "Mentions are {} phrases.",
    "apposition": 'The two phrases of "Ann, the mayor" are {}.',
    "predication": 'In "Ann is the mayor", "the mayor" is {}.',
}


def lessons(draft: Draft) -> Iterator[str]:
    changes = differences(draft.scheme, draft.base)
    settings = {k: v for t in ("mentions", "spans", "links") for k, v in changes.get(t, {}).items()}
    for name, value in (changes | settings).items():
        if name in _SWITCHES:
            yield _SWITCHES[name][not value]
        elif name == "verbs":
            yield f"A verb that is referred to is {_VERBS[value]}."
        elif name in _CHOICES:
            listed = ", ".join(value) or "all" if isinstance(value, list) else value
            yield _CHOICES[name].format(listed)
    for name in draft.base.sieves:
        if name not in draft.scheme.sieves:
            yield f"The rule '{name}' did more harm than good, and is switched off."
    for name, sieve in changes.get("sieve", {}).items():
        yield f"The rule '{name}' now looks back {sieve['window']} sentences."
    yield from draft.lessons
    before = draft.base.weights.get("reporting", {})
    after = draft.scheme.weights.get("reporting", {})
    for name in ENTITY_TYPES:
        factors = [f"type-{name}", f"may-be-{name}", *["personhood"] * (name == "person")]
        move = sum(after.get(factor, 0) - before.get(factor, 0) for factor in factors)
        if abs(move) >= _CLEAR_MOVE:
            change = "more" if move > 0 else "less"
            yield f"Entities of the type '{name}' are marked {change} often."
    if count := sum(map(len, changes.get("weights", {}).values())):
        yield f"{count} weights were fitted again. The scheme's file says what each one means."
