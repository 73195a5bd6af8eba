"""The sums behind the cluster metrics, written out for small examples."""

from collections.abc import Iterable

from corefsieve.metrics.assignment import best_pairs
from corefsieve.metrics.clusters import Clusters, all_metrics, dice, overlap
from corefsieve.metrics.scores import Counts

HEADER = ("Metric", "Side", "Arithmetic", "Value")
_MOST_TERMS = 12


def _sum(terms: Iterable[object]) -> str:
    written = [str(term) for term in terms] or ["0"]
    more = ["…"] * (len(written) > _MOST_TERMS)
    return f"({' + '.join(written[:_MOST_TERMS] + more)})"


def arithmetic(key: Clusters, response: Clusters, *, singletons: bool = True) -> list[list[str]]:
    """Return rows under `HEADER`. The values are the scorer's own, from the same table."""
    table = overlap(key, response, singletons=singletons)
    scores, likeness = all_metrics(table), dice(table)
    cells = sorted(table.shared.items())
    sizes = table.key_sizes, table.response_sizes
    aligned = _sum(
        f"2·{table.shared[k, r]}/({sizes[0][k]}+{sizes[1][r]})"
        for k, r in sorted(best_pairs(likeness))
    )

    def muc(side: int) -> str:
        return f"{_sum(f'({n}-1)' for _, n in cells)} / {_sum(f'({s}-1)' for s in sizes[side])}"

    def bcubed(side: int) -> str:
        return (
            f"{_sum(f'{n}²/{sizes[side][pair[side]]}' for pair, n in cells)} / {sum(sizes[side])}"
        )

    def lea(side: int) -> str:
        terms = [
            f"{size}·{n * (n - 1) // 2}/{size * (size - 1) // 2}" if n > 1 else "1"
            for pair, n in cells
            if (size := sizes[side][pair[side]])
            and (n > 1 or sizes[0][pair[0]] == sizes[1][pair[1]] == 1)
        ]
        return f"{_sum(terms)} / {sum(sizes[side])}"

    rows = [
        *_rows("MUC", muc(0), muc(1), scores.muc),
        *_rows("B³", bcubed(0), bcubed(1), scores.bcubed),
        *_rows(
            "CEAF-e", f"{aligned} / {len(sizes[0])}", f"{aligned} / {len(sizes[1])}", scores.ceaf_e
        ),
        *_rows("LEA", lea(0), lea(1), scores.lea),
    ]
    parts = _sum(f"{counts.f1:.3f}" for counts in (scores.muc, scores.bcubed, scores.ceaf_e))
    return [*rows, ["CoNLL", "F1", f"{parts} / 3", f"{scores.conll:.3f}"]]


def _rows(name: str, recall: str, precision: str, counts: Counts) -> list[list[str]]:
    p, r = f"{counts.precision:.3f}", f"{counts.recall:.3f}"
    return [
        [name, "recall", recall, r],
        [name, "precision", precision, p],
        [name, "F1", f"2·{p}·{r} / ({p}+{r})", f"{counts.f1:.3f}"],
    ]
