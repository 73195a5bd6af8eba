"""The `corefsieve` program. Each command is the `command` function of the module of its name."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from corefsieve import __version__
from corefsieve.errors import CorefsieveError

COMMANDS = (
    "resolve", "rewrite", "entities", "explain", "link", "score", "evaluate", "convert", "scheme",
    "adapt", "train", "serve", "download",
)  # fmt: skip


def _print_version(asked: bool) -> None:
    if asked:
        print(f"corefsieve {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find which phrases in English text refer to the same thing."""


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    """Gather the named commands into one program."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in names:
        app.command(name)(import_module(f"corefsieve.cli.{name}").command)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Bad input ends in one message and status 2."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Importing only the command that runs keeps start-up short.
    names = (arguments[0],) if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        build_app(names)(arguments, prog_name="corefsieve")
    except CorefsieveError as error:
        print(f"corefsieve: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
