"""Resolve each document, group the related ones, then join their clusters."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import cast

from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job
from corefsieve.discourse.state import Discourse
from corefsieve.document.offsets import Range
from corefsieve.document.resolution import Decision, Link
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.linking.collection import Collection
from corefsieve.linking.grouping import group_documents
from corefsieve.linking.profiles import Profile, profile
from corefsieve.linking.referents import Join, Referent
from corefsieve.linking.sieves import CHAIN, descriptions_compatible
from corefsieve.resolver import Resolver
from corefsieve.result import JSON_VERSION, Result
from corefsieve.schemes import Scheme
from corefsieve.sieves.driver import Observer, Pass
from corefsieve.sieves.plugins import Constraints

WEIGHTS = Path(__file__).with_name("weights.toml")


def link(
    documents: Mapping[str, str] | Iterable[str],
    resolver: Resolver | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[Referent]:
    """Return the entities and events of the texts, each with its mentions in all of them.

    The texts come by id, or in a sequence, whose positions are then the ids.
    """
    if isinstance(documents, str):
        raise InputError("link takes many texts; for one, call resolve")
    named = documents.items() if isinstance(documents, Mapping) else enumerate(documents)
    resolver = resolver or Resolver(events=True)
    records = (Record(str(name), text) for name, text in named)
    profiles = []
    for outcome in Job(resolver, profile_record, jobs, scheduler).run(records):
        if isinstance(outcome, Failure):
            raise InputError(outcome.message)
        profiles.append(outcome)
    return link_profiles(profiles, resolver.scheme)


def profile_record(result: Result, record: Record) -> Profile:
    """Summarise one input. A line of saved `resolve` output keeps the clusters that it holds."""
    return profile(result.resolution, str(record.id), _saved_clusters(record))


def _saved_clusters(record: Record) -> list[list[Range]] | None:
    if not {"version", "clusters"} <= record.meta.keys():
        return None
    if record.meta["version"] != JSON_VERSION:
        raise InputError(f"saved result of version {record.meta['version']}, not {JSON_VERSION}")
    try:
        return [
            [(int(mention["start"]), int(mention["end"])) for mention in cluster["mentions"]]
            for cluster in record.meta["clusters"]
        ]
    except (KeyError, TypeError, ValueError):
        raise InputError("'clusters' is not as `resolve --format json` writes it") from None


def with_link_weights(scheme: Scheme) -> Scheme:
    """Add the fitted tables of the cross-document sieves, where the scheme has none of its own."""
    fitted = Scheme.model_validate({**scheme.model_dump(), **tomllib.loads(read_text(WEIGHTS))})
    tables = ("weights", "confidence", "sieve")
    return scheme.model_copy(
        update={name: getattr(fitted, name) | getattr(scheme, name) for name in tables}
    )


def join(
    profiles: Sequence[Profile], scheme: Scheme, observer: Observer | None = None
) -> Collection:
    """Run the sieves over the documents, which are put in order of id first."""
    ordered = sorted(profiles, key=lambda each: each.id)
    for name, count in Counter(each.id for each in ordered).most_common(1):
        if count > 1:
            raise InputError(f"{count} documents have the id '{name}'; give each its own")
    collection = Collection(ordered, group_documents([each.terms for each in ordered]), scheme)
    constraints = Constraints({"descriptions-compatible": descriptions_compatible})
    # These sieves, and the constraints that they name, read only what a ledger has.
    for sieve in CHAIN:
        Pass(sieve, scheme, constraints).run(cast(Discourse, collection), observer=observer)
    return collection


def link_profiles(
    profiles: Sequence[Profile],
    scheme: Scheme,
    singletons: bool = False,
) -> list[Referent]:
    """Join the documents' clusters. What has no name and comes once is among the `singletons`."""
    scheme = with_link_weights(scheme)
    evidence: dict[Link, tuple[str, ...]] = {}

    def note(decision: Decision, discourse: Discourse) -> None:
        if isinstance(decision.made, Link):
            chosen = next(c for c in decision.ranked if c.mention is decision.made.antecedent)
            weights = scheme.weights.get(decision.sieve, {})
            points = {k: weights.get(k, 0) * value for k, value in (chosen.factors or {}).items()}
            strongest = sorted(points, key=lambda name: -points[name])[:3]
            evidence[decision.made] = tuple(name for name in strongest if points[name] > 0)

    collection = join(profiles, scheme, note)
    joins: dict[int, list[Join]] = {}
    for made in collection.links:
        one, other = (collection.item(m).occurrences[0] for m in (made.anaphor, made.antecedent))
        joins.setdefault(collection.cluster(made.anaphor).first.index, []).append(
            Join(one, other, made.sieve, made.confidence, evidence[made])
        )
    referents: list[Referent] = []
    for cluster in dict.fromkeys(collection.clusters):
        items = [collection.item(mention) for mention in cluster.mentions]
        names = Counter(item.name for item in items if item.names or not cluster.named)
        referent = Referent(
            len(referents),
            "event" if items[0].event else "entity",
            min(names, key=lambda name: (" " not in name and cluster.named, -names[name], name)),
            cluster.type,
            tuple(sorted(occurrence for item in items for occurrence in item.occurrences)),
            tuple(joins.get(cluster.first.index, ())),
        )
        if singletons or cluster.named or len(referent.mentions) > 1:
            referents.append(referent)
    return referents
