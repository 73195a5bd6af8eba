"""A job's JSON records as the rows of one Parquet file. Needs the `parquet` extra."""

import json
from collections.abc import Callable, Collection
from importlib.util import find_spec
from typing import Any

from corefsieve import files
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Failure
from corefsieve.corpus.rendering import without
from corefsieve.corpus.runner import Job, Summary
from corefsieve.errors import missing_extra

_GROUP_CHARACTERS = 2**24  # of JSON, in one group of rows
_RANGE = ["int"]
_MENTION = {
    "start": "int", "end": "int", "text": "str", "head": _RANGE, "tokens": _RANGE, "kind": "str",
    "antecedent": _RANGE, "sieve": "str", "confidence": "float", "page": "int",
    "bare_name": _RANGE,
}  # fmt: skip
# Stated, since the first rows may show no relation or quotation from which to infer one.
_SHAPE = {
    "version": "int", "id": "str", "text": "str", "meta": "str",
    "clusters": [{"id": "int", "name": "str", "type": "str", "mentions": [_MENTION]}],
    "quotations": [{"start": "int", "end": "int", "speaker": _RANGE}],
    "relations": [{"kind": "str", "anaphor": _RANGE, "antecedents": [_RANGE]}],
    "sentences": [_RANGE],
}  # fmt: skip


def write_parquet(
    job: Job[str], inputs: Inputs, output: str, omit: Collection[str], report: Callable[[str], None]
) -> Summary:
    """Write what `resolve --format json` would. `meta`, whose shape is the user's, stays JSON."""
    if not find_spec("pyarrow"):
        raise missing_extra("a Parquet file", "parquet")
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    def arrow(shape: Any) -> Any:
        if isinstance(shape, dict):
            return pyarrow.struct([(name, arrow(inner)) for name, inner in shape.items()])
        simple = {"int": pyarrow.int64(), "str": pyarrow.string(), "float": pyarrow.float64()}
        return pyarrow.list_(arrow(shape[0])) if isinstance(shape, list) else simple[shape]

    inputs.leave_out(output)
    schema = pyarrow.schema(arrow(without(_SHAPE, omit)))
    rows: list[dict[str, Any]] = []
    records = failed = size = 0
    with (
        files.replacing(output, inputs.sources) as stream,
        ParquetWriter(stream, schema, compression="zstd") as table,
    ):
        for outcome in job.run(inputs):
            records += 1
            if isinstance(outcome, Failure):
                report(outcome.message)
                failed += 1
                continue
            # Half a surrogate pair has no place in UTF-8.
            whole = json.dumps(json.loads(outcome), ensure_ascii=False).encode(errors="replace")
            row = json.loads(whole)
            rows.append(row | {"id": str(row["id"]), "meta": json.dumps(row.get("meta"))})
            if (size := size + len(outcome)) > _GROUP_CHARACTERS:
                table.write_table(pyarrow.Table.from_pylist(rows, schema))
                rows, size = [], 0
        table.write_table(pyarrow.Table.from_pylist(rows, schema))
        inputs.refuse_half(output)
    return Summary(records, failed)
