"""`corefsieve rewrite`: print texts with their pronouns replaced by names."""

import os
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corefsieve.cli import options
from corefsieve.cli.doubts import Doubts, with_doubts
from corefsieve.cli.jobs import Streaming, complain, conclude
from corefsieve.cli.outputs import JSON_SUFFIXES, choose_format
from corefsieve.cli.rewrite_options import Choices
from corefsieve.corpus.folders import targets, write_folder
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.records import Record
from corefsieve.corpus.runner import writes_alone
from corefsieve.errors import SettingError
from corefsieve.files import json_line, suffix_of
from corefsieve.sources.pages import declaring_utf8
from corefsieve.sources.rows import JsonRow, PageRow
from corefsieve.views.rewrite.options import Options
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.result import Result

# Text comes back in the markup that it came in.
_BY_SUFFIX = JSON_SUFFIXES | dict.fromkeys((".html", ".htm", ".xml", ".csv", ".tsv"), "text")

_NOT_WRITTEN_BACK = (".docx", ".pdf", ".eml", ".mbox", ".jsonlines", ".conll", ".conllu")


def command(
    context: typer.Context,
    format: Annotated[str | None, options.format_option("text|json")] = None,
    unresolved: Annotated[
        bool, typer.Option("--unresolved", help="List the pronouns that stay, with candidates.")
    ] = False,
    *,
    choices: Choices,
    setup: options.Setup,
    stream: Streaming,
) -> None:
    """Print texts with their pronouns replaced by names.

    --output FOLDER/ keeps files apart. --format json adds the edits.
    """
    asked, output = choices.asked(), stream.output
    is_folder = bool(output and (output.endswith("/") or os.path.isdir(output)))
    records = stream.records()
    keeps_records = format is None and not unresolved and _holds_records(records, output)
    format = choose_format(format, None if is_folder else output, "text", _BY_SUFFIX)
    writes_back = records.with_fillers = keeps_records or (format == "text" and not unresolved)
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
    job = stream.job(setup.resolver(), partial(with_doubts, render))
    doubts = Doubts()
    if output and is_folder:
        if stream.resume:
            raise SettingError("--resume needs --output FILE, not a folder")
        places = targets(records, Path(output), partial(_suffix_for, format=format))
        summary = write_folder(job, records, places, complain, doubts.take)
        for hidden in records.hidden:
            complain(f"passed over {hidden}: hidden, or a linked folder")
        conclude(summary, records, doubts.review, most=None)
    else:
        settings = context.params | {"format": format, "records": keeps_records}
        stream.write(
            job, records, settings, doubts.review,
            keep_failed=writes_back, number=lambda value, count: (doubts.take(value), count),
        )  # fmt: skip


def _suffix_for(name: str, format: str) -> str:
    """What is not written back in its own format says so in its name."""
    if format == "json":
        return ".jsonl"
    return ".txt" if suffix_of(name) in _NOT_WRITTEN_BACK else ""


def _holds_records(records: Inputs, output: str | None) -> bool:
    """Tell whether the input is JSON of the sort that the output's name asks for."""
    kinds, suffix = list(map(records.kind_of, records.names)), suffix_of(output or "")
    if kinds == ["array"]:
        return suffix == ".json"
    return suffix in JSON_SUFFIXES and bool(kinds) and set(kinds) <= {"jsonl", None}


def _as_it_came(
    result: "Result", record: Record, *,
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


def _as_list(result: "Result", record: Record, *, asked: Options, titled: bool) -> str:
    lines = []
    for pronoun in result.unresolved(**asked):
        guesses = ", ".join(f"{each.name} ({each.probability:.2f})" for each in pronoun.candidates)
        place = f"{record.id}:{pronoun.start}" if titled or record.line else pronoun.start
        lines.append(printable(f"{place} {pronoun.text}: {guesses or 'no candidate'}") + "\n")
    return "".join(lines)


def _as_json(result: "Result", record: Record, *, asked: Options, unresolved: bool) -> str:
    fields = {"id": record.id, **result.rewriting(**asked).to_dict(), "meta": record.meta}
    if _is_chat(result):
        fields["messages"] = result.rewrite_messages(**asked)
    if unresolved:
        fields["unresolved"] = list(map(asdict, result.unresolved(**asked)))
    return json_line(fields)


def _is_chat(result: "Result") -> bool:
    prose = result.resolution.document.prose
    return prose is not None and prose.messages is not None
