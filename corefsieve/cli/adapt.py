"""`corefsieve adapt`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli import score_options as shared
from corefsieve.cli.outputs import check_output
from corefsieve.files import write_text


def command(
    gold: Annotated[list[Path], typer.Argument(help="Annotated files or folders.")],
    output: options.OutputOption = None,
    presets: Annotated[
        str | None,
        typer.Option(metavar="NAME,...", help="Schemes to start from.", show_default="all presets"),
    ] = None,
    *,
    parsing: options.Parsing,
    file_format: shared.InputFormatOption = None,
) -> None:
    """Fit a scheme to annotated documents, and write what differs from the nearest preset."""
    from rich.console import Console
    from rich.progress import Progress

    from corefsieve.evaluation.scoring import read_corpus
    from corefsieve.learning.adaptation import adapt

    starts = [name.strip() for name in presets.split(",")] if presets else []
    check_output(output, *gold, *starts)
    with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Adapting", total=None)
        adaptation = adapt(
            read_corpus(gold, file_format, shared.warn),
            starts,
            **vars(parsing),
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    if output:
        write_text(output, adaptation.text)
    else:
        sys.stdout.write(adaptation.text)
    print(*adaptation.lessons, adaptation.summary(), sep="\n", file=sys.stderr)
