"""Resolve each document, group the related ones, then join their clusters."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range
from corefsieve.document.resolution import Decision, Link
from corefsieve.errors import InputError
from corefsieve.files import read_text
from corefsieve.linking import names, sieves
from corefsieve.linking.collection import Collection
from corefsieve.linking.grouping import group_documents
from corefsieve.linking.known import Known
from corefsieve.linking.profiles import Profile, profile
from corefsieve.linking.referents import Join, Referent
from corefsieve.resolver import Resolver, check_confidence
from corefsieve.result import JSON_VERSION, Result
from corefsieve.schemes import Scheme
from corefsieve.schemes.cast_file import read_cast
from corefsieve.sieves.driver import Observer, Pass, link_again
from corefsieve.sieves.plugins import Constraints

WEIGHTS = Path(__file__).with_name("weights.toml")


def link(
    documents: Mapping[str, str] | Iterable[str],
    resolver: Resolver | None = None,
    *,
    tentative: bool = False,
    min_confidence: float = 0.0,
    known: str | Path | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[Referent]:
    """Return the entities of the texts, each with its mentions in all of them.

    The texts come by id, or in a sequence, whose positions are then the ids. Only names are
    joined, unless `tentative` asks for descriptions and events too. No join is less sure than
    `min_confidence`. `known` is a file with the names of one entity on each line, which wins.
    """
    if isinstance(documents, str):
        raise InputError("link takes many texts; for one, call resolve")
    named = documents.items() if isinstance(documents, Mapping) else enumerate(documents)
    check_confidence(min_confidence)
    resolver = resolver or Resolver(events=tentative, tentative=tentative)
    records = (Record(str(name), text) for name, text in named)
    profiles = []
    for outcome in Job(resolver, profiler(resolver.scheme, known), jobs, scheduler).run(records):
        if isinstance(outcome, Failure):
            raise InputError(outcome.message)
        profiles.append(outcome)
    return link_profiles(profiles, resolver.scheme, False, tentative, min_confidence)


def profiler(scheme: Scheme, known: str | Path | None) -> Callable[[Result, Record], Profile]:
    """Return what a job does with each result. A scheme's own cast is known too."""
    members = (*scheme.lexicon.cast, *(read_cast(known) if known else ()))
    return partial(_profile_record, known=Known(members) if members else None)


def _profile_record(result: Result, record: Record, known: Known | None) -> Profile:
    """Summarise one input. A line of saved `resolve` output keeps the clusters that it holds."""
    return profile(result.resolution, str(record.id), _saved_clusters(record), known=known)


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
    profiles: Sequence[Profile],
    scheme: Scheme,
    observer: Observer | None = None,
    tentative: bool = False,
    min_confidence: float = 0.0,
) -> Collection:
    """Run the sieves over the documents, which are put in order of id first."""
    ordered = sorted(profiles, key=lambda each: each.id)
    for name, count in Counter(each.id for each in ordered).most_common(1):
        if count > 1:
            raise InputError(f"{count} documents have the id '{name}'; give each its own")
    collection = Collection(ordered, group_documents([each.terms for each in ordered]), scheme)
    constraints = Constraints(sieves.CONSTRAINTS)
    # These sieves, and the constraints that they name, read only what a ledger has.
    discourse = cast(Discourse, collection)
    link_again(discourse, _known_links(collection))
    for sieve in (*names.CHAIN, *(sieves.CHAIN if tentative else ())):
        Pass(sieve, scheme, constraints).run(discourse, min_confidence, observer=observer)
    return collection


def _known_links(collection: Collection) -> Iterator[Link]:
    firsts: dict[str, Mention] = {}
    for mention in collection.mentions:
        if name := collection.item(mention).known:
            yield Link(mention, firsts.setdefault(name, mention), "across-known", "identity", 1.0)


def link_profiles(
    profiles: Sequence[Profile],
    scheme: Scheme,
    singletons: bool = False,
    tentative: bool = False,
    min_confidence: float = 0.0,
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

    collection = join(profiles, scheme, note, tentative, min_confidence)
    joins: dict[int, list[Join]] = {}
    for made in collection.links:
        one, other = (collection.item(m).occurrences[0] for m in (made.anaphor, made.antecedent))
        joins.setdefault(collection.cluster(made.anaphor).first.index, []).append(
            Join(one, other, made.sieve, made.confidence, evidence.get(made, ()))
        )
    referents: list[Referent] = []
    for cluster in dict.fromkeys(collection.clusters):
        items = [collection.item(mention) for mention in cluster.mentions]
        full = [item for item in items if item.person and item.person.given]
        uses = Counter(item.name for item in full or items if item.names or not cluster.named)
        types = Counter(item.type for item in items if item.is_type_probable)
        known = max(item.known for item in items)
        referent = Referent(
            len(referents),
            "event" if items[0].event else "entity",
            known or min(uses, key=lambda n: (" " not in n and cluster.named, -uses[n], n)),
            max(types, key=types.__getitem__, default=""),
            tuple(sorted(occurrence for item in items for occurrence in item.occurrences)),
            tuple(joins.get(cluster.first.index, ())),
        )
        if singletons or known or cluster.named or len(referent.mentions) > 1:
            referents.append(referent)
    return referents
