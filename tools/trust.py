"""Fitting how far `rewrite` trusts a chain of links. Only numbers are kept."""

from collections.abc import Iterable, Iterator

from corefsieve import Resolver
from corefsieve.evaluation.gold import Example
from corefsieve.evaluation.working import Key
from corefsieve.files import write_text
from corefsieve.learning.fitting.logit import Choice, fit_table
from corefsieve.views.rewrite.names import Names
from corefsieve.views.rewrite.rewriter import kind_of
from corefsieve.views.rewrite.trust import WEIGHTS, evidence

HEADER = """# Fitted by tools/fit_weights.py on OntoGUM train (Zhu, Pradhan and Zeldes 2021), and
# on model-labelled texts of many kinds.
# Weights are points, of which 100 are one unit of log odds; trust.py defines the factors.
version = 1

[weights]
"""
# Long texts have too few such cases to show it: a pronoun with nothing else to mean is a safe
# one, and a pet can be "he" or "she". A woman's name or a drug's for "he" is rare, but absurd.
PRIORS = {
    "alone-in-reach": 100.0,
    "he-she-to-type-animal": 150.0,
    "nothing-says-person": -400.0,
    "noun-clashes": -50.0,
    "other-gender": -300.0,
    "taken-by-ungendered": -100.0,
    "they-after-anyone": -100.0,
    "they-to-office": -300.0,
    "they-to-one-in-past": -200.0,
}
# OntoGUM knows a name only by its exact span, so for third-person pronouns the other sets lead.
STRICT = 0.3


def choices(resolver: Resolver, example: Example) -> Iterator[Choice]:
    """Yield each chain against not replacing. It is right if the key knows the name."""
    resolution = resolver.resolve(example.document).resolution
    names, labels = Names(resolution), example.labels(resolution.mentions)
    key = Key(example, names)
    for mention in filter(kind_of, resolution.mentions):
        if mention.kind == "name" or mention.form == "demonstrative" or names.is_follow_up(mention):
            continue
        is_labelled = mention in labels or (mention.start, mention.end) in example.unlinked
        if not (example.complete or (is_labelled and mention.kind == "pronoun")):
            continue
        if mention.family and names.quotation_at(mention.head) is not None and not example.complete:
            continue  # quoted words stay by default, and are harder than the rest
        for way in names.chains_from(mention):
            if way.strength not in (0, 1) and (mention.kind == "pronoun" or way.end.proper):
                right = key.accepts(mention, way.end)
                factors = evidence(mention, way, resolution, names.cluster_of)
                is_strict = example.complete and "first-link" in factors
                yield Choice([factors, {}], [right, not right], STRICT if is_strict else 1.0)


def fit_trust(runs: Iterable[tuple[Resolver, Example]]) -> None:
    """Each resolver must not have been fitted on its example."""
    write_trust([choice for run in runs for choice in choices(*run)])


def write_trust(seen: list[Choice]) -> None:
    weights = fit_table(seen, PRIORS, stiffness=3, sparsity=6, firm=PRIORS)
    write_text(WEIGHTS, HEADER + "".join(f"{name} = {w}\n" for name, w in weights.items() if w))
