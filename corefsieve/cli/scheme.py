"""`corefsieve scheme`."""

from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.outputs import check_output, write_result


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="A preset or a scheme file.")
    ] = None,
    output: options.OutputOption = None,
) -> None:
    """Print a scheme in full, with comments. With no name, list the presets."""
    from corefsieve.schemes.loading import load_scheme, preset_names
    from corefsieve.schemes.writing import full_text

    check_output(output, name)
    if name is None:
        text = "".join(f"{each:10} {load_scheme(each).description}\n" for each in preset_names())
    else:
        text = full_text(options.Setup(scheme=name).resolver().scheme)
    write_result(text, output)
