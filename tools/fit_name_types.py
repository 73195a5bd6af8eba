"""Refit the weights that give a name its type, and write `lexicon/data/name-types.txt`.

    python -m tools.fit_name_types ../shared/data

GUM train gives types. ECB+, GAP and the pronouns of `wide/train` each narrow a name down to some
types. Run it twice after a change to the clues, since a name's other forms are judged by the
weights in use. Only numbers are kept.
"""

import json
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import logsumexp

from corefsieve import Resolver, formats
from corefsieve.document.offsets import token_range
from corefsieve.document.traits import ENTITY_TYPES
from corefsieve.evaluation.runs import unlabelled
from corefsieve.formats.benchmarks import read_items
from corefsieve.lexicon.tables import DATA
from corefsieve.mentions.name_traits import NameUses
from tools.corpora import Corpora, command_line

HEADER = """\
# The log odds that each clue of mentions/name_evidence.py adds to each type of a name.
# Written by tools.fit_name_types.
"""
SOMEONE = ("person",)
THINGS = tuple(kind for kind in ENTITY_TYPES if kind != "person")
ECB_TYPES = {
    "HUMAN_PART_PER": SOMEONE,
    "HUMAN_PART_ORG": ("organization",),
    "LOC_GEO": ("place",),
    "LOC_FAC": ("place",),
    "NON_HUMAN_PART": ("object", "abstract", "substance", "animal", "plant", "organization"),
}
BY_PRONOUN = dict.fromkeys(("he", "him", "his", "she", "her"), SOMEONE) | {"it": THINGS}
RARE = 8  # a clue of fewer names gets no weight
SHRINKAGE, PRIOR, SMALLEST = 0.5, 1.5, 0.25
# Labels that allow several types would let the rare ones soak up chance patterns.
RESTRAINT = np.array([4 if k in ("animal", "plant", "substance") else 1 for k in ENTITY_TYPES])


def labelled(corpora: Corpora) -> Iterator[tuple]:
    """Yield each document with ranges of characters, and the types that each can have."""
    parse, data = corpora.reader.parse, corpora.data
    for gold in (*corpora.gold("gum"), *formats.read(data / "ecbplus/train", warn=str)):
        spans = (span for cluster in gold.clusters for span in cluster)
        yield parse(unlabelled(gold)), [
            (gold.words[span.start].start, gold.words[span.end - 1].end, kinds)
            for span in spans
            if (kinds := (span.type,) if span.type in ENTITY_TYPES else ECB_TYPES.get(span.type))
        ]  # fmt: skip
    for item in list(read_items("gap", data / "gap/train", warn=print))[:800]:
        yield parse(item.text), [(*each.range, SOMEONE) for each in item.candidates]
    for path in sorted((data / "wide/train").glob("*.jsonl")):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            text, ranges = record["text"], []
            for entity in record["entities"]:
                word = text[slice(*entity["pronouns"][0])].lower().replace("its", "it")
                ranges += [(*at, BY_PRONOUN[word]) for at in entity["names"] if word in BY_PRONOUN]
            yield parse(text), ranges


def examples(corpora: Corpora) -> Iterator[tuple[dict[str, float], tuple[str, ...]]]:
    """Yield the clues of each labelled name, once a document, with its possible types."""
    resolver = Resolver(sieves=[])
    for document, ranges in labelled(corpora):
        names = [m for m in resolver.resolve(document).resolution.mentions if m.name]
        types = {token_range(document, a, b): kinds for a, b, kinds in ranges if a < b}
        uses = NameUses(names, resolver.scheme.entity_labels)
        for key, mentions in uses.uses.items():
            spans = ((m.start, end) for m in mentions for end in {m.end, m.head.index + 1})
            if votes := Counter(types[span] for span in spans if span in types):
                yield uses.clues(key), votes.most_common(1)[0][0]


def fit(rows: list[tuple[dict[str, float], tuple[str, ...]]]) -> dict[str, np.ndarray]:
    """Fit a logit in which any of a name's possible types counts as right."""
    counts = Counter(clue for clues, _ in rows for clue in clues)
    names = sorted(clue for clue, count in counts.items() if count >= RARE)
    values = csr_matrix([[clues.get(name, 0) for name in names] for clues, _ in rows])
    barred = np.array([[0 if k in kinds else -1e4 for k in ENTITY_TYPES] for _, kinds in rows])
    # A clue that names a type starts out in its favour, which matters for the rare ones.
    prior = np.array([[name.endswith(k) for k in ENTITY_TYPES] for name in names]) * PRIOR

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        moved = flat.reshape(prior.shape)
        scores = values @ (prior + moved)
        every, right = (logsumexp(s, axis=1, keepdims=True) for s in (scores, scores + barred))
        slope = values.T @ (np.exp(scores - every) - np.exp(scores + barred - right))
        size = np.sqrt(moved**2 + 1e-3)  # a smooth absolute value, which keeps most weights at 0
        penalty = SHRINKAGE * (RESTRAINT * size + moved**2 / 4).sum()
        slope += SHRINKAGE * (RESTRAINT * moved / size + moved / 2)
        return (every - right).sum() + penalty, slope.ravel()

    found = minimize(loss, np.zeros(prior.size), jac=True, method="L-BFGS-B").x
    return dict(zip(names, prior + found.reshape(prior.shape), strict=True))


def save(weights: dict[str, np.ndarray]) -> None:
    lines = []
    for clue, row in weights.items():
        pairs = sorted(zip(row, ENTITY_TYPES, strict=True), reverse=True)
        if cells := [f"{kind}={weight:.1f}" for weight, kind in pairs if abs(weight) >= SMALLEST]:
            lines.append(f"{clue}: {' '.join(cells)}\n")
    (DATA / "name-types.txt").write_text(HEADER + "".join(lines), "utf-8")


if __name__ == "__main__":
    arguments = command_line(__doc__).parse_args()
    save(fit(list(examples(Corpora(arguments.data, arguments.cache)))))
