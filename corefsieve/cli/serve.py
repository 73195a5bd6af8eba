"""`corefsieve serve`: the HTTP service."""

import os
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.jobs import complain
from corefsieve.errors import SettingError, missing_extra


def command(
    host: Annotated[str, typer.Option(help="Address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")] = 8000,
    jobs: options.JobsOption = 1,
    queue: Annotated[int, typer.Option(min=0, help="Requests that may wait for a worker.")] = 32,
    max_body: Annotated[int, typer.Option(min=1, metavar="BYTES", help="Largest body.")] = 2**22,
    token: Annotated[
        str | None,
        typer.Option(envvar="COREFSIEVE_TOKEN", help="Bearer token that requests must send."),
    ] = None,
    is_open: Annotated[
        bool, typer.Option("--open", help="Let other machines in without a token, on purpose.")
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this name, such as a proxy's. Repeatable."),
    ] = None,
    *,
    setup: options.Setup,
    events: options.EventsOption = False,
) -> None:
    """Serve the resolver over HTTP."""
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "uvicorn"))):
        raise missing_extra("serve", "server")
    from corefsieve.integrations.service import create_app, server
    from corefsieve.integrations.service.guard import OwnPagesOnly

    if token is None:  # Typer takes an empty variable for one that is not set
        token = os.environ.get("COREFSIEVE_TOKEN")
    with server.listen(host, port) as listener, suppress(KeyboardInterrupt):
        address, bound = listener.getsockname()[:2]
        is_local = ip_address(address).is_loopback
        if token is None and not is_local and not is_open:
            raise SettingError(
                f"other machines can reach {address}: set COREFSIEVE_TOKEN, "
                "or give --open to let anyone in"
            )
        resolver = setup.resolver(events=events)
        app = create_app(resolver, workers=jobs, queue=queue, max_body=max_body, token=token)
        if is_local or allow_host:
            app.add_middleware(OwnPagesOnly, hosts=allow_host or ())
        url = f"http://{f'[{address}]' if ':' in address else address}:{bound}"
        server.serve(app, listener, lambda: complain(f"serving on {url}"))
