"""The cluster metrics, each a small function of one sparse overlap table."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

from corefsieve.metrics.assignment import Pair, best_total
from corefsieve.metrics.scores import Blanc, Counts, Scores

Clusters = Iterable[Iterable[Hashable]]


@dataclass(frozen=True, slots=True)
class Overlap:
    """Cluster sizes, and how many mentions each key cluster shares with each response cluster."""

    key_sizes: list[int]
    response_sizes: list[int]
    shared: dict[Pair, int]
    mentions: Counts


def overlap(key: Clusters, response: Clusters, *, singletons: bool = True) -> Overlap:
    """Build the table in one pass over the mentions.

    A repeated mention stays in the cluster met first. As in the CoNLL scorer, the exception is a
    response mention that the key lacks: each of its copies counts against precision.
    """
    if not singletons:
        key, response = _without_singletons(key), _without_singletons(response)
    # Hashing mentions is most of the work, so each is looked up once and then known by its number.
    numbers: dict[Hashable, int] = {}
    homes: list[int] = []
    key_sizes: list[int] = []
    for cluster in key:
        for mention in cluster:
            numbers.setdefault(mention, len(numbers))
        if size := len(numbers) - len(homes):
            homes += [len(key_sizes)] * size
            key_sizes.append(size)

    found = bytearray(len(homes))
    spurious: set[Hashable] = set()
    response_sizes: list[int] = []
    shared: dict[Pair, int] = {}
    for cluster in response:
        size = 0
        for mention in cluster:
            number = numbers.get(mention)
            if number is None:
                spurious.add(mention)
                size += 1
            elif not found[number]:
                found[number] = True
                pair = homes[number], len(response_sizes)
                shared[pair] = shared.get(pair, 0) + 1
                size += 1
        if size:
            response_sizes.append(size)
    both = sum(shared.values())
    return Overlap(
        key_sizes, response_sizes, shared, Counts.of(both, len(homes), both + len(spurious))
    )


def _without_singletons(clusters: Clusters) -> Clusters:
    return (cluster for cluster in map(list, clusters) if any(m != cluster[0] for m in cluster))


def _links(size: int) -> int:
    return size * (size - 1) // 2


def muc(table: Overlap) -> Counts:
    """The links of a spanning tree of each cluster that the other side keeps."""
    return Counts.of(
        sum(table.shared.values()) - len(table.shared),
        sum(table.key_sizes) - len(table.key_sizes),
        sum(table.response_sizes) - len(table.response_sizes),
    )


def bcubed(table: Overlap) -> Counts:
    """For each mention, the share of its cluster that the other side puts with it."""
    return Counts(
        sum(n * n / table.key_sizes[k] for (k, _), n in table.shared.items()),
        sum(table.key_sizes),
        sum(n * n / table.response_sizes[r] for (_, r), n in table.shared.items()),
        sum(table.response_sizes),
    )


def ceaf_m(table: Overlap) -> Counts:
    """The mentions shared under the best one-to-one alignment of clusters (φ3)."""
    return Counts.of(best_total(table.shared), sum(table.key_sizes), sum(table.response_sizes))


def dice(table: Overlap) -> dict[Pair, float]:
    """φ4 of each pair of clusters that meet: 2|k ∩ r| / (|k| + |r|)."""
    return {
        (k, r): 2 * n / (table.key_sizes[k] + table.response_sizes[r])
        for (k, r), n in table.shared.items()
    }


def _per_cluster(total: float, table: Overlap) -> Counts:
    return Counts.of(total, len(table.key_sizes), len(table.response_sizes))


def ceaf_e(table: Overlap) -> Counts:
    """The likeness of clusters under their best one-to-one alignment (φ4)."""
    return _per_cluster(best_total(dice(table)), table)


def ceaf_phi1(table: Overlap) -> Counts:
    """The clusters that are exactly right."""
    same = sum(
        table.key_sizes[k] == n == table.response_sizes[r] for (k, r), n in table.shared.items()
    )
    return _per_cluster(same, table)


def ceaf_phi2(table: Overlap) -> Counts:
    """The clusters that can be paired one-to-one with a cluster that they meet."""
    return _per_cluster(best_total(dict.fromkeys(table.shared, 1)), table)


def blanc(table: Overlap) -> Blanc:
    """Pairs of mentions that corefer, and pairs that do not."""
    found_of_key: Counter[int] = Counter()
    found_of_response: Counter[int] = Counter()
    for (k, r), n in table.shared.items():
        found_of_key[k] += n
        found_of_response[r] += n
    together = sum(map(_links, table.shared.values()))
    apart = (
        _links(found_of_key.total())
        - sum(map(_links, found_of_key.values()))
        - sum(map(_links, found_of_response.values()))
        + together
    )
    key_links = sum(map(_links, table.key_sizes))
    response_links = sum(map(_links, table.response_sizes))
    return Blanc(
        Counts.of(together, key_links, response_links),
        Counts.of(
            apart,
            _links(sum(table.key_sizes)) - key_links,
            _links(sum(table.response_sizes)) - response_links,
        ),
    )


def lea(table: Overlap) -> Counts:
    """Each cluster's share of links found, weighted by its size. A singleton links to itself."""
    recall = precision = 0.0
    for (k, r), n in table.shared.items():
        key_size, response_size = table.key_sizes[k], table.response_sizes[r]
        if n > 1:
            recall += n * (n - 1) / (key_size - 1)
            precision += n * (n - 1) / (response_size - 1)
        elif key_size == response_size == 1:
            recall += 1
            precision += 1
    return Counts(recall, sum(table.key_sizes), precision, sum(table.response_sizes))


