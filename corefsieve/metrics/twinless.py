"""B³ and CEAF for predicted mentions (Cai and Strube 2010). A twinless one is on one side."""

from dataclasses import replace

from corefsieve.metrics.clusters import Clusters, bcubed, ceaf_e, ceaf_m, overlap
from corefsieve.metrics.scores import Counts


def for_predicted_mentions(key: Clusters, response: Clusters) -> dict[str, Counts]:
    """Score both sides over the same mentions, so that a missed one costs only its links.

    The key's twinless mentions join the response as singletons, and the response's twinless
    singletons go. Its other twinless mentions are the key's singletons for precision, and go for
    recall.
    """
    ours, theirs = ([list(dict.fromkeys(c)) for c in side] for side in (key, response))
    in_key, in_response = ({m for cluster in side for m in cluster} for side in (ours, theirs))
    theirs = [cluster for cluster in theirs if cluster[1:] or in_key.issuperset(cluster)]
    theirs += ([m] for cluster in ours for m in cluster if m not in in_response)
    spurious = [[m] for cluster in theirs for m in cluster if m not in in_key]
    precision = overlap(ours + spurious, theirs)
    recall = overlap(ours, ([m for m in cluster if m in in_key] for cluster in theirs))
    return {
        f"{metric.__name__}_sys": replace(
            metric(precision),
            recall_numerator=(found := metric(recall)).recall_numerator,
            recall_denominator=found.recall_denominator,
        )
        for metric in (bcubed, ceaf_m, ceaf_e)
    }
