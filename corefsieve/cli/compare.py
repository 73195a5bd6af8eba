"""`corefsieve compare`."""

from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import score_options as shared
from corefsieve.cli.options import OutputOption
from corefsieve.cli.outputs import check_output, write_result
from corefsieve.files import json_line


def command(
    first: Annotated[Path, typer.Argument(help="One person's labels: a file or a folder.")],
    second: Annotated[Path, typer.Argument(help="Another's labels of the same texts.")],
    file_format: shared.InputFormatOption = None,
    as_json: shared.JsonOption = False,
    output: OutputOption = None,
) -> None:
    """Give the agreement between two people's labels, and list their differences."""
    from corefsieve.evaluation.agreement import compare

    check_output(output, first, second)
    as_json = shared.wants_json(as_json, output, file_format, first)
    report = compare(first, second, file_format, shared.warn)
    lines = [
        f"Agreement on {report['documents']} document(s): mentions {100 * report['mentions']:.1f}, "
        f"entities {100 * report['conll']:.1f} (CoNLL F1)."
    ]
    lines += (
        f"{each['document']}:{each['start']} {each['kind']} {' '.join(each['text'].split())!r}: "
        f"{each['first']} in the first, {each['second']} in the second"
        for each in report["differences"]
    )
    write_result(json_line(report) if as_json else "\n".join(lines) + "\n", output)