def all_metrics(table: Overlap) -> Scores:
    """Every metric of this module."""
    return Scores(
        mentions=table.mentions,
        muc=muc(table),
        bcubed=bcubed(table),
        ceaf_m=ceaf_m(table),
        ceaf_e=ceaf_e(table),
        ceaf_phi1=ceaf_phi1(table),
        ceaf_phi2=ceaf_phi2(table),
        blanc=blanc(table),
        lea=lea(table),
    )


def score(key: Clusters, response: Clusters, *, singletons: bool = True) -> Scores:
    """Score one document's clusters, whose mentions may be any hashable values.

    >>> round(score(["abc", "defg"], ["ab", "cd", "fghi"]).conll, 4)
    0.4582
    """
    return all_metrics(overlap(key, response, singletons=singletons))


def score_as_corefud(key: Clusters, response: Clusters) -> Scores:
    """Score by the CorefUD scorer's conventions, which differ in two corner cases.

    BLANC keeps a kind of link that either side has. A mention in several response clusters counts
    in each, except for recall and BLANC, where only the last of them finds it. Where the key
    repeats it too, it stays in the cluster met first, so that a key scores 1 against itself.
    """
    copies: Counter[Hashable] = Counter()
    key_clusters = []
    for cluster in key:
        distinct = list(dict.fromkeys(cluster))
        if fresh := [mention for mention in distinct if mention not in copies]:
            key_clusters.append(fresh)
        copies.update(distinct)
    clusters: list[list[Hashable]] = []
    seen: set[Hashable] = set()
    for cluster in response:
        if kept := [m for m in dict.fromkeys(cluster) if copies[m] < 2 or m not in seen]:
            clusters.append(kept)
            seen.update(kept)
    last = {mention: number for number, cluster in enumerate(clusters) for mention in cluster}
    only_last = [[m if last[m] == n else object() for m in c] for n, c in enumerate(clusters)]
    table = overlap(key_clusters, only_last)
    scores = all_metrics(table)
    scores = replace(scores, blanc=replace(scores.blanc, either_side=True))
    if len(last) == sum(table.response_sizes):
        return scores

    home = {mention: k for k, cluster in enumerate(key_clusters) for mention in cluster}
    shared = Counter((home[m], r) for r, c in enumerate(clusters) for m in c if m in home)
    every = all_metrics(replace(table, shared=shared))
    recalled = {
        name: replace(getattr(every, name), recall_numerator=getattr(scores, name).recall_numerator)
        for name in ("muc", "bcubed", "lea")
    }
    return replace(every, blanc=scores.blanc, **recalled)
