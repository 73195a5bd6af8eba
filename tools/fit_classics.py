"""Fit the learnt classic systems on OntoGUM's train split, and write `classics/learnt.json`.

Run it again after a change to the parser, the mentions or the features. It needs scikit-learn.
"""

import json
from collections import Counter, defaultdict
from itertools import combinations, islice
from pathlib import Path

import numpy as np
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from corefsieve import Candidate, Resolver, classics
from corefsieve.classics import ge
from corefsieve.classics.learners import contestants
from corefsieve.classics.learnt import learnt
from corefsieve.classics.pairs import SOON, Pairs, PairSystem
from corefsieve.evaluation.gold import Example
from tools.corpora import Corpora, command_line

FAMILIES = ("he", "she", "it", "they")
Examples = Counter[tuple[tuple[float, ...], bool]]  # how often these values had this label


class PairReader(PairSystem):
    """Makes no link, and keeps each anaphor's pairs with whether they corefer."""

    name = "soon"

    def __init__(self) -> None:
        self.example: Example
        self.anaphors_seen: list[list[tuple[tuple[float, ...], bool]]] = []
        self._shared: dict = {}  # most pairs are alike, and one copy saves memory

    def anaphors(self, discourse):
        labels, pairs = self.example.labels(discourse.mentions), discourse.table(Pairs)
        for anaphor in pairs.mentions:
            own = labels.get(anaphor, -1)
            judged = ((v, labels.get(m) == own) for m, v in pairs.described(anaphor).items())
            self.anaphors_seen.append([self._shared.setdefault(pair, pair) for pair in judged])
        return ()


class PronounReader(ge.GeHaleCharniak):
    """Counts what the four estimates need, and links each pronoun as the key does."""

    def __init__(self) -> None:
        self.example: Example
        self.places, self.offered, self.right = Counter(), Counter(), Counter()
        self.pronouns = defaultdict(Counter)

    def anaphors(self, discourse):
        self.labels = self.example.labels(discourse.mentions)
        return super().anaphors(discourse)

    def rank(self, anaphor, survivors, discourse):
        mentions, own = list(islice(survivors, ge.CANDIDATES)), self.labels.get(anaphor, -1)
        right = [mention for mention in mentions if self.labels.get(mention) == own]
        if not right:
            return []
        self.places[mentions.index(right[0])] += 1
        self.offered.update(ge.mention_count(mention, discourse) for mention in mentions)
        self.right[ge.mention_count(right[0], discourse)] += 1
        for mention in right:
            self.pronouns[ge.head_class(mention)][anaphor.family] += 1
        return [Candidate(right[0])]

    def estimates(self) -> dict:
        def shares(counts, keys):
            total = counts.total() + 0.1 * len(keys)
            return {key: float(f"{(counts[key] + 0.1) / total:.3g}") for key in keys}

        classes = {"": Counter(), **dict(sorted(self.pronouns.items()))}
        counts = range(ge.MOST_MENTIONS)
        return {
            "distance": list(shares(self.places, range(ge.CANDIDATES)).values()),
            "count": [round((self.right[n] + 1) / (self.offered[n] + 2), 4) for n in counts],
            "pronouns": {name: shares(seen, FAMILIES) for name, seen in classes.items()},
        }


def closest_first(anaphors) -> Examples:
    """Soon's sampling: the nearest antecedent, and every candidate between it and the anaphor."""
    examples: Examples = Counter()
    for pairs in anaphors:
        end = next((n + 1 for n, (_, is_right) in enumerate(pairs) if is_right), 0)
        examples.update((values[: len(SOON)], is_right) for values, is_right in pairs[:end])
    return examples


def bouts(anaphors) -> Examples:
    """Each two contestants of which just one is right, and whether that is the nearer."""
    examples: Examples = Counter()
    for pairs in anaphors:
        if any(is_right for _, is_right in pairs):
            admitted = contestants({n: values for n, (values, _) in enumerate(pairs)})
            for (near, wins), (far, loses) in combinations((pairs[n] for n in admitted), 2):
                if wins != loses:
                    examples[near + far, wins] += 1
    return examples


def as_arrays(examples: Examples):
    values, labels = zip(*examples, strict=True)
    return np.array(values, dtype=float), np.array(labels), np.array(list(examples.values()))


def fit_tree(examples: Examples, leaves: int, verdicts_only: bool = False) -> list:
    """With `verdicts_only`, a test whose two leaves give the same verdict is pruned."""
    values, labels, counts = as_arrays(examples)
    tree = DecisionTreeClassifier(
        criterion="entropy", max_leaf_nodes=leaves, min_weight_fraction_leaf=20 / counts.sum(),
        random_state=0,
    ).fit(values, labels, counts).tree_  # fmt: skip

    def plain(node: int) -> list:
        total = tree.weighted_n_node_samples[node]
        leaf = [round(total * tree.value[node, 0, 1] / tree.value[node].sum()), round(total)]
        if tree.children_left[node] < 0:
            return leaf
        sides = [plain(tree.children_left[node]), plain(tree.children_right[node])]
        verdicts = {2 * side[0] > side[1] if len(side) == 2 else None for side in sides}
        if verdicts_only and verdicts in ({True}, {False}):
            return leaf
        return [int(tree.feature[node]), float(tree.threshold[node]), *sides]

    return plain(0)


def fit_memory(examples: Examples) -> dict:
    """Keep each distinct pair with its counts, and weigh each feature by its gain ratio."""
    values, labels, counts = as_arrays(examples)
    weights = []
    for column in values.T:
        joint = np.array(
            [[counts[(column == v) & (labels == y)].sum() for y in (0, 1)] for v in set(column)]
        )
        gain = mutual_info_score(None, None, contingency=joint)
        weights.append(round(gain / (entropy(joint.sum(axis=1)) or 1), 4))
    pairs = [
        [*(v if v % 1 else int(v) for v in each), linked, linked + examples[each, False]]
        for each in sorted({each for each, _ in examples})
        for linked in [examples[each, True]]
    ]
    return {"weights": weights, "pairs": pairs}


def main() -> None:
    arguments = command_line(__doc__).parse_args()
    pairs, pronouns = PairReader(), PronounReader()
    resolver = Resolver(sieves=[pairs, *classics.CHAINS[pronouns.name][:-1], pronouns])
    for example in Corpora(arguments.data, arguments.cache).of("ontonotes"):
        pairs.example = pronouns.example = example
        resolver.resolve(example.document)
    sampled = closest_first(pairs.anaphors_seen)
    every = Counter(pair for seen in pairs.anaphors_seen for pair in seen)
    fitted = learnt()  # the tournament's contestants are chosen by the new pair scores
    fitted["pair"] = fit_tree(every, 500)
    fitted["twin"] = fit_tree(bouts(pairs.anaphors_seen), 60, verdicts_only=True)
    fitted["soon"] = fit_tree(sampled, 120, verdicts_only=True)
    fitted["memory"] = fit_memory(sampled)
    fitted["ge"] = pronouns.estimates()
    target = Path(classics.__file__).with_name("learnt.json")
    target.write_text(json.dumps(fitted, separators=(",", ":"), sort_keys=True) + "\n", "utf-8")
    print(f"{every.total():,} pairs, {sampled.total():,} of them in Soon's sample; wrote {target}")


if __name__ == "__main__":
    main()
