"""The trace as plain data, which every view of an explanation reads."""

from collections.abc import Iterator
from typing import Any

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import character_range
from corefsieve.document.resolution import Candidate, Decision, Link
from corefsieve.document.traits import ANIMACIES, GENDERS, NUMBERS, describe

Record = dict[str, Any]
_BRIEF_CANDIDATES = 4


def first_line(described: object) -> str:
    """Return what a rule's docstring says that it does."""
    return (getattr(described, "__doc__", None) or "").strip().partition("\n")[0]


def mention_record(mention: Mention, discourse: Discourse) -> Record:
    start, end = character_range(discourse.document, mention.start, mention.end)
    return {
        "id": mention.index,
        "start": start,
        "end": end,
        "sentence": mention.sentence,
        "attributes": [list(row) for row in _attributes(mention, discourse)],
    }


def _attributes(mention: Mention, discourse: Discourse) -> Iterator[tuple[str, str, str]]:
    """Yield each attribute with its value and where that came from."""
    traits, cluster, head = mention.traits, discourse.cluster(mention), mention.head
    form = "" if mention.form == "plain" else f" ({mention.form})"
    yield "kind", mention.kind + form, f"tag {head.tag}"
    yield "head", head.text, "parse"
    if mention.kind == "verb":
        return
    governor = f' of "{mention.governor.text}"' if mention.governor else ""
    yield "role", mention.role + governor, f"relation {head.relation}"
    source = "pronoun table" if mention.kind == "pronoun" else traits.source or "no evidence"
    if mention.kind == "pronoun":
        yield "person", str(traits.person), source
    else:
        yield "definiteness", mention.definiteness, "determiner"
    for name, own, shared, values, origin in (
        ("gender", traits.gender, cluster.gender, GENDERS, traits.gender_source),
        ("number", traits.number, cluster.number, NUMBERS, traits.number_source),
        ("animacy", traits.animacy, cluster.animacy, ANIMACIES, ""),
    ):
        yield name, describe(own, values), origin or source
        if shared != own:
            yield f"{name}, once linked", describe(shared, values), "its cluster"
    if traits.usual_gender:
        yield "usual gender", describe(traits.usual_gender, GENDERS), "given-name list"
    if traits.type or cluster.type:
        yield "type", traits.type or cluster.type, source if traits.type else "its cluster"


def decision_record(decision: Decision, discourse: Discourse, brief: bool = False) -> Record:
    """List the candidates in the order proposed. A `brief` record has the first few, bare."""
    made = decision.made
    chosen = [made.antecedent] if isinstance(made, Link) else made.antecedents if made else ()
    scored = {candidate.mention: candidate for candidate in decision.ranked}
    weighed = len(decision.ranked) > 1 or any(c.factors for c in decision.ranked)
    weights = discourse.scheme.weights.get(decision.table) if decision.table else None
    vetoes: dict[Mention | None, str | None] = dict(decision.proposed)
    candidates = []
    for mention in {**vetoes, **scored}:
        record: Record = {"mention": mention.index if mention else None}
        if constraint := vetoes.get(mention):
            record |= {"verdict": "removed", "constraint": constraint}
        elif mention in chosen or (mention is None and not made):
            record["verdict"] = "chosen"
        else:
            record["verdict"] = "outscored" if mention in scored and weighed else "passed"
        if weighed and mention in scored:
            record |= _scores(scored[mention], decision, weights, brief)
        candidates.append(record)
    if brief:
        early = candidates[:_BRIEF_CANDIDATES]
        candidates = early + [c for c in candidates[len(early) :] if c["verdict"] == "chosen"]
    return {
        "sieve": decision.sieve,
        "table": decision.table,
        "antecedents": [mention.index for mention in chosen],
        "kind": made.kind if made else None,
        "confidence": made.confidence if made else None,
        "candidates": candidates,
    }


def _scores(
    candidate: Candidate, decision: Decision, weights: dict[str, float] | None, brief: bool
) -> Record:
    score = decision.score_of(candidate)
    record: Record = {"score": round(score, 1)}
    if candidate.hook_score is not None:
        record["hook_score"] = round(candidate.hook_score, 3)
    if candidate.probability is not None:
        record["probability"] = round(candidate.probability, 3)
    if candidate.factors and not brief:
        points = {
            name: round(value if weights is None else value * weights.get(name, 0), 1)
            for name, value in candidate.factors.items()
        }
        if score != candidate.score:
            points["threshold"] = decision.threshold
        ordered = sorted(points, key=lambda name: (-abs(points[name]), name))
        record["factors"] = {name: points[name] for name in ordered if points[name]}
    return record
