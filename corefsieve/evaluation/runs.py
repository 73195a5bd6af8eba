"""A resolver set to work on annotated data."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING, TypeVar, cast

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError
from corefsieve.evaluation.assessment import Settings

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


@dataclass(frozen=True, slots=True)
class Run:
    """The resolver, what it may be told of the key, and how its output is scored."""

    resolver: "Resolver"
    settings: Settings
    warn: Callable[[str], None]
    gold_mentions: bool = False  # for a pronoun benchmark, the pronoun and its candidates
    gold_syntax: bool = False
    by_sieve: bool = False
    jobs: int = 1

    def each(self, work: Callable[["Run", Task], Outcome], tasks: Iterable[Task]) -> list[Outcome]:
        """Do the work on each task, keeping their order. It must be a module's own function."""
        if self.jobs == 1:
            return [work(self, task) for task in tasks]
        from corefsieve.corpus.workers import Workers

        with closing(Workers(self, self.jobs)) as pool:
            return [future.result() for future in [pool.submit(work, task) for task in tasks]]

    def told(self) -> dict[str, str]:
        """What the resolver was given, for the report's settings."""
        return {
            "mentions": "gold" if self.gold_mentions else "predicted",
            "syntax": "gold" if self.gold_syntax else "predicted",
        }


def annotated(documents: Iterable[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """List the documents that a caller gave, who may have given their paths instead."""
    listed = [documents] if isinstance(documents, str | PathLike) else list(documents)
    if not all(isinstance(document, AnnotatedDocument) for document in listed):
        raise InputError("expected annotated documents; read them with corefsieve.formats.read")
    return cast(list[AnnotatedDocument], listed)


def finished(documents: Iterable[AnnotatedDocument]) -> list[AnnotatedDocument]:
    """Leave out what `annotate` has saved but nobody has marked done: it is mostly our guesses."""
    return [
        document
        for document in annotated(documents)
        if not isinstance(notes := document.meta.get("annotate"), dict) or notes.get("done")
    ]


def unlabelled(document: AnnotatedDocument) -> AnnotatedDocument:
    """The document as the resolver may see it."""
    return replace(document, clusters=[], relations=[])
