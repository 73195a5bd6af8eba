"""Five ways to make clusters from one table of pair probabilities.

Each takes a symmetric matrix over mentions in text order, and returns their groups. It notes each
step in `log`, as what was done, to which groups, and the figure that decided it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

Matrix = Any  # a square NumPy array
Groups = list[list[int]]
Log = list[tuple[str, Groups, float]]

FORBIDDEN = 1e-9  # the probability of a pair that a hard constraint rules out
UNSCORED = 0.499  # of a pair too far apart to be scored: no evidence, and apart in a tie
_BEAM, _BEAM_SHOWN = 20, 3


def _grouped(labels: Sequence[int]) -> Groups:
    return [[n for n, own in enumerate(labels) if own == label] for label in dict.fromkeys(labels)]


def _log_odds(p: Matrix) -> Matrix:
    odds = np.log(p / (1 - p))
    np.fill_diagonal(odds, 0)
    return odds


def aggressive_merge(p: Matrix, types: Sequence[str], log: Log) -> Groups:
    """Link every pair over 0.5, and close transitively (McCarthy and Lehnert 1995)."""
    labels = np.arange(len(p))
    for later, other in np.argwhere(np.tril(p, -1) > 0.5).tolist():
        if labels[later] != labels[other]:
            labels[labels == labels[later]] = labels[other]
            log.append(("merge, by probability", [[other], [later]], p[later, other]))
    return _grouped(labels.tolist())


def correlation_clustering(p: Matrix, types: Sequence[str], log: Log) -> Groups:
    """Move mentions while the log odds inside clusters rise (McCallum and Wellner 2005)."""
    odds, labels, moved = _log_odds(p), np.arange(len(p)), True
    while moved:
        moved = False
        for mention in range(len(p)):
            # One label is always free, and stands for a cluster of its own.
            sums = np.bincount(labels, odds[mention], len(p) + 1)
            if (gain := sums.max() - sums[labels[mention]]) > 1e-9:
                others = np.flatnonzero(labels == sums.argmax()).tolist()
                step = "join, gaining log odds" if others else "leave, gaining log odds"
                log.append((step, [others, [mention]], gain))
                labels[mention], moved = sums.argmax(), True
    return _grouped(labels.tolist())


def graph_cut(p: Matrix, types: Sequence[str], log: Log) -> Groups:
    """Split each type at its minimum cut while that helps (Nicolae and Nicolae 2006)."""
    waiting = _grouped([types.index(each) for each in types])
    waiting = [group for group in waiting if types[group[0]] != "pronoun"]
    weights, groups = np.where(p == UNSCORED, 0, p), []
    while waiting:
        group = waiting.pop()
        side = [group[n] for n in _minimum_cut(weights[np.ix_(group, group)])]
        rest = [mention for mention in group if mention not in side]
        across = p[np.ix_(side, rest)]
        gain = int((across < UNSCORED).sum() - (across > 0.5).sum())
        is_cut = bool(side) and (gain > 0 or not (across > 0.5).any())
        if side:
            step = "cut, putting pairs right" if is_cut else "keep; a cut would put pairs right"
            log.append((step, [sorted(side), rest], gain))
        waiting += [sorted(side), rest] if is_cut else []
        groups += [] if is_cut else [group]
    for pronoun in (n for n, each in enumerate(types) if each == "pronoun"):
        if pronoun and p[pronoun, best := int(p[pronoun, :pronoun].argmax())] > 0.5:
            next(group for group in groups if best in group).append(pronoun)
            log.append(
                ("attach the pronoun, by probability", [[best], [pronoun]], p[pronoun, best])
            )
        else:
            groups.append([pronoun])
    return groups


def _minimum_cut(weights: Matrix) -> list[int]:
    """Return one side of the lightest cut, by Stoer and Wagner's method; of one node, nothing."""
    members = {node: [node] for node in range(len(weights))}
    lightest, side = np.inf, []
    while len(members) > 1:
        outside, ties, order = list(members), np.zeros(len(weights)), []
        while outside:
            order.append(outside.pop(int(ties[outside].argmax())))
            cut, ties = ties[order[-1]], ties + weights[order[-1]]
        *_, before, last = order
        if cut < lightest:
            lightest, side = cut, members[last].copy()
        members[before] += members.pop(last)
        weights[before] += weights[last]
        weights[:, before] += weights[:, last]
    return side


def bell_tree(p: Matrix, types: Sequence[str], log: Log) -> Groups:
    """Keep a beam of partial partitions, growing them left to right (Luo et al. 2004)."""
    beam: list[tuple[float, Groups]] = [(1.0, [])]
    for mention, row in enumerate(np.where(p == UNSCORED, 0, p).tolist()):
        grown = []
        for score, groups in beam:
            chances = ([row[member] for member in group] for group in groups)
            joins = [0 if FORBIDDEN in each else max(each) for each in chances]
            grown.append((score * (1 - max(joins, default=0)), [*groups, [mention]]))
            for n, join in enumerate(joins):
                grown.append((score * join, [*groups[:n], [*groups[n], mention], *groups[n + 1 :]]))
        beam = sorted(grown, key=lambda path: -path[0])[:_BEAM]
    log += (
        ("in the last beam, with product", groups, score) for score, groups in beam[:_BEAM_SHOWN]
    )
    return beam[0][1]


def integer_programme(p: Matrix, types: Sequence[str], log: Log) -> Groups:
    """Find the likeliest set of links that is transitive (Finkel and Manning 2008).

    Few of the triples' constraints ever bind, so each is added only once a solution breaks it.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import csr_array

    pairs = np.triu_indices(len(p), 1)
    variable = np.zeros(p.shape, dtype=int)
    variable[pairs] = range(len(pairs[0]))
    variable += variable.T
    costs, rows = -_log_odds(p)[pairs], np.empty((0, 3), dtype=int)
    chosen = costs < 0
    while True:
        linked = chosen[variable] | np.eye(len(p), dtype=bool)
        i, j, k = np.nonzero(linked[:, :, None] & linked[None] & np.triu(~linked)[:, None])
        if not len(i):
            break
        rows = np.vstack((rows, np.column_stack((variable[i, j], variable[j, k], variable[i, k]))))
        entries = np.tile((1, 1, -1), len(rows)), rows.ravel(), np.arange(0, rows.size + 1, 3)
        transitive = LinearConstraint(csr_array(entries, (len(rows), len(costs))), ub=1)
        chosen = milp(costs, constraints=transitive, integrality=1, bounds=Bounds(0, 1)).x > 0.5
    groups = _grouped(linked.argmax(axis=1).tolist())
    log.append((f"best under {len(rows)} triples, with log odds", groups, -costs[chosen].sum()))
    return groups
