"""Linked entities and events as JSON lines and as CSV."""

import csv
from collections.abc import Iterable
from dataclasses import asdict
from typing import TextIO

from corefsieve.files import json_line
from corefsieve.linking.referents import Referent
from corefsieve.views.entities import cell

JSON_VERSION = 1
_COLUMNS = (
    "id kind name type document start end text sieve joined_to_document joined_to_start "
    "confidence evidence"
).split()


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
