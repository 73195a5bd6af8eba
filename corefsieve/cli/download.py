"""The `download` command."""

from typing import Annotated

import typer


def command(
    reranker: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="Fetch this re-ranker's model instead.")
    ] = None,
) -> None:
    """Fetch or repair the optional parser en_core_web_sm, and print its folder."""
    from corefsieve.rerank import load_reranker
    from corefsieve.syntax.models import stock_model

    if not reranker:
        print(stock_model(repair=True))
    elif download := getattr(load_reranker(reranker), "download", None):
        download()
