"""The `download` command."""

from typing import Annotated

import typer


def command(
    reranker: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="Also fetch this re-ranker's model.")
    ] = None,
) -> None:
    """Fetch the default parser model ahead of time, or repair it, and print its folder."""
    from corefsieve.rerank import load_reranker
    from corefsieve.syntax.models import default_model

    download = getattr(load_reranker(reranker), "download", None) if reranker else None
    print(default_model(repair=True))
    if download:
        download()
