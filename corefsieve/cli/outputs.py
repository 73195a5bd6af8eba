"""What `--output` names, checked before any long work."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

from corefsieve.errors import InputError, SettingError, unknown
from corefsieve.files import refuse_overwrite, sparing, suffix_of, write_text

_READ_WHOLE = ("model", "reranker", "encoder", "plug_in")  # options that name a file or folder
JSON_SUFFIXES = dict.fromkeys((".json", ".jsonl", ".ndjson"), "json")
# Whoever names one of these expects its format, and not plain text under that name.
_TELLING_SUFFIXES = frozenset(
    ".csv .tsv .xls .xlsx .doc .docx .pdf .png .jpg .html .xml .parquet".split()
)


def choose_format(
    asked: str | None, output: str | Path | None, usual: str, by_suffix: Mapping[str, str]
) -> str:
    """Return the format asked for by name or extension, or the output's, or else the usual one."""
    formats = dict.fromkeys((usual, *by_suffix.values()))
    if asked is not None:
        name = asked.lower()
        if name not in formats and f".{name}" not in by_suffix:
            raise unknown("format", asked, formats)
        return name if name in formats else by_suffix[f".{name}"]
    suffix = suffix_of(output or "")
    if suffix in _TELLING_SUFFIXES and suffix not in by_suffix:
        raise SettingError(f"cannot write {suffix} files; the formats are {', '.join(formats)}")
    return by_suffix.get(suffix, usual)


def check_output(output: Path | None, *inputs: str | Path | None) -> None:
    """Refuse an output that has nowhere to go, or that would take an input's place.

    An input may be a folder, which stands for the annotated files in it.
    """
    if output is None:
        return
    if not output.parent.is_dir():
        raise InputError("cannot write: there is no such folder", output)
    if output.is_file():
        for name in filter(None, inputs):
            refuse_overwrite(output, _read_from(Path(name), output))


def _read_from(source: Path, output: Path) -> Iterator[Path]:
    """Yield the files that stand for an input and could be the output."""
    from corefsieve.formats import detect

    if not source.is_dir():
        yield source
        if source.suffix == ".ann":
            yield source.with_suffix(".txt")  # brat keeps the text beside the annotations
        return
    for file in source.rglob("*"):
        if file.is_file() and file.samefile(output):
            if detect(file) or (file.suffix == ".txt" and file.with_suffix(".ann").is_file()):
                yield file


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Keep a command's `--output` off standard input, its models and each file that it reads."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        output = arguments.get("output")
        if output and os.path.isfile(output):
            refuse_overwrite(output, [0])
            for model in filter(None, map(arguments.get, _READ_WHOLE)):
                refuse_overwrite(output, [model, *Path(model).rglob("*")])
        with sparing(output):
            command(**arguments)

    return run


def write_result(text: str, output: Path | None) -> None:
    if output:
        write_text(output, text.encode(errors="backslashreplace").decode())
    else:
        sys.stdout.write(text)
