"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver

SchemeOption = Annotated[
    str,
    typer.Option("--scheme", metavar="NAME|FILE", help="Annotation scheme: a preset or a file."),
]
SievesOption = Annotated[
    str | None,
    typer.Option("--sieves", metavar="NAME,...", help="Sieves or named chains to run, in order."),
]
ModelOption = Annotated[
    str | None, typer.Option("--model", metavar="NAME|DIR", help="spaCy pipeline to parse with.")
]
RerankerOption = Annotated[
    str | None,
    typer.Option("--reranker", metavar="NAME|DIR", help="Model that chooses among candidates."),
]
FastOption = Annotated[
    bool,
    typer.Option(
        "--fast", help="Use the small built-in parser. With --model, skip its name finder."
    ),
]
MinConfidenceOption = Annotated[
    float, typer.Option("--min-confidence", min=0, max=1, help="Make no link less sure than this.")
]
TentativeOption = Annotated[
    bool, typer.Option("--tentative", help="Also report the kinds of link that are often wrong.")
]
DisableOption = Annotated[
    str | None, typer.Option("--disable", metavar="NAME,...", help="Constraints to switch off.")
]
TextOption = Annotated[str | None, typer.Option("--text", help="A text to use in place of files.")]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="File to write in place of standard output.")
]
CastOption = Annotated[
    Path | None,
    typer.Option(
        "--cast", metavar="FILE", help="A story's characters: the names of one on each line."
    ),
]
DocumentOption = Annotated[
    str | None, typer.Option(metavar="ID", help="Which document, if the input has several.")
]
JobsOption = Annotated[int, typer.Option("--jobs", "-j", min=1, help="Worker processes.")]


def build_resolver(
    scheme: str = "ontonotes",
    sieves: str | None = None,
    model: str | None = None,
    reranker: str | None = None,
    *,
    disable: str | None = None,
    **settings: Any,
) -> "Resolver":
    """Make the resolver that these options describe."""
    from corefsieve.resolver import Resolver

    disabled = [name.strip().lower() for name in disable.split(",")] if disable else []
    return Resolver(scheme, sieves, model, reranker, disable=disabled, **settings)
