"""Refit the weights and confidences of the presets on the train splits.

    python -m tools.fit_weights ../shared/data

OntoGUM train fits every table of `ontonotes`. The wide set and the working texts add to the tables
of pronouns, and the text that `neural-large` labels to those of nouns and things. LitBank, GAP and
TNE add to the table of "he" and "she". Half of CANARD fits `follow-up`. The other presets start
from those weights. Confidences, and how far `rewrite` trusts a name, are fitted on held-out folds.
Each choice depends on the links before it, so after a large change run it twice. Only numbers are
kept.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from corefsieve import Resolver
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text, write_text
from corefsieve.learning.fitting.confidence import Table, fit_held_out
from corefsieve.learning.fitting.logit import Choice
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.factors import catalogues
from corefsieve.schemes.loading import DEFAULT, PRESETS
from corefsieve.schemes.writing import commented, differences
from tools.conjunctions import find_conjunctions, with_conjunctions
from tools.corpora import CORPORA, Corpora, command_line
from tools.trust import fit_trust

MARK = "# Fitted on train splits by tools/fit_weights.py."
HEADER = f"""{MARK}
# Weights are points, of which 100 are one unit of log odds.
# A confidence is [precision at no margin, log odds added by 100 points of margin].
"""
PRONOUNS = ("he-she", "it", "they")
NOUNS = ("relaxed-head", "relaxed-string", "description", "demonstrative", "verb-it", "verb-noun")
CONJUNCTIONS = {"he-she": 8, "it": 32, "they": 32}  # the most for each table
NOVELS = "litbank"
FOLDS = 3
WORKING = 2.0  # how much a label counts in whole documents, which is what users bring
WIDE = 0.8  # how much a label of the wide set counts
TAUGHT = 0.3  # how much a label by `neural-large` counts
SPARSITY = 1.5  # the likelihood that a weight must earn for each 100 points
# What English is known to do, where the train splits have too few cases to show it. The fit starts
# from these points instead of from zero.
STRUCTURE = {
    "accuses": -800,
    "acts-for-another": -400,
    "animal-does": 250,
    "announced-topic": 350,
    "body-part": -150,
    "can-be-damaged": 200,
    "described-by-with": 300,
    "head-of-own-clause": -300,
    "head-of-relative-clause": 100,
    "only-one-to-act": 150,
    "resumed": 150,
    "subject-of-echoed-verb": 350,
    "unlikely-anaphor": -600,
    "verb-needs-person": 350,
    "warned": 300,
}
PRIORS: dict[str, dict[str, float]] = {
    "he-she": {
        "accuses": -800,
        "acts-for-another": -400,
        "head-of-relative-clause": 200,
        "hears": 200,
        "implicit-cause": 200,
        "named-before-spouse": 500,
        "named-in-own-words": -700,
        "object-concerned": 350,
        "unlikely-anaphor": -600,
        "warned": 600,
        "object-of-conjoined-verb": 150,
        "new-subject": 120,
        "new-subject-over-possessive": 250,
        "subject-of-reporting-verb": 150,
    },
    "it": STRUCTURE | {"group-reports": 150, "owns-part": 200},
    "they": STRUCTURE
    | {
        "singular-beside-people": -300,
        "singular-beside-plural": -350,
        "singular-they-in-past": -300,
    },
    "relaxed-head": {
        "defines-topic": 200,
        "other-bearer": -300,
        "other-class": -250,
        "other-name": -150,
        "other-place": -300,
        "new:equated": 100,
    },
    "follow-up": {
        "aside": -150,
        "asked-for-it": 450,
        "asked-for-person": 100,
        "asked-last-it": 250,
        "asked-last-they": 200,
        "kind-in-question": 600,
        "only-asked-after": -200,
        "only-in-answers": -200,
        "other-number": -400,
        "person-for-it": -300,
        "person-for-they": -200,
        "place-for-they": -150,
        "repeated": 50,
        "same-pronoun-before": 150,
        "subject-of-answer": 100,
        "subject-of-question": 200,
        "thing-for-person": -250,
        "time": -300,
        "topic-person": 300,
        "topic-they": 300,
    },
    "verb-it": {"verb-done": 500},
    "verb-noun": {"plain-nominalisation": 350},
    "description": {
        "defines-topic": 300,
        "topic-renamed": 250,
        "general-organization": 150,
        "epithet": 450,
        "named-firm": 380,
        "named-group": 450,
        "subject-of-study": 400,
        "title-of-name": 350,
        "trade-of-subject": 400,
        "pointed-at": 250,
        "new:equated": 150,
    },
}


class Source(NamedTuple):
    """Documents, how much each counts, the tables that they help to fit, and whether they judge."""

    examples: list[Example]
    importance: float
    tables: Container[str] | None = None  # all of them
    judges: bool = True


Noted = list[tuple[Example, Source, dict[str, list[Choice]]]]


def further(corpora: Corpora, tables: list[str] | None) -> Iterator[Source]:
    """Yield what helps to fit the default preset, besides its own corpus."""
    genres = corpora.working()
    sizes = {
        genre: sum(len(e.unlinked) + sum(map(len, e.clusters)) for e in examples)
        for genre, examples in genres.items()
    }
    mean = sum(sizes.values()) / len(sizes)
    for genre, size in sizes.items():
        yield Source(genres[genre], WORKING * min(mean / size, 2.0), PRONOUNS)
    for examples in corpora.wide().values():
        yield Source(examples, WIDE, PRONOUNS)
    yield Source(corpora.taught(), TAUGHT, (*NOUNS, "it", "they"), False)
    if not tables or "he-she" in tables:
        yield Source(corpora.of("litbank"), 0.3, ("he-she",), False)
        yield Source(corpora.gap(), 1.0, ("he-she",), False)
        yield Source(corpora.tne(slice(200)), 0.5, ("he-she",), False)
    yield Source(corpora.canard(), 1.0, ("follow-up",))


def note(scheme: Scheme, sources: Iterable[Source]) -> Noted:
    """Resolve each document, and keep the choices that the sieves faced in it."""
    resolver = Resolver(scheme)
    return [
        (example, source, collect_choices(resolver, [example], source.importance))
        for source in sources
        for example in source.examples
    ]


def refit(scheme: Scheme, noted: Noted, tables: Container[str] | None) -> Scheme:
    """The default preset starts from the priors and finds conjunctions. Others start from it."""
    choices: defaultdict[str, list[Choice]] = defaultdict(list)
    for _, source, seen in noted:
        for table in seen:
            if all(wanted is None or table in wanted for wanted in (tables, source.tables)):
                choices[table] += seen[table]
    if scheme.name != DEFAULT:
        return with_weights(scheme, load_scheme(DEFAULT), choices, 4.0, SPARSITY)
    for table in choices.keys() & CONJUNCTIONS:
        names = find_conjunctions(choices[table], CONJUNCTIONS[table], catalogues()[table].find)
        choices[table] = with_conjunctions(choices[table], names)
    priors = scheme.model_copy(update={"weights": PRIORS})
    return with_weights(scheme, priors, choices, 2.0, SPARSITY, firmly=True)


def folds(scheme: Scheme, noted: Noted, tables: Container[str] | None) -> list[Scheme]:
    """Fit the scheme once without each fold, so that confidences are measured on unseen text."""
    return [
        refit(scheme, [each for at, each in enumerate(noted) if _fold(at) != fold], tables)
        for fold in range(FOLDS)
    ]


def _fold(number: int) -> int:
    return number // 6 % FOLDS  # neighbours are often pieces of one text


def held_out(schemes: list[Scheme], noted: Noted, **changes: Any) -> list[tuple[Resolver, Example]]:
    resolvers = [Resolver(_without_reporting(each).model_copy(update=changes)) for each in schemes]
    return [
        (resolvers[_fold(at)], example)
        for at, (example, source, _) in enumerate(noted)
        if source.judges
    ]


def _without_reporting(scheme: Scheme) -> Scheme:
    plain = {table: weights for table, weights in scheme.weights.items() if table != "reporting"}
    return scheme.model_copy(update={"weights": plain})


def with_listeners(name: str, measured: Table) -> Table:
    """Only the novels have enough tags that name a listener, so their measure serves all."""
    if name == NOVELS:
        return measured
    told = load_scheme(NOVELS).confidence["speaker-name"]["told"]
    return measured | {"speaker-name": measured.get("speaker-name", {}) | {"told": told}}


def fit(name: str, corpora: Corpora, tables: list[str] | None) -> None:
    """Refit some tables of a preset, or all, and then measure its confidences."""
    scheme, base, examples = load_scheme(name), load_scheme(DEFAULT), corpora.of(name)
    others = further(corpora, tables) if name == DEFAULT else ()
    noted = note(scheme, [Source(examples, 1.0), *others])
    partial, scheme = folds(scheme, noted, tables), refit(scheme, noted, tables)
    measured = with_listeners(name, fit_held_out(held_out(partial, noted)))
    scheme = scheme.model_copy(update={"confidence": measured})
    if scheme.singletons and (not tables or "reporting" in tables):
        scheme = with_reporting(_without_reporting(scheme), base, examples)
    if name == DEFAULT:
        base = base.model_copy(update={"weights": {}, "confidence": {}})
        fit_trust(held_out(partial, noted, confidence=measured))
    save(name, scheme, base)


def save(name: str, scheme: Scheme, base: Scheme) -> None:
    changes = differences(scheme, base)
    changes["weights"] = {
        table: dict(sorted(weights.items()))
        for table, weights in sorted(changes["weights"].items())
    }
    fitted = commented({table: changes[table] for table in ("weights", "confidence")}, {})
    path = PRESETS / f"{name}.toml"
    write_text(path, read_text(path).split(MARK)[0] + HEADER + fitted)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--schemes", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--tables", nargs="+", help="refit only these tables")
    arguments = parser.parse_args()
    corpora = Corpora(arguments.data, arguments.cache)
    for name in arguments.schemes:
        fit(name, corpora, arguments.tables)


if __name__ == "__main__":
    main()
