"""`corefsieve annotate`: a local page for correcting the resolver's answers."""

import sys
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import EncodingOption, TextFieldOption, complain
from corefsieve.errors import missing_extra


def command(
    folder: Annotated[Path, typer.Argument(help="Your texts. They are never changed.")],
    labels: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to save.", show_default="FOLDER/corefsieve-labels"),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
    *,
    setup: options.Setup,
    text_field: TextFieldOption = "text",
    encoding: EncodingOption = None,
) -> None:
    """Correct the answers on your own texts in a browser, and learn a scheme from them."""
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "uvicorn"))):
        raise missing_extra("annotate", "server")
    from corefsieve.integrations.service import server
    from corefsieve.web.editor.app import create_app
    from corefsieve.web.editor.workspace import Workspace

    workspace = Workspace(
        folder, complain, labels, setup.scheme, text_field, encoding,
        setup.resolver, model=setup.model, fast=setup.fast, plug_in=setup.plug_in,
    )  # fmt: skip
    workspace.parsed(next(iter(workspace.records)), "Hello.")  # a missing model shows here
    with server.listen("127.0.0.1", port) as listener, suppress(KeyboardInterrupt):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"

        def ready() -> None:
            complain(f"saving labels in {workspace.labels}; serving on {url}")
            if browser and sys.stderr.isatty():
                webbrowser.open(url)

        server.serve(create_app(workspace), listener, ready)
