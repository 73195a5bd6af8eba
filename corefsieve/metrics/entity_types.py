"""Whether a response's clusters have the entity types of the key."""

from collections import Counter

from corefsieve.metrics.matching import Comparison
from corefsieve.metrics.scores import ratio

Verdicts = Counter[tuple[str, str]]  # named or other; right, wrong or untyped


def judge_types(comparison: Comparison) -> Verdicts:
    """Judge each cluster by the commonest type of its mentions in the key, if they have any."""
    typed = {span: span.type for cluster in comparison.key.clusters for span in cluster}
    verdicts: Verdicts = Counter()
    for cluster in comparison.response.clusters:
        found = (comparison.counterparts.get(span) for span in cluster)
        if truth := Counter(typed[span] for span in found if span and typed[span]):
            kind = cluster[0].type
            verdict = "right" if truth[kind] == max(truth.values()) else "wrong"
            is_named = any(span.kind == "name" for span in cluster)
            verdicts["named" if is_named else "other", verdict if kind else "untyped"] += 1
    return verdicts


def type_shares(verdicts: Verdicts) -> dict[str, dict[str, float]]:
    """Return the share of clusters that have a type, and the share of those that is right."""
    shares = {}
    for group in sorted({group for group, _ in verdicts}):
        right, wrong, untyped = (verdicts[group, each] for each in ("right", "wrong", "untyped"))
        count = right + wrong + untyped
        shares[group] = {
            "clusters": count,
            "typed": ratio(right + wrong, count),
            "right": ratio(right, right + wrong),
        }
    return shares
