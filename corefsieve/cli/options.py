"""Options that commands share. A dataclass is a set of them, which a command takes whole."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver

SchemeOption = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="Annotation scheme: a preset or a file.")
]
EventsOption = Annotated[bool, typer.Option("--events", help="Link mentions of events too.")]
SourceArgument = Annotated[
    str | None, typer.Argument(metavar="[INPUT]", help="A file. With none, standard input.")
]
TextOption = Annotated[str | None, typer.Option("--text", help="A text to use in place of files.")]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="File to write in place of standard output.")
]
CastOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A story's characters: the names of one on each line."),
]
DocumentOption = Annotated[
    str | None, typer.Option(metavar="ID", help="Which document, if the input has several.")
]
JobsOption = Annotated[int, typer.Option("--jobs", "-j", min=1, help="Worker processes.")]


def format_option(names: str) -> Any:
    explained = "Output format. By default, that of --output's extension, or else the first."
    return typer.Option("--format", "-f", metavar=names, help=explained)


@dataclass(frozen=True)
class Parsing:
    model: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="spaCy pipeline to parse with.")
    ] = None
    fast: Annotated[
        bool,
        typer.Option("--fast", help="Run a short chain: quicker, and it finds a little less."),
    ] = False
    plug_in: Annotated[
        Path | None,
        typer.Option(metavar="FILE.py", help="Run this file, and use the sieves that it defines."),
    ] = None


@dataclass(frozen=True)
class Setup(Parsing):
    """The options of every command that resolves."""

    scheme: SchemeOption = "ontonotes"
    sieves: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="Sieves or chains to run, in order.")
    ] = None
    reranker: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="Model that chooses among candidates.")
    ] = None
    disable: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="Constraints to switch off.")
    ] = None
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Make no link less sure than this.")
    ] = 0.0
    tentative: Annotated[
        bool, typer.Option("--tentative", help="Also report kinds of link that are often wrong.")
    ] = False

    def resolver(self, **settings: Any) -> "Resolver":
        """Make the resolver that these options describe. `settings` go before them."""
        from corefsieve.resolver import Resolver
        from corefsieve.schemes.loading import load_scheme, shortened
        from corefsieve.sieves.plug_in_file import chain_with

        disabled = (
            [name.strip().lower() for name in self.disable.split(",")] if self.disable else []
        )
        settings = vars(self) | {"disable": disabled} | settings
        if plug_in := settings.pop("plug_in"):
            scheme = load_scheme(settings["scheme"])
            scheme = shortened(scheme) if settings["fast"] else scheme
            settings["sieves"] = chain_with(plug_in, settings["sieves"], scheme)
        return Resolver(**settings)


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of a dataclass parameter as an option, unless the command has it."""
    own = signature(command).parameters
    sets = {name: each for name, each in own.items() if is_dataclass(each.annotation)}
    shown = [p.replace(kind=p.KEYWORD_ONLY) for name, p in own.items() if name not in sets]
    members = {
        name: [field for field in fields(each.annotation) if field.name not in own]
        for name, each in sets.items()
    }
    for name, each in sets.items():
        usual = each.annotation() if each.default is each.empty else each.default
        shown += (
            Parameter(f.name, each.KEYWORD_ONLY, default=vars(usual)[f.name], annotation=f.type)
            for f in members[name]
        )

    @wraps(command)
    def run(**arguments: Any) -> None:
        for name, each in sets.items():
            values = {field.name: arguments.pop(field.name) for field in members[name]}
            arguments[name] = each.annotation(**values)
        command(**arguments)

    vars(run)["__signature__"] = Signature(shown)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return run
