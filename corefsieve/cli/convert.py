"""The `convert` command."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from corefsieve import formats
from corefsieve.cli.outputs import check_output
from corefsieve.cli.score_options import warn
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import SettingError
from corefsieve.files import decode, read_all, suffix_of
from corefsieve.formats.detection import detect_text
from corefsieve.formats.output import details_lost
from corefsieve.formats.table import Format, format_named

_WRITABLE = {entry.suffix: name for name, entry in formats.FORMATS.items() if entry.writable}


def command(
    inputs: Annotated[
        list[Path],
        typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input."),
    ],
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            "--to",
            help=f"{', '.join(_WRITABLE.values())}. By default, as the output's extension says.",
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", help=f"{', '.join(formats.FORMATS)}. By default, detected."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="File, or folder/ for a file a document."
        ),
    ] = None,
) -> None:
    """Convert annotated files to another format, and say what it cannot hold."""
    target = _target(format, output)
    lost: dict[str, None] = {}

    def documents() -> Iterator[AnnotatedDocument]:
        for path in inputs:
            document = None
            for document in _read(path, source):
                lost.update(dict.fromkeys(details_lost(document, target)))
                yield document
            if document is None:
                warn(f"{path}: holds no annotated document")

    if output is None:
        formats.write(documents(), sys.stdout, target.name, warn=warn)
    else:
        _spare_inputs(inputs, Path(output), target)
        formats.save(documents(), output, target.name, warn=warn)
    if lost:
        warn(f"not carried into {target.name}: {', '.join(lost)}")


def _target(format: str | None, output: str | None) -> Format:
    name = format or (_WRITABLE | {".jsonl": "json"}).get(suffix_of(output or ""))
    if name is None:
        raise SettingError(
            f"name the format to write with --format: {', '.join(_WRITABLE.values())}"
        )
    return format_named(name)


def _read(path: Path, format: str | None) -> Iterator[AnnotatedDocument]:
    if str(path) != "-":
        return formats.read(path, format, warn=warn)
    text = decode(read_all(sys.stdin.buffer, "<stdin>"), "<stdin>")
    name = format or detect_text(text)
    if name is None:
        raise SettingError("cannot tell the format of standard input; name it with --from")
    return formats.parse(text.split("\n"), name, "<stdin>", warn=warn)


def _spare_inputs(inputs: list[Path], output: Path, target: Format) -> None:
    for file in output.glob(f"*{target.suffix}") if output.is_dir() else [output]:
        if file.is_file():
            check_output(file, *inputs)
