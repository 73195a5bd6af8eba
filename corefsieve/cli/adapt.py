"""`corefsieve adapt`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli import score_options as shared
from corefsieve.cli.outputs import check_output
from corefsieve.errors import SettingError
from corefsieve.files import write_text


def command(
    gold: Annotated[list[Path], typer.Argument(help="Annotated files or folders.")],
    output: options.OutputOption = None,
    presets: Annotated[
        str | None,
        typer.Option(metavar="NAME,...", help="Schemes to start from.", show_default="all presets"),
    ] = None,
    reranker: Annotated[
        str | None,
        typer.Option(metavar="neural|neural-large", help="Tune this model too. Needs --output."),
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
    if reranker and not output:
        raise SettingError("--reranker needs --output, since the model is saved beside the scheme")
    if reranker:
        print(
            "You can stop this at any time. The same command goes on from there.", file=sys.stderr
        )
    with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Adapting", total=None)

        def progress(done: int, total: int) -> None:
            if bar.disable and reranker and done // 10 > bar.tasks[0].completed // 10:
                print(f"{done}% done", file=sys.stderr)
            bar.update(task, completed=done, total=total)

        adaptation = adapt(
            read_corpus(gold, file_format, shared.warn), starts, **vars(parsing), progress=progress,
            reranker=reranker, model_folder=output and output.with_name(f"{output.stem}-model"),
        )  # fmt: skip
    if output:
        write_text(output, adaptation.text)
    else:
        sys.stdout.write(adaptation.text)
    print(*adaptation.ranking(), adaptation.summary(), sep="\n", file=sys.stderr)
