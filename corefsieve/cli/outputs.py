"""What `--output` names, checked before any long work."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePath

from corefsieve.errors import InputError, SettingError, unknown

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
    suffix = PurePath(str(output or "").lower().removesuffix(".gz")).suffix
    if suffix in _TELLING_SUFFIXES and suffix not in by_suffix:
        raise SettingError(f"cannot write {suffix} files; the formats are {', '.join(formats)}")
    return by_suffix.get(suffix, usual)


def check_output(output: Path | None, *inputs: str | Path | None) -> None:
    """Refuse an output that has nowhere to go, or that would take an input's place."""
    if output is None:
        return
    if not output.parent.is_dir():
        raise InputError("cannot write: there is no such folder", output)
    if output.is_file() and any(_reads(Path(name), output) for name in inputs if name):
        raise SettingError(f"{output} is both an input and the output")


def _reads(source: Path, file: Path) -> bool:
    from corefsieve.formats import detect

    source, file = Path(os.path.realpath(source)), Path(os.path.realpath(file))
    annotations = file.with_suffix(".ann")
    if file.suffix == ".txt" and annotations.is_file() and source != file:
        file = annotations  # brat keeps the text beside them
    return source == file or (source in file.parents and detect(file) is not None)
