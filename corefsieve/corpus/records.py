"""What flows through a job: a document to resolve, or the reason why one was not."""

from dataclasses import dataclass, field
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import InputError


@dataclass(frozen=True, slots=True)
class Failure:
    """A record or file that gave no output. The message names its file, line and cause."""

    message: str


@dataclass(frozen=True, slots=True)
class Record:
    """One document, with its place in the input and the fields that pass through."""

    id: str | int | float
    source: str | AnnotatedDocument
    meta: dict[str, Any] = field(default_factory=dict)
    path: str | None = None
    line: int | None = None

    @property
    def annotated(self) -> AnnotatedDocument | None:
        """The document as its file held it, if that was more than a text."""
        return None if isinstance(self.source, str) else self.source

    @property
    def text(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.text

    def failure(self, cause: str) -> Failure:
        if self.annotated:
            cause = f"document '{self.id}': {cause}"
        return Failure(str(InputError(cause, self.path, self.line)))
