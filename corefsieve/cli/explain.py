"""`corefsieve explain`: why each link was made or refused."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import check_output, choose_format, write_result
from corefsieve.cli.resolve import EventsOption, SyntaxOption, is_gold
from corefsieve.errors import SettingError

if TYPE_CHECKING:
    from corefsieve.views.explain.explanation import Explanation

FORMATS = ("text", "json", "html", "svg", "latex")
_BY_SUFFIX = {".json": "json", ".html": "html", ".htm": "html", ".svg": "svg", ".tex": "latex"}
_PHRASE = "PHRASE[#N]|START:END"


def command(
    source: Annotated[
        str | None, typer.Argument(metavar="[INPUT]", help="A file. With none, standard input.")
    ] = None,
    text: options.TextOption = None,
    mention: Annotated[
        str | None, typer.Option(metavar=_PHRASE, help="Explain this mention in full.")
    ] = None,
    why_not: Annotated[
        str | None, typer.Option(metavar=_PHRASE, help="Say why --mention is not linked to this.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", "-f", metavar="|".join(FORMATS), help="By default, --output's."),
    ] = None,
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
    scheme: options.SchemeOption = "ontonotes",
    sieves: options.SievesOption = None,
    model: options.ModelOption = None,
    reranker: options.RerankerOption = None,
    fast: options.FastOption = False,
    events: EventsOption = False,
    min_confidence: options.MinConfidenceOption = 0.0,
    disable: options.DisableOption = None,
    syntax: SyntaxOption = "predicted",
    text_field: streaming.TextFieldOption = "text",
    input_format: streaming.InputFormatOption = None,
    encoding: streaming.EncodingOption = None,
) -> None:
    """Show why each link was made or refused."""
    chosen = choose_format(format, output, "text", _BY_SUFFIX)
    check_output(output, source, scheme)
    if key is not None or response is not None:
        if key is None or response is None or source or text is not None:
            raise SettingError("--key and --response go together, and take no text")
        return write_result(_sums(key, response, chosen), output)
    if why_not and (not mention or chosen not in ("text", "json")):
        raise SettingError("--why-not needs --mention, and answers as text or json")
    if mention and chosen == "html":
        raise SettingError("the page explains every mention; leave out --mention")
    inputs = streaming.open_inputs(
        [source] if source else None, text, text_field, input_format, encoding
    )
    inputs.labelled = True  # to be shown beside the result; the sieves never see them
    record = streaming.one_record(inputs, document)
    resolver = options.build_resolver(
        scheme, sieves, model, reranker,
        fast=fast, events=events, min_confidence=min_confidence, disable=disable,
    )  # fmt: skip
    explanation = resolver.explain(record.source, gold_syntax=is_gold(syntax))
    write_result(_view(explanation, chosen, mention, why_not), output)


def _view(explanation: "Explanation", format: str, mention: str | None, other: str | None) -> str:
    from corefsieve.views.terminal import printable

    reasons = explanation.why_not(mention, other) if mention and other else None
    if format == "json":
        asked = {"why_not": reasons} if reasons else {}
        return json.dumps(explanation.to_dict(mention) | asked, ensure_ascii=False) + "\n"
    if reasons:
        return printable("\n".join(reasons)) + "\n"
    if format == "html":
        return explanation.to_html()
    views = {"text": explanation.to_text, "svg": explanation.to_svg, "latex": explanation.to_latex}
    return views[format](mention)


def _sums(key: str, response: str, format: str) -> str:
    from corefsieve.metrics.sums import HEADER, arithmetic
    from corefsieve.views.explain import drawing
    from corefsieve.views.explain.exhibits import Table

    ours, theirs = (
        [list(filter(str.isalnum, c)) for c in side.split()] for side in (key, response)
    )
    table = Table(f"Key {key}; response {response}", HEADER, arithmetic(ours, theirs))
    if format == "json":
        return json.dumps({"header": HEADER, "rows": table.rows}, ensure_ascii=False) + "\n"
    if format == "text":
        return "\n".join(drawing.as_text(table)) + "\n"
    return drawing.as_latex([table]) if format == "latex" else drawing.as_svg([table])
