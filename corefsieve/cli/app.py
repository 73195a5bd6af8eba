"""The `corefsieve` program. Each command is the `command` function of the module of its name."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from corefsieve.cli.options import spread
from corefsieve.cli.outputs import guarded
from corefsieve.errors import OUT_OF_MEMORY, CorefsieveError
from corefsieve.version import __version__

COMMANDS = (
    "resolve", "rewrite", "chunks", "entities", "cast", "explain", "link", "score", "evaluate",
    "convert", "check", "scheme", "annotate", "compare", "adapt", "train", "serve", "download",
)  # fmt: skip
_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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
        app.command(name)(guarded(spread(import_module(f"corefsieve.cli.{name}").command)))
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Bad input ends in one message and status 2."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # Importing only the command that runs keeps start-up short.
    names = (arguments[0],) if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        try:
            build_app(names)(arguments, prog_name="corefsieve")
        except SystemExit:
            sys.stdout.flush()  # a full disk may show only now
            raise
    except CorefsieveError as error:
        _stop(str(error))
    except MemoryError:
        _stop(OUT_OF_MEMORY)
    except BrokenPipeError:
        _stop("", status=1)
    except OSError as error:
        if error.errno in _WRITE_FAULTS:
            _stop(f"{error.filename or 'standard output'}: cannot write: {error.strerror}")
        _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _stop(message: str, status: int = 2) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if message:
        print(f"corefsieve: {message}", file=sys.stderr)
    sys.exit(status)
