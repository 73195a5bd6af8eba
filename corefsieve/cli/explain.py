"""`corefsieve explain`: why each link was made or refused."""

from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import check_output, choose_format, write_result
from corefsieve.cli.resolve import SyntaxOption, is_gold
from corefsieve.errors import SettingError
from corefsieve.files import json_line
from corefsieve.views.explain import drawing
from corefsieve.views.explain.exhibits import Table
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.views.explain.explanation import Explanation

_BY_SUFFIX = {".json": "json", ".html": "html", ".htm": "html", ".svg": "svg", ".tex": "latex"}
_PHRASE = "PHRASE[#N]|START:END"


def command(
    source: options.SourceArgument = None,
    text: options.TextOption = None,
    mention: Annotated[
        str | None, typer.Option(metavar=_PHRASE, help="Explain this mention in full.")
    ] = None,
    why_not: Annotated[
        str | None, typer.Option(metavar=_PHRASE, help="Say why --mention is not linked to this.")
    ] = None,
    tree: Annotated[
        bool, typer.Option("--tree", help="Draw only the tree, for a handout.")
    ] = False,
    format: Annotated[str | None, options.format_option("text|json|html|svg|latex")] = None,
    output: options.OutputOption = None,
    document: options.DocumentOption = None,
    key: Annotated[
        str | None,
        typer.Option(
            metavar="CLUSTERS", help='Show the metrics\' sums for a key such as "abc de".'
        ),
    ] = None,
    response: Annotated[
        str | None, typer.Option(metavar="CLUSTERS", help='The response to --key: "ab cde".')
    ] = None,
    *,
    setup: options.Setup,
    events: options.EventsOption = False,
    syntax: SyntaxOption = "predicted",
    reading: streaming.Reading,
) -> None:
    """Show why each link was made or refused."""
    chosen = choose_format(format, output, "text", _BY_SUFFIX)
    check_output(output, source, setup.scheme)
    if key is not None or response is not None:
        if key is None or response is None or source or text is not None:
            raise SettingError("--key and --response go together, and take no text")
        return write_result(_sums(key, response, chosen), output)
    if why_not and (not mention or chosen not in ("text", "json")):
        raise SettingError("--why-not needs --mention, and answers as text or json")
    if tree and (why_not or chosen in ("json", "html")):
        raise SettingError("--tree draws text, svg or latex, and takes no --why-not")
    if mention and chosen == "html":
        raise SettingError("the page explains every mention; leave out --mention")
    inputs = reading.open([source] if source else None, text)
    inputs.labelled = True  # to be shown beside the result; the sieves never see them
    record = streaming.one_record(inputs, document)
    resolver = setup.resolver(events=events)
    explanation = resolver.explain(record.source, gold_syntax=is_gold(syntax))
    if tree:
        return write_result(drawing.draw(explanation.trees(mention), chosen), output)
    write_result(_view(explanation, chosen, mention, why_not), output)


def _view(explanation: "Explanation", format: str, mention: str | None, other: str | None) -> str:
    reasons = explanation.why_not(mention, other) if mention and other else None
    if format == "json":
        asked = {"why_not": reasons} if reasons else {}
        return json_line(explanation.to_dict(mention) | asked)
    if reasons:
        return printable("\n".join(reasons)) + "\n"
    if format == "html":
        return explanation.to_html()
    views = {"text": explanation.to_text, "svg": explanation.to_svg, "latex": explanation.to_latex}
    return views[format](mention)


def _sums(key: str, response: str, format: str) -> str:
    from corefsieve.metrics.sums import HEADER, arithmetic

    ours, theirs = (
        [list(filter(str.isalnum, c)) for c in side.split()] for side in (key, response)
    )
    table = Table(f"Key {key}; response {response}", HEADER, arithmetic(ours, theirs))
    if format == "json":
        return json_line({"header": HEADER, "rows": table.rows})
    return drawing.draw([table], format)
