"""Score one annotation against another, from files."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from corefsieve import formats
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError
from corefsieve.evaluation.assessment import Assessment, Settings, assess
from corefsieve.evaluation.report import Report, compared, corpus_report
from corefsieve.formats.align import align
from corefsieve.formats.table import Warn


def read_corpus(
    paths: Sequence[Path], file_format: str | None, warn: Warn
) -> Iterator[AnnotatedDocument]:
    """Read the documents of files and folders, of which there must be some."""
    empty = True
    for path in paths:
        for document in formats.read(path, file_format, warn=warn):
            empty = False
            yield document
    if empty:
        raise InputError("holds no annotated document", ", ".join(map(str, paths)))


def score_files(
    key: Path,
    response: Path,
    settings: Settings,
    warn: Warn,
    *,
    baseline: Path | None = None,
    file_format: str | None = None,
) -> Report:
    """Score the response and, if there is a baseline, test the difference between the two."""
    keys = cache(lambda: list(formats.read(key, file_format, warn=warn)))

    def assessed(path: Path, settings: Settings) -> list[Assessment]:
        pairs = _paired(keys(), list(formats.read(path, file_format, warn=warn)), path, warn)
        return [assess(*align(ours, theirs, warn=warn), settings) for ours, theirs in pairs]

    documents = assessed(response, settings)
    if not documents:
        warn(f"{key}: holds no annotated document, so every score is zero")
    report = corpus_report(documents, settings)
    if baseline is not None and documents:
        others = assessed(baseline, replace(settings, errors=False, measures=False))
        report["paired_test"] = compared(documents, others, settings)
    return report


def _name(document: AnnotatedDocument) -> str:
    """jsonlines files write the first part of a CoNLL document as `name_0`."""
    return document.id.removesuffix("_0")


def _paired(
    keys: list[AnnotatedDocument], responses: list[AnnotatedDocument], path: Path, warn: Warn
) -> list[tuple[AnnotatedDocument, AnnotatedDocument]]:
    """Pair by id. Files that share no id, as when they give none, pair in order."""
    waiting: dict[str, deque[AnnotatedDocument]] = defaultdict(deque)
    for response in responses:
        waiting[_name(response)].append(response)
    if keys and responses and not any(_name(key) in waiting for key in keys):
        if len(keys) != len(responses):
            raise InputError(
                f"none of its {len(responses)} documents has the id of one of the key's "
                f"{len(keys)}: it starts with '{responses[0].id}', the key with '{keys[0].id}'",
                path,
            )
        if len(keys) > 1:
            warn(f"{path}: no document has an id of the key's, so they are paired in order")
        return list(zip(keys, responses, strict=True))
    pairs = []
    for key in keys:
        if waiting[_name(key)]:
            pairs.append((key, waiting[_name(key)].popleft()))
        else:
            warn(f"{path}: document '{key.id}' is missing, and is scored as empty")
            pairs.append((key, replace(key, clusters=[], relations=[])))
    for extras in waiting.values():
        for extra in extras:
            warn(f"{path}: document '{extra.id}' is not in the key, and is ignored")
    return pairs
