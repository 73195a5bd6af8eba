"""Refit the weights and confidences of the presets on the train splits.

    python -m tools.fit_weights ../shared/data

OntoGUM train fits every table of `ontonotes`. The working texts add to the tables of pronouns, each
genre counting alike. The text that `neural-large` labels adds to those of pronouns and nouns.
LitBank, GAP and TNE add to the table of "he" and "she". Half of CANARD fits `follow-up`. The other
presets start from those weights. Each choice depends on the links before it, so after a large
change run it twice. Only numbers are kept, and no word of any text.
"""

from corefsieve import Resolver
from corefsieve.evaluation.gold import Example
from corefsieve.files import read_text, write_text
from corefsieve.learning.fitting.confidence import fit_confidence
from corefsieve.learning.fitting.refit import with_reporting, with_weights
from corefsieve.learning.fitting.weights import collect_choices
from corefsieve.schemes import Scheme, load_scheme
from corefsieve.schemes.loading import PRESETS
from corefsieve.schemes.writing import commented, differences
from tools.corpora import CORPORA, Corpora, command_line

MARK = "# Fitted on train splits by tools/fit_weights.py."
HEADER = f"""{MARK}
# Weights are points, of which 100 are one unit of log odds.
# A confidence is [precision at no margin, log odds added by 100 points of margin].
"""
PRONOUNS = ("he-she", "it", "they")
NOUNS = ("relaxed-head", "relaxed-string", "description", "demonstrative", "verb-it", "verb-noun")
# Documents, how much each counts, the tables that they help to fit, and whether to measure on them.
Further = tuple[list[Example], float, tuple[str, ...], bool]
TAUGHT = 0.3  # how much a label by `neural-large` counts
SPARSITY = 1.5  # the likelihood that a weight must earn for each 100 points
# What English is known to do, where the train splits have too few cases to show it. The fit starts
# from these points instead of from zero.
STRUCTURE = {
    "announced-topic": 350,
    "can-be-damaged": 200,
    "described-by-with": 300,
    "head-of-own-clause": -300,
    "head-of-relative-clause": 100,
    "only-one-to-act": 250,
    "resumed": 150,
    "subject-of-echoed-verb": 350,
    "verb-needs-person": 100,
}
PRIORS: dict[str, dict[str, float]] = {
    "he-she": {
        "head-of-relative-clause": 200,
        "implicit-cause": 200,
        "object-of-conjoined-verb": 150,
        "new-subject-over-possessive": 250,
        "subject-of-reporting-verb": 150,
    },
    "it": STRUCTURE | {"group-reports": 150, "owns-part": 200},
    "they": STRUCTURE | {"singular-beside-plural": -350},
    "relaxed-head": {
        "defines-topic": 200,
        "other-bearer": -300,
        "other-class": -250,
        "other-name": -150,
        "other-place": -300,
        "new:equated": 100,
    },
    "follow-up": {
        "asked-for-it": 300,
        "asked-for-person": 100,
        "asked-last-it": 150,
        "asked-last-they": 200,
        "other-number": -400,
        "subject-of-question": 200,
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


def further(corpora: Corpora) -> list[Further]:
    genres = corpora.working()
    sizes = {
        genre: sum(len(e.unlinked) + sum(map(len, e.clusters)) for e in examples)
        for genre, examples in genres.items()
    }
    mean = sum(sizes.values()) / len(sizes)
    return [
        *((genres[g], min(mean / size, 2.0), PRONOUNS, True) for g, size in sizes.items()),
        (corpora.taught(), TAUGHT, PRONOUNS + NOUNS, False),
        (corpora.of("litbank"), 0.3, PRONOUNS[:1], False),
        (corpora.gap(), 0.7, PRONOUNS[:1], False),
        (corpora.canard(), 1.0, ("follow-up",), True),
        (corpora.tne(200), 0.5, PRONOUNS[:1], False),
    ]


def fit(
    name: str, examples: list[Example], others: list[Further], tables: list[str] | None
) -> None:
    """Refit some tables of a preset, or all, and then measure its confidences."""
    scheme, base = load_scheme(name), load_scheme("ontonotes")
    stiffness = 4.0
    if name == "ontonotes":
        base, stiffness = base.model_copy(update={"weights": PRIORS, "confidence": {}}), 2.0
    resolver = Resolver(scheme)
    choices = collect_choices(resolver, examples)
    for documents, importance, helped, _ in others:
        seen = collect_choices(resolver, documents, importance)
        for table in helped:
            choices[table] += seen[table]
    chosen = {table: seen for table, seen in choices.items() if not tables or table in tables}
    scheme = with_weights(scheme, base, chosen, stiffness, SPARSITY, name == "ontonotes")
    plain = {table: weights for table, weights in scheme.weights.items() if table != "reporting"}
    judged = examples + [each for documents, *_, judges in others if judges for each in documents]
    measured = fit_confidence(Resolver(scheme.model_copy(update={"weights": plain})), judged)
    scheme = scheme.model_copy(update={"confidence": measured})
    if scheme.singletons and (not tables or "reporting" in tables):
        scheme = with_reporting(scheme.model_copy(update={"weights": plain}), base, examples)
    save(name, scheme, base.model_copy(update={"weights": {}}) if name == "ontonotes" else base)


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
        others = further(corpora) if name == "ontonotes" else []
        fit(name, corpora.of(name), others, arguments.tables)


if __name__ == "__main__":
    main()
