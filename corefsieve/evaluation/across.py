"""The cross-document benchmarks, ECB+ and WEC. Their topics are never used for grouping."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from corefsieve import formats
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.offsets import Range, token_range
from corefsieve.errors import InputError
from corefsieve.evaluation.report import Report
from corefsieve.evaluation.runs import Run, unlabelled
from corefsieve.formats import ecbplus
from corefsieve.linking.grouping import group_documents
from corefsieve.linking.linker import link_profiles
from corefsieve.linking.profiles import Profile, profile
from corefsieve.linking.referents import Occurrence, Referent
from corefsieve.metrics import score
from corefsieve.metrics.scores import ratio

SENTENCES = "ECBplus_coreference_sentences.csv"
Place = tuple[str, int, int]  # document and characters


@dataclass(slots=True)
class Key:
    """A document's gold mentions in the parts that are scored."""

    document: AnnotatedDocument
    mentions: dict[Range, tuple[bool, str]]  # whether it is an event, and its cluster
    scored: list[Range]


def read_keys(name: str, paths: Sequence[Path]) -> list[Key]:
    keys = []
    for path in paths:
        listed = _scored_sentences(path) if name == "ecbplus" else None
        keys += [_key(document, listed) for document in formats.read(path, name)]
    if not any(key.mentions for key in keys):
        raise InputError(f"no mentions of {name} were found", paths[0])
    return keys


def _scored_sentences(folder: Path) -> dict[str, set[int]]:
    for place in (folder, folder.resolve().parent):
        if (place / SENTENCES).is_file():
            return ecbplus.read_scored_sentences(place / SENTENCES)
    raise InputError(f"{SENTENCES} is neither in this folder nor in its parent", folder)


def _key(document: AnnotatedDocument, listed: dict[str, set[int]] | None) -> Key:
    scored = [
        document.extent(sentence)
        for position, sentence in enumerate(document.sentences)
        if listed is None
        or document.meta["sentence_numbers"][position] in listed.get(document.id, ())
    ]
    mentions = {}
    for number, cluster in enumerate(document.clusters):
        for span in cluster:
            start, end = document.extent(span)
            if _within(start, scored):
                event = listed is None or ecbplus.is_event(span)
                mentions[start, end] = event, span.corpus_id or f"{document.id} {number}"
    return Key(document, mentions, scored)


def _within(offset: int, ranges: Iterable[Range]) -> bool:
    return any(start <= offset < end for start, end in ranges)


def profile_key(run: Run, key: Key) -> tuple[Profile, dict[Range, str]]:
    """Resolve a document; return its profile, and the head lemmas that the baseline needs."""
    resolution, _ = run.resolver._run(run.resolver.parse(unlabelled(key.document)), tentative=True)
    given = {span: event for span, (event, _) in key.mentions.items()}
    found = profile(resolution, key.document.id, given=given if run.gold_mentions else None)
    lemmas = {}
    for item in found.items:
        for occurrence in item.occurrences:
            start, end = token_range(resolution.document, *occurrence.core)
            head = max(
                resolution.document.tokens[start:end],
                key=lambda token: (token.pos not in ("ADP", "PUNCT"), token.last - token.first),
            )
            lemmas[occurrence.core] = head.lemma
    return found, lemmas


def evaluate_across(name: str, run: Run, paths: Sequence[Path]) -> Report:
    """Score events, and for ECB+ entities, beside the same-lemma baseline on the same groups."""
    keys = sorted(read_keys(name, paths), key=lambda key: key.document.id)
    profiles, lemmas = zip(*run.each(profile_key, keys), strict=True)
    scored = {key.document.id: key.scored for key in keys}
    referents = link_profiles(profiles, run.resolver.scheme, singletons=True, tentative=True)
    groups = group_documents([each.terms for each in profiles])
    report: Report = {"settings": {"mentions": run.told()["mentions"], "singletons": "keep"}}
    kinds = {"events": True, "entities": False} if name == "ecbplus" else {"events": True}
    for title, events in kinds.items():
        gold = _clusters(
            (label, (key.document.id, *span))
            for key in keys
            for span, (event, label) in key.mentions.items()
            if event == events
        )
        ours = _clusters(
            (referent.id, (mention.document, *mention.core))
            for referent in referents
            for mention in referent.mentions
            if (referent.kind == "event") == events
            and _within(mention.start, scored[mention.document])
        )
        baseline = _clusters(
            ((group, heads[mention.core]), (each.id, *mention.core))
            for each, heads, group in zip(profiles, lemmas, groups, strict=True)
            for item in each.items
            for mention in item.occurrences
            if item.event == events and _within(mention.start, scored[each.id])
        )
        report[title] = score(gold, ours).to_dict()
        report[f"{title}_without_singletons"] = score(gold, ours, singletons=False).to_dict()
        report[f"{title}_same_lemma_baseline"] = score(gold, baseline).to_dict()
    if name == "ecbplus":
        report["default_joins"] = _judge_joins(link_profiles(profiles, run.resolver.scheme), keys)
    return report


class Labels:
    """The gold entity or event of our mentions."""

    def __init__(self, keys: Sequence[Key]) -> None:
        self._by_end = {
            (key.document.id, end): (start + key.document.text[start:end].find(" ") + 1, label)
            for key in keys
            for (start, end), (_, label) in key.mentions.items()
        }

    def of(self, mentions: Iterable[Occurrence]) -> str | None:
        """Return the commonest label. That of [in Paris] is Paris's, but not [a shop in Paris]."""
        found = []
        for mention in mentions:
            second_word, label = self._by_end.get((mention.document, mention.core[1]), (0, None))
            if label and second_word >= mention.start:
                found.append(label)
        return max(found, key=found.count, default=None)


def _judge_joins(referents: Iterable[Referent], keys: Sequence[Key]) -> Report:
    """Count joins as MUC counts links, taking all of an entity's mentions in a document as one.

    A document in which the key has none of them is passed over. Recall is of all the key's joins
    of entities, whether they have names or not.
    """
    labels, made, right = Labels(keys), 0, 0
    for referent in referents:
        by_document = groupby(referent.mentions, lambda mention: mention.document)
        if found := [label for _, own in by_document if (label := labels.of(own))]:
            made += len(found) - 1
            right += len(found) - len(set(found))
    pairs = {(k.document.id, own) for k in keys for event, own in k.mentions.values() if not event}
    wanted = len(pairs) - len({label for _, label in pairs})
    return {"judged": made, "precision": ratio(right, made), "recall": ratio(right, wanted)}


def _clusters(labelled: Iterable[tuple[Hashable, Place]]) -> list[list[Place]]:
    """Group places by label; a place with two labels keeps the first."""
    label_of: dict[Place, Hashable] = {}
    for label, place in labelled:
        label_of.setdefault(place, label)
    clusters: dict[Hashable, list[Place]] = {}
    for place, label in label_of.items():
        clusters.setdefault(label, []).append(place)
    return list(clusters.values())
