"""What the commands that stream documents share: options, messages, progress and exit status."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from corefsieve.cli.options import JobsOption, TextOption
from corefsieve.corpus.documents import NOT_READ
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.locations import content_mark
from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.runner import Job, Summary
from corefsieve.corpus.workers import tune_process
from corefsieve.errors import InputError, SettingError
from corefsieve.files import suffix_of
from corefsieve.views.terminal import printable

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver

InputsArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[INPUT]...",
        help="Files, folders, globs or URLs. With none, or -, standard input.",
        show_default=False,
    ),
]
TextFieldOption = Annotated[
    str, typer.Option("--text-field", metavar="NAME", help="Field or column with the text.")
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="Such as cp1252, if the input is not UTF-8."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Dask scheduler whose workers to use."),
]

_MOST_LISTED = 10  # of the files that were passed over

# Options that do not shape the output, or whose effect the runner records by itself.
_NOT_SETTINGS = frozenset(
    "inputs text text_field input_format output jobs scheduler resume scheme sieves syntax "
    "cast encoding tentative plug_in".split()
)


@dataclass(frozen=True)
class Reading:
    text_field: TextFieldOption = "text"
    input_format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Such as text, jsonl, html, csv or conll, if the extension does not say.",
        ),
    ] = None
    encoding: EncodingOption = None

    def open(self, names: list[str] | None, text: str | None = None) -> Inputs:
        """Set the process up for a job and find its input. Call it before making the resolver."""
        tune_process()
        if not names and text is None and sys.stdin.isatty():
            raise SettingError("no input; name files, give --text, or pipe a text in")
        return Inputs(
            names, text=text, text_field=self.text_field, format=self.input_format,
            encoding=self.encoding, warn=complain,
        )  # fmt: skip


@dataclass(frozen=True)
class Streaming(Reading):
    """The options of a job whose output is written as it goes."""

    inputs: InputsArgument = None
    text: TextOption = None
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="File or URL, if not standard output."),
    ] = None
    jobs: JobsOption = 1
    scheduler: SchedulerOption = None
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on from where a job on this --output stopped.")
    ] = False

    def records(self) -> Inputs:
        return self.open(self.inputs, self.text)

    def job(self, resolver: "Resolver", render: Any, gold_syntax: bool = False) -> Job[Any]:
        return Job(resolver, render, self.jobs, self.scheduler, gold_syntax)

    def write(
        self,
        job: Job[Any],
        inputs: Inputs,
        options: Mapping[str, Any],
        review: Callable[[Summary], bool] | None = None,
        **writing: Any,
    ) -> None:
        """Run a job to its end, and exit with status 2 if any record failed.

        `options` is the command's `context.params`; the keywords are those of `Job.write`.
        """
        settings = {
            f"option --{name.replace('_', '-')}": value
            for name, value in options.items()
            if value and name not in _NOT_SETTINGS
        }
        if self.output:
            settings |= _model_marks(options)
        writing |= {"resume": self.resume, "settings": settings, "report": complain}
        with progress_bar(inputs, shown=bool(self.output) or not sys.stdout.isatty()) as progress:
            summary = job.write(inputs, self.output, progress=progress, **writing)
        conclude(summary, inputs, review)


def conclude(
    summary: Summary,
    inputs: Inputs,
    review: Callable[[Summary], bool] | None = None,
    most: int | None = _MOST_LISTED,
) -> None:
    """Say what went wrong. `review` has its own say, and tells whether the job is sound."""
    is_sound = review is None or review(summary)
    for name in (listed := inputs.passed_over[:most]):
        complain(f"passed over {name}: {NOT_READ.get(suffix_of(name), 'of no known kind')}")
    if more := len(inputs.passed_over) - len(listed):
        complain(f"passed over {more:,} more of no known kind")
    if summary.failed > 1:
        complain(f"{summary.failed:,} of {summary.records:,} records failed")
    if summary.failed or not is_sound:
        raise typer.Exit(2)


def complain(message: str) -> None:
    print(f"corefsieve: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_bar(inputs: Inputs, shown: bool = True) -> Iterator[Callable[[int], None] | None]:
    """Give a function that takes the count of records done, if standard error is a terminal."""
    if not shown or not sys.stderr.isatty() or inputs.is_single_text:
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(file=sys.stderr)
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("0 records", total=inputs.total_bytes())
        yield lambda done: bar.update(
            task, completed=inputs.bytes_read, description=f"{done:,} records"
        )


def _model_marks(options: Mapping[str, Any]) -> dict[str, Any]:
    """Notice a new parser or a model that was trained again under its old name."""
    from importlib.metadata import version

    marks: dict[str, Any] = {"spaCy version": version("spacy")} if options.get("model") else {}
    if options.get("plug_in"):
        marks["plug-in"] = content_mark(str(options["plug_in"]))
    for name in ("model", "reranker"):
        if options.get(name) and os.path.isdir(options[name]):
            files = sorted(path for path in Path(options[name]).rglob("*") if path.is_file())
            marks[f"{name} folder"] = [content_mark(str(path)) for path in files]
    return marks


def one_record(inputs: Inputs, wanted: str | None) -> Record:
    found: list[Record] = []
    for record in inputs:
        if isinstance(record, Failure):
            raise InputError(record.message)
        if wanted == str(record.id):
            return record
        if found and wanted is None:
            raise SettingError(f"the input has several documents; add --document '{found[0].id}'")
        found = found or [record]
    if wanted is not None:
        raise SettingError(f"the input has no document '{wanted}'")
    return found[0] if found else Record("", "")
