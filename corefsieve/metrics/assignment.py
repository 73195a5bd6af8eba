"""The best one-to-one pairing in a sparse table of positive weights."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

Pair = tuple[int, int]


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """Pair rows with columns, both numbered from 0, for the greatest total weight."""
    chosen: list[Pair] = []
    rest = weights
    while rest and (safe := _dominant_pairs(rest)):
        chosen += safe
        rows, columns = (set(side) for side in zip(*safe, strict=True))
        before = len(rest)
        rest = {p: w for p, w in rest.items() if p[0] not in rows and p[1] not in columns}
        if len(rest) > 0.8 * before:  # further passes would cost more than they save
            break
    for component in components(rest):
        # Importing SciPy takes longer than scoring a small corpus, which often never needs it.
        is_star = any(len(set(side)) == 1 for side in zip(*component, strict=True))
        chosen += [max(component, key=component.__getitem__)] if is_star else _by_scipy(component)
    return chosen


def best_total(weights: Mapping[Pair, float]) -> float:
    """The weight of the best pairing."""
    return sum(weights[pair] for pair in best_pairs(weights))


def _dominant_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """Pairs that outweigh their row's and their column's best rivals together.

    Swapping such a pair into any pairing loses nothing. In real output they settle most clusters.
    """
    row_best: dict[int, Pair] = {}
    column_best: dict[int, Pair] = {}
    row_rival: dict[int, float] = {}
    column_rival: dict[int, float] = {}
    for pair in sorted(weights, key=weights.__getitem__, reverse=True):
        row, column = pair
        if row_best.setdefault(row, pair) is not pair:
            row_rival.setdefault(row, weights[pair])
        if column_best.setdefault(column, pair) is not pair:
            column_rival.setdefault(column, weights[pair])
    return [
        pair
        for row, pair in row_best.items()
        if column_best[pair[1]] is pair
        and weights[pair] >= row_rival.get(row, 0) + column_rival.get(pair[1], 0)
    ]


def components(weights: Mapping[Pair, float]) -> Iterator[dict[Pair, float]]:
    """Cut the table into parts that share no row and no column."""
    columns_of: dict[int, list[int]] = defaultdict(list)
    rows_of: dict[int, list[int]] = defaultdict(list)
    for row, column in weights:
        columns_of[row].append(column)
        rows_of[column].append(row)
    for first in list(columns_of):
        component = {}
        waiting = [first]
        while waiting:
            row = waiting.pop()
            for column in columns_of.pop(row, ()):
                component[row, column] = weights[row, column]
                waiting += rows_of.pop(column, ())
        if component:
            yield component


def _by_scipy(weights: dict[Pair, float]) -> list[Pair]:
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (sorted(set(side)) for side in zip(*weights, strict=True))
    row_index = {row: index for index, row in enumerate(rows)}
    column_index = {column: index for index, column in enumerate(columns)}
    # The solver must pair every row, so each gets a spare column that is worth nothing. Whole
    # numbers keep it from circling on rounding errors.
    scale = 2**30 / max(weights.values())
    ceiling = 2**30 + 1
    costs = [ceiling - round(weight * scale) for weight in weights.values()] + [ceiling] * len(rows)
    at_rows = [row_index[row] for row, _ in weights] + list(range(len(rows)))
    at_columns = [column_index[column] for _, column in weights]
    at_columns += range(len(columns), len(columns) + len(rows))
    table = csr_matrix((costs, (at_rows, at_columns)), dtype=float)
    found = zip(*min_weight_full_bipartite_matching(table), strict=True)
    return [(rows[i], columns[j]) for i, j in found if j < len(columns)]
