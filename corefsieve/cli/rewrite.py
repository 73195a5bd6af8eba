"""`corefsieve rewrite`: print texts with their pronouns replaced by names."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.errors import SettingError
from corefsieve.views.rewrite.options import KINDS, THRESHOLD, Options, check
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.corpus.records import Record
    from corefsieve.result import Result

# Text comes back in the markup that it came in.
_BY_SUFFIX = JSON_SUFFIXES | dict.fromkeys((".html", ".xml", ".csv", ".tsv"), "text")

FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="text|json",
        help="json adds the edits. By default, that of --output's extension, or else text.",
    ),
]
KindsOption = Annotated[
    str,
    typer.Option(
        "--kinds", metavar="KIND,...", help=f"What to replace: {', '.join(KINDS)} or all."
    ),
]
ThresholdOption = Annotated[
    float, typer.Option("--threshold", help="Make no replacement less sure than this, from 0 to 1.")
]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME", help="Replace only this entity. Can be repeated."),
]
NameOption = Annotated[
    list[str] | None,
    typer.Option("--name", metavar="NAME=NEW", help="What to call an entity. Can be repeated."),
]
AnnotateOption = Annotated[
    bool, typer.Option("--annotate", help="Keep each pronoun, and add the name in brackets.")
]
InQuotationsOption = Annotated[
    bool, typer.Option("--in-quotations", help="Change quoted words too.")
]


def command(
    context: typer.Context,
    inputs: streaming.InputsArgument = None,
    text: options.TextOption = None,
    format: FormatOption = None,
    output: streaming.JobOutputOption = None,
    kinds: KindsOption = "pronouns",
    threshold: ThresholdOption = THRESHOLD,
    only: OnlyOption = None,
    name: NameOption = None,
    annotate: AnnotateOption = False,
    in_quotations: InQuotationsOption = False,
    scheme: options.SchemeOption = "ontonotes",
    sieves: options.SievesOption = None,
    model: options.ModelOption = None,
    reranker: options.RerankerOption = None,
    fast: options.FastOption = False,
    text_field: streaming.TextFieldOption = "text",
    input_format: streaming.InputFormatOption = None,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
    resume: streaming.ResumeOption = False,
) -> None:
    """Print texts with their pronouns replaced by names."""
    from corefsieve.corpus.runner import Job

    format = choose_format(format, output, "text", _BY_SUFFIX)
    asked: Options = {
        "kinds": kinds,
        "threshold": threshold,
        "only": only or None,
        "names": dict(map(_renaming, name or ())),
        "annotate": annotate,
        "in_quotations": in_quotations,
    }
    check(asked)
    records = streaming.open_inputs(inputs, text, text_field, input_format)
    resolver = options.build_resolver(scheme, sieves, model, reranker, fast=fast)
    render = partial(_as_json, asked=asked)
    if format == "text":
        render = partial(_as_text, asked=asked, titled=not records.is_single_text)
    job = Job(resolver, render, jobs, scheduler)
    streaming.write_job(job, records, output, context.params | {"format": format})


def _renaming(pair: str) -> tuple[str | int, str]:
    old, equals, new = pair.partition("=")
    if not equals or not old.strip():
        raise SettingError(f"--name takes NAME=NEW, such as Ada='Ada Lovelace', not '{pair}'")
    return old, new


def _as_text(result: "Result", record: "Record", *, asked: Options, titled: bool) -> str:
    """A file comes back byte for byte but for the edits. Several texts get titles."""
    text = result.rewrite(**asked)
    titled = titled or record.line is not None
    if (titled or record.path is None) and not text.endswith("\n"):
        text += "\n"
    return f"==> {printable(str(record.id))} <==\n{text}\n" if titled else text


def _as_json(result: "Result", record: "Record", *, asked: Options) -> str:
    from corefsieve.corpus.rendering import json_line

    return json_line({"id": record.id, **result.rewriting(**asked).to_dict(), "meta": record.meta})
