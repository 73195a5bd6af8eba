"""The best one-to-one pairing in a sparse table of positive weights."""

from collections import defaultdict
from collections.abc import Mapping

Pair = tuple[int, int]


def best_pairs(weights: Mapping[Pair, float]) -> list[Pair]:
    """Pair rows with columns, both numbered from 0, for the greatest total weight."""
    from scipy.cluster.hierarchy import DisjointSet

    # The solver's time grows with the square of a table, so each connected part is solved alone.
    lines = DisjointSet(end for row, column in weights for end in (row, ~column))
    for row, column in weights:
        lines.merge(row, ~column)
    parts: dict[int, dict[Pair, float]] = defaultdict(dict)
    for pair, weight in weights.items():
        parts[lines[pair[0]]][pair] = weight
    return [pair for part in parts.values() for pair in _best_in(part)]


def best_total(weights: Mapping[Pair, float]) -> float:
    """The weight of the best pairing."""
    return sum(weights[pair] for pair in best_pairs(weights))


def _best_in(weights: dict[Pair, float]) -> list[Pair]:
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    rows, columns = (sorted(set(side)) for side in zip(*weights, strict=True))
    if len(rows) == 1 or len(columns) == 1:
        return [max(weights, key=weights.__getitem__)]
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
