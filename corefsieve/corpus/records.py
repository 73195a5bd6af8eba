"""What flows through a job: a document to resolve, or the reason why one was not."""

from dataclasses import dataclass, field
from typing import Any

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.sources.rows import Row


@dataclass(frozen=True, slots=True)
class Failure:
    """A record or file that gave no output. The message names its file, line and cause."""

    message: str
    kept: str = ""  # its row as the file had it, for a job that writes the file back


@dataclass(frozen=True, slots=True)
class Record:
    """One document, with its place in the input and the fields that pass through."""

    id: str | int | float
    source: str | Prose | AnnotatedDocument
    meta: dict[str, Any] = field(default_factory=dict)
    path: str | None = None
    line: int | None = None
    row: Row | None = None  # its place in a file that can be written back
    is_filler: bool = False  # no document: only the header of a table that has no rows
    repeat: int = 0  # how many earlier records had this id, if the input counts them

    @property
    def annotated(self) -> AnnotatedDocument | None:
        """The document as its file held it, if that was more than a text."""
        return self.source if isinstance(self.source, AnnotatedDocument) else None

    @property
    def text(self) -> str:
        return self.source if isinstance(self.source, str) else self.source.text

    def failure(self, cause: str) -> Failure:
        if self.annotated:
            cause = f"document '{self.id}': {cause}"
        kept = self.row.original if self.row else ""
        return Failure(str(InputError(cause, self.path, self.line)), kept)
