"""`corefsieve check`: which marked sentences a chain of sieves gets right, and why."""

import json
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import complain
from corefsieve.views.explain.drawing import draw
from corefsieve.views.explain.exhibits import Table
from corefsieve.views.terminal import printable


def command(
    files: Annotated[
        list[Path], typer.Argument(help="Sentences such as: {Ada|1} fed {her|1} cat.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    timeout: Annotated[
        float, typer.Option(min=1, max=86_400, help="Seconds for each file of a --plug-in folder.")
    ] = 60,
    *,
    setup: options.Setup,
) -> None:
    """Say which marked sentences come out right, and why others do not. Exits 1 if any fails.

    If --plug-in names a folder, mark each Python file in it, as a table.
    """
    from corefsieve.evaluation.cases import faults, read_cases
    from corefsieve.evaluation.marking import mark

    cases = [case for file in files for case in read_cases(file)]
    if setup.plug_in and setup.plug_in.is_dir():
        marks = list(mark(setup.plug_in, cases, setup.resolver, timeout))
        record: dict[str, object] = {"files": [each._asdict() for each in marks]}
        rows = [
            [m.file, f"{sum(m.passed)} of {len(cases)}", _failed(m.passed), m.error] for m in marks
        ]
        text = draw([Table("", ("File", "Pass", "Fails", "Error"), rows)], "text")
        all_pass = all(all(each.passed) for each in marks)
        if not setup.sieves:
            complain("the usual sieves ran too; to mark each file alone, add --sieves plug-in")
    else:
        resolver, text = setup.resolver(), ""
        verdicts = [(case, faults(case, resolver)) for case in cases]
        passed = sum(not found for _, found in verdicts)
        shown = [{"name": c.name, "text": c.text, "faults": found} for c, found in verdicts]
        record, all_pass = {"passed": passed, "cases": shown}, passed == len(cases)
        for case, found in verdicts:
            text += printable(f"{'FAIL' if found else 'pass'}  {' '.join(case.text.split())}\n")
            text += "".join(f"      {printable(fault)}\n" for fault in found)
        text += f"{passed} of {len(cases)} pass\n"
    print(json.dumps({"version": 1, **record}, ensure_ascii=False) if as_json else text.rstrip())
    if not all_pass:
        raise typer.Exit(1)


def _failed(passed: list[bool]) -> str:
    return " ".join(str(number) for number, passes in enumerate(passed, 1) if not passes)
