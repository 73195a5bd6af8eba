"""What a job says, once, of a `--name` or `--only` that matches nothing or several entities."""

import warnings
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from corefsieve.cli.jobs import complain
from corefsieve.corpus.records import Record
from corefsieve.corpus.runner import Summary
from corefsieve.errors import NameWarning

if TYPE_CHECKING:
    from corefsieve.result import Result


class Rendered(NamedTuple):
    text: str
    document: str | None  # none for a table's header
    doubts: list[NameWarning]


def with_doubts(
    render: Callable[["Result", Record], str], result: "Result", record: Record
) -> Rendered:
    with warnings.catch_warnings(record=True, action="always", category=NameWarning) as caught:
        text = render(result, record)
    doubts = {w.message.entity: w.message for w in caught if isinstance(w.message, NameWarning)}
    return Rendered(text, None if record.is_filler else str(record.id), list(doubts.values()))


class Doubts:
    """Gathers the doubts of a job's documents."""

    def __init__(self) -> None:
        self._documents = self._fillers = 0
        self._missed: Counter[str | int] = Counter()
        self._ambiguous: dict[str | int, str] = {}

    def take(self, rendered: Rendered) -> str:
        if rendered.document is None:
            self._fillers += 1
            return rendered.text
        self._documents += 1
        for doubt in rendered.doubts:
            if doubt.fits:
                self._ambiguous.setdefault(doubt.entity, f"{rendered.document}: {doubt}")
            else:
                self._missed[doubt.entity] += 1
        return rendered.text

    def review(self, summary: Summary) -> bool:
        """Say each doubt, and tell whether every name matched in some document."""
        # A name may have matched before the job was resumed.
        saw_all = self._documents + self._fillers >= summary.records - summary.failed
        for message in self._ambiguous.values():
            complain(message)
        for entity, count in self._missed.items():
            if saw_all and count == self._documents:
                complain(f"'{entity}' matches nothing in any document; check its spelling")
            else:
                complain(
                    f"'{entity}' matches nothing in {count:,} of {self._documents:,} documents"
                )
        return not (saw_all and self._documents in self._missed.values())
