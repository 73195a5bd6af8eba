"""What a scheme has learnt, in words for someone who has not read its file."""

from collections.abc import Callable, Iterator, Sequence

from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.learning.adaptation.conventions import Counts
from corefsieve.learning.adaptation.draft import Draft, with_setting
from corefsieve.lexicon.nouns import hypernyms
from corefsieve.schemes import Scheme
from corefsieve.schemes.writing import differences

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
    "bound_pronouns": (
        'The "his" of "each did his best" is marked.',
        'The "his" of "each did his best" is left out.',
    ),
    "split_antecedents": (
        'A "they" for people named apart is marked.',
        'A "they" for people named apart is left out.',
    ),
}  # fmt: skip
_VERBS = {"none": "left out", "head": "marked alone", "clause": "marked with its clause"}
_CHOICES = {
    "kinds": "The kinds of phrase that are marked: {}.",
    "compound_modifiers": 'Nouns before a noun, as in "Lisbon flight", that are marked: {}.',
    "extent": "Mentions are {} phrases.",
    "apposition": 'The two phrases of "Ann, the mayor" are {}.',
    "predication": 'In "Ann is the mayor", "the mayor" is {}.',
}
_PLURALS = {"person": "people", "abstract": "abstract things"}
_FEWEST, _HARDLY, _MOST = 4, 0.15, 0.8


def ranked_lessons(
    draft: Draft, counts: Counts, f1: Callable[[Scheme], float]
) -> list[tuple[str, float]]:
    """Return each lesson with the F1 that is lost if it alone is undone, the largest first."""
    undone = list(_lessons(draft, counts))
    whole = f1(draft.scheme) if undone else 0
    return sorted(((text, whole - f1(without)) for text, without in undone), key=lambda p: -p[1])


def _lessons(draft: Draft, counts: Counts) -> Iterator[tuple[str, Scheme]]:
    scheme, base = draft.scheme, draft.base
    changes, old = differences(scheme, base), base.model_dump()
    for table in ("", "mentions", "spans", "links"):
        for name, value in (changes.get(table, {}) if table else changes).items():
            if text := _said(name, value):
                key = (table, name) if table else (name,)
                yield text, with_setting(scheme, key, old.get(table, old)[name])
    if "sieves" in changes:
        gone = [f"'{name}'" for name in base.sieves if name not in scheme.sieves]
        text = f"Rules that did more harm than good are switched off: {_listed(gone)}."
        yield (
            text if gone else "The surest rules run first.",
            with_setting(scheme, ("sieves",), base.sieves),
        )
    for name, sieve in changes.get("sieve", {}).items():
        usual = with_setting(
            scheme, ("sieve", name, "window"), old["sieve"].get(name, {}).get("window")
        )
        yield f"The rule '{name}' now looks back {sieve['window']} sentences.", usual
    for fact in draft.facts:
        others = scheme.model_copy(update={"lexicon": base.lexicon})
        for other in (each for each in draft.facts if each != fact):
            others = other.added_to(others)
        yield str(fact), others
    moved = changes.get("weights", {})
    if moved.pop("reporting", None) or "types" in changes.get("mentions", {}):
        weights = scheme.weights | {"reporting": base.weights.get("reporting", {})}
        unfitted = with_setting(scheme, ("mentions", "types"), base.mentions.types)
        yield _what_is_marked(counts), unfitted.model_copy(update={"weights": weights})
    if count := sum(map(len, moved.values())):
        weights = scheme.weights | {table: base.weights.get(table, {}) for table in moved}
        text = f"{count} weights for choosing an antecedent were fitted again."
        yield text, scheme.model_copy(update={"weights": weights})


def _said(name: str, value: str | bool | list[str]) -> str:
    if name in _SWITCHES:
        return _SWITCHES[name][not value]
    if name == "verbs":
        return f"A verb that is referred to is {_VERBS[str(value)]}."
    listed = _listed(value) if isinstance(value, list) and name in _CHOICES else value
    return _CHOICES.get(name, "").format(listed)


def _what_is_marked(counts: Counts) -> str:
    """Name the narrowest class of noun, or else the types, that the labels keep to or avoid."""
    marked, seen = counts["marked", "noun"], counts["seen", "noun"]
    classes = [
        key[1].removeprefix("a ")
        for key, count in counts.items()
        if key[0] == "marked" and key[1].startswith("a ") and count >= max(_MOST * marked, _FEWEST)
        if marked - count < _HARDLY * (seen - counts["seen", key[1]])
    ]
    if classes and not {*classes} & {*ENTITY_TYPES}:
        narrowest = min(classes, key=lambda n: (-len(hypernyms(n) & {*classes}), len(n), n))
        return f"Only {_plural(narrowest)} are marked."
    shares = {
        _plural(name): counts["marked", f"type {name}"] / counts["seen", f"type {name}"]
        for name in ENTITY_TYPES
        if counts["seen", f"type {name}"] >= _FEWEST
    }
    absent = [name for name, share in shares.items() if share < _HARDLY * max(shares.values())]
    if len(absent) > len(shares) / 2:
        return f"Only {_listed([name for name in shares if name not in absent])} are marked."
    return (
        f"{_listed(absent).capitalize()} are not marked."
        if absent
        else "The choice of which phrases to report was fitted again."
    )


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2] not in "aeou":
        return f"{noun[:-1]}ies"
    return _PLURALS.get(noun) or noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
