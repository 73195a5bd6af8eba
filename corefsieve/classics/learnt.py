"""What `tools.fit_classics` learnt from the train split, and how to read its decision trees."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from corefsieve.classics.pairs import COUNTS, THREE_VALUED, UNKNOWN

# A test is [feature, threshold, tree up to it, tree above it]. A leaf is [right, examples].
Tree = list[Any]


@cache
def learnt() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(files(__package__).joinpath("learnt.json").read_bytes())
    return data


def probability(tree: Tree, values: Sequence[float]) -> float:
    """Return the share of right examples in the leaf that the values lead to, smoothed."""
    while len(tree) > 2:
        tree = tree[2 + (values[tree[0]] > tree[1])]
    return float((tree[0] + 1) / (tree[1] + 2))


def path(tree: Tree, values: Sequence[float], names: Sequence[str]) -> str:
    """Put into words the tests that the values pass on the way to their leaf."""
    tests = {}  # a later test of a feature makes an earlier one in the same direction idle
    while len(tree) > 2:
        is_above = values[tree[0]] > tree[1]
        tests[tree[0], is_above] = _test(names[tree[0]], tree[1], is_above)
        tree = tree[2 + is_above]
    return "; ".join(tests.values())


def outline(tree: Tree, names: Sequence[str], depth: int = 0) -> Iterator[list[str]]:
    """Yield a row for each branch: its test and, at a leaf, the verdict and its examples."""
    for is_above, branch in ((True, tree[3]), (False, tree[2])):
        test = "| " * depth + _test(names[tree[0]], tree[1], is_above)
        if len(branch) > 2:
            yield [test, "", ""]
            yield from outline(branch, names, depth + 1)
        else:
            verdict = "link" if probability(branch, ()) > 0.5 else "no link"
            yield [test, verdict, f"{branch[0]} of {branch[1]}"]


def _test(name: str, threshold: float, is_above: bool) -> str:
    feature = name.rpartition(" ")[2]
    if feature in COUNTS:
        return f"{name} {'>' if is_above else '<='} {int(threshold)}"
    has_unknown = feature in THREE_VALUED and (threshold < UNKNOWN) == is_above
    return f"{name}: {'yes' if is_above else 'no'}{' or unknown' * has_unknown}"
