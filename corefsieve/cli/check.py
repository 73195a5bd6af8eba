"""`corefsieve check`: which marked sentences a chain of sieves gets right, and why."""

import json
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.errors import InputError
from corefsieve.sieves.base import Sieve
from corefsieve.views.terminal import printable


def command(
    files: Annotated[
        list[Path], typer.Argument(help="Sentences such as: {Ada|1} fed {her|1} cat.")
    ],
    plug_in: Annotated[
        Path | None,
        typer.Option(metavar="FILE.py", help="Run this file, and use the sieves that it defines."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    scheme: options.SchemeOption = "ontonotes",
    sieves: options.SievesOption = None,
    model: options.ModelOption = None,
    reranker: options.RerankerOption = None,
    disable: options.DisableOption = None,
) -> None:
    """Say which marked sentences come out right, and why others do not. Exits 1 if any fails."""
    from corefsieve.evaluation.cases import faults, read_cases
    from corefsieve.resolver import Resolver
    from corefsieve.schemes import load_scheme

    cases = [case for file in files for case in read_cases(file)]
    own = _sieves_of(plug_in) if plug_in else {}
    names = sieves.split(",") if sieves else [*own, *load_scheme(scheme).sieves]
    chain = [own.get(name.strip(), name) for name in names]
    resolver = Resolver(scheme, chain, model, reranker, disable=disable or ())
    verdicts = [(case, faults(case, resolver)) for case in cases]
    passed = sum(not found for _, found in verdicts)
    if as_json:
        rows = [{"name": case.name, "text": case.text, "faults": found} for case, found in verdicts]
        print(json.dumps({"version": 1, "passed": passed, "cases": rows}, ensure_ascii=False))
    else:
        for case, found in verdicts:
            print(printable(f"{'FAIL' if found else 'pass'}  {' '.join(case.text.split())}"))
            print("".join(f"      {printable(fault)}\n" for fault in found), end="")
        print(f"{passed} of {len(cases)} pass")
    if passed < len(cases):
        raise typer.Exit(1)


def _sieves_of(path: Path) -> dict[str, Sieve]:
    from runpy import run_path

    try:
        defined = run_path(str(path), run_name="plug_in").values()
        kinds = [each for each in defined if isinstance(each, type) and issubclass(each, Sieve)]
        found = {kind.name: kind() for kind in kinds if kind.__module__ == "plug_in"}
    except Exception as error:  # it is the student's code, and may fail in any way
        raise InputError(f"{type(error).__name__}: {error}", path) from None
    if not found:
        raise InputError("defines no subclass of corefsieve.Sieve", path)
    return found
