"""`corefsieve rewrite`: print texts with their pronouns replaced by names."""

import os
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import jobs as streaming
from corefsieve.cli import options
from corefsieve.cli import rewrite_options as choices
from corefsieve.cli.doubts import Doubts, with_doubts
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.errors import SettingError
from corefsieve.files import suffix_of
from corefsieve.sources.pages import declaring_utf8
from corefsieve.sources.rows import JsonRow, PageRow
from corefsieve.views.rewrite.options import THRESHOLD, Options, check
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.corpus.inputs import Inputs
    from corefsieve.corpus.records import Record
    from corefsieve.result import Result

# Text comes back in the markup that it came in.
_BY_SUFFIX = JSON_SUFFIXES | dict.fromkeys((".html", ".htm", ".xml", ".csv", ".tsv"), "text")

_NOT_WRITTEN_BACK = (".docx", ".pdf", ".eml", ".mbox", ".jsonlines", ".conll", ".conllu")
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        "-f",
        metavar="text|json",
        help="json adds the edits. By default, that of --output's extension, or else text.",
    ),
]


def command(
    context: typer.Context,
    inputs: streaming.InputsArgument = None,
    text: options.TextOption = None,
    format: FormatOption = None,
    output: streaming.JobOutputOption = None,
    kinds: choices.KindsOption = "pronouns",
    threshold: choices.ThresholdOption = THRESHOLD,
    pronouns: choices.PronounsOption = None,
    pronoun_threshold: choices.ThresholdsOption = None,
    once_per_paragraph: choices.OnceOption = False,
    unresolved: choices.UnresolvedOption = False,
    only: choices.OnlyOption = None,
    name: choices.NameOption = None,
    annotate: choices.AnnotateOption = False,
    in_quotations: choices.InQuotationsOption = False,
    *,
    setup: options.Setup,
    reading: streaming.Reading,
    jobs: options.JobsOption = 1,
    scheduler: streaming.SchedulerOption = None,
    resume: streaming.ResumeOption = False,
) -> None:
    """Print texts with their pronouns replaced by names. --output FOLDER/ keeps files apart."""
    from corefsieve.corpus.runner import Job, writes_alone

    asked: Options = {
        "kinds": kinds,
        "threshold": threshold,
        "pronouns": pronouns,
        "thresholds": choices.thresholds(pronoun_threshold),
        "once_per_paragraph": once_per_paragraph,
        "only": only or None,
        "names": choices.renamings(name),
        "annotate": annotate,
        "in_quotations": in_quotations,
    }
    check(asked)
    is_folder = bool(output and (output.endswith("/") or os.path.isdir(output)))
    records = reading.open(inputs, text)
    keeps_records = format is None and not unresolved and _holds_records(records, output)
    format = choose_format(format, None if is_folder else output, "text", _BY_SUFFIX)
    writes_back = records.with_fillers = keeps_records or (format == "text" and not unresolved)
    resolver = setup.resolver()
    render = partial(_as_json, asked=asked, unresolved=unresolved)
    titled = not (records.is_single_text or is_folder)
    if writes_back:
        render = partial(
            _as_it_came, asked=asked, titled=titled, as_json=format == "json",
            alone=is_folder or len(records.names) == 1,
            in_utf8=not (is_folder or writes_alone(records, output)),
        )  # fmt: skip
    elif format == "text":
        render = partial(_as_list, asked=asked, titled=titled)
    job = Job(resolver, partial(with_doubts, render), jobs, scheduler)
    doubts = Doubts()
    if output and is_folder:
        from corefsieve.corpus.folders import targets, write_folder

        if resume:
            raise SettingError("--resume needs --output FILE, not a folder")
        places = targets(records, Path(output), partial(_suffix_for, format=format))
        summary = write_folder(job, records, places, streaming.complain, doubts.take)
        for hidden in records.hidden:
            streaming.complain(f"passed over {hidden}: hidden, or a linked folder")
        streaming.conclude(summary, records, doubts.review, most=None)
    else:
        settings = (
            context.params | {"format": format} | ({"records": True} if keeps_records else {})
        )
        streaming.write_job(
            job, records, output, settings, doubts.review,
            keep_failed=writes_back, number=lambda value, count: (doubts.take(value), count),
        )  # fmt: skip


def _suffix_for(name: str, format: str) -> str:
    """What is not written back in its own format says so in its name."""
    if format == "json":
        return ".jsonl"
    return ".txt" if suffix_of(name) in _NOT_WRITTEN_BACK else ""


def _holds_records(records: "Inputs", output: str | None) -> bool:
    """Tell whether the input is JSON of the sort that the output's name asks for."""
    kinds, suffix = list(map(records.kind_of, records.names)), suffix_of(output or "")
    if kinds == ["array"]:
        return suffix == ".json"
    return suffix in JSON_SUFFIXES and bool(kinds) and set(kinds) <= {"jsonl", None}


def _as_it_came(
    result: "Result", record: "Record", *,
    asked: Options, titled: bool, as_json: bool, alone: bool, in_utf8: bool,
) -> str:  # fmt: skip
    """A file comes back byte for byte but for the edits. Several texts get titles."""
    if (row := record.row) and (record.line or record.is_filler):
        is_chat = _is_chat(result)
        text = row.holding(result.rewrite_messages(**asked) if is_chat else result.rewrite(**asked))
        if not alone and isinstance(row, JsonRow) and not row.after and text.lstrip()[:1] == "{":
            text += "\n"  # the last line of a file, which the next must not run into
        return text if alone else text.removeprefix("\ufeff")
    if as_json:
        return _as_json(result, record, asked=asked, unresolved=False)
    text = row.holding(result.rewrite(**asked)) if row else result.rewrite(**asked)
    if in_utf8 and isinstance(row, PageRow) and row.encoding != "utf-8":
        text = declaring_utf8(text)
    titled = titled or record.line is not None
    if (titled or record.path is None) and not text.endswith("\n"):
        text += "\n"
    return f"==> {printable(str(record.id))} <==\n{text}\n" if titled else text


def _as_list(result: "Result", record: "Record", *, asked: Options, titled: bool) -> str:
    lines = []
    for pronoun in result.unresolved(**asked):
        guesses = ", ".join(f"{each.name} ({each.probability:.2f})" for each in pronoun.candidates)
        place = f"{record.id}:{pronoun.start}" if titled or record.line else pronoun.start
        lines.append(printable(f"{place} {pronoun.text}: {guesses or 'no candidate'}") + "\n")
    return "".join(lines)


def _as_json(result: "Result", record: "Record", *, asked: Options, unresolved: bool) -> str:
    from corefsieve.files import json_line

    fields = {"id": record.id, **result.rewriting(**asked).to_dict(), "meta": record.meta}
    if _is_chat(result):
        fields["messages"] = result.rewrite_messages(**asked)
    if unresolved:
        fields["unresolved"] = list(map(asdict, result.unresolved(**asked)))
    return json_line(fields)


def _is_chat(result: "Result") -> bool:
    prose = result.resolution.document.prose
    return prose is not None and prose.messages is not None
