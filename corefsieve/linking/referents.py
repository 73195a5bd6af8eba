"""What linking gives back, and the same as JSON lines and as CSV."""

import csv
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TextIO

from corefsieve.files import json_line
from corefsieve.views.entities import cell

JSON_VERSION = 1
_COLUMNS = (
    "id kind name type document start end text sieve joined_to_document joined_to_start "
    "confidence evidence"
).split()


@dataclass(frozen=True, slots=True, order=True)
class Occurrence:
    """A mention, by document and characters. `core` is its name or its head word alone."""

    document: str
    start: int
    end: int
    text: str
    core: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Join:
    """Why two documents' clusters were put together, shown on one mention of each."""

    anaphor: Occurrence
    antecedent: Occurrence
    sieve: str
    confidence: float
    evidence: tuple[str, ...]  # the factors that counted most for the join


@dataclass(frozen=True, slots=True)
class Referent:
    """One entity or event, over all the documents."""

    id: int
    kind: str  # entity or event
    name: str
    type: str
    mentions: tuple[Occurrence, ...]
    joins: tuple[Join, ...]


def write_json(referents: Iterable[Referent], stream: TextIO) -> None:
    for referent in referents:
        stream.write(json_line({"version": JSON_VERSION, **asdict(referent)}))


def write_csv(referents: Iterable[Referent], stream: TextIO) -> None:
    """Write a row for each mention. A mention that made several joins has a row for each."""
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    for referent in referents:
        reasons: dict[object, list[list[object]]] = {}
        for join in referent.joins:
            to = join.antecedent
            reasons.setdefault(join.anaphor, []).append(
                [join.sieve, cell(to.document), to.start, join.confidence, " ".join(join.evidence)]
            )
        about = [referent.id, referent.kind, cell(referent.name), cell(referent.type)]
        for mention in referent.mentions:
            place = [cell(mention.document), mention.start, mention.end, cell(mention.text)]
            writer.writerows(
                [*about, *place, *reason] for reason in reasons.get(mention, [[""] * 5])
            )
