"""Reading files and folders in any format."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.document.spans import describe, place
from corefsieve.errors import InputError, SettingError
from corefsieve.files import read_lines, read_text, suffix_of, unpacked_name
from corefsieve.formats.detection import detect
from corefsieve.formats.table import FORMATS, Warn, format_named


def read(
    path: str | PathLike[str], format: str | None = None, *, warn: Warn | None = None
) -> Iterator[AnnotatedDocument]:
    """Read the documents of a file, or of a folder's annotated files in the order of their names.

    A folder that has no such file of its own stands for its subfolders. `warn` is told of whatever
    is odd but readable, such as a repeated mention.
    """
    root = Path(path)
    name = format_named(format).name if format else None
    if not root.exists():
        raise InputError("No such file or directory", path)
    if root.is_dir():
        files = _annotated_files(root, name)
        if not files:
            raise InputError(f"no {name or 'annotated'} files in this folder", path)
    elif name := name or detect(root):
        files = [(root, name)]
    elif read_text(root).strip():
        raise InputError(f"not in a known format; name one of {', '.join(FORMATS)}", path)
    else:
        files = []
    for file, name in files:
        if (entry := format_named(name)).by_lines:
            yield from parse(read_lines(file), name, unpacked_name(file), warn=warn)
        else:
            yield from _checked(entry.load().read(file, warn or _ignore), warn)


def parse(
    lines: Iterable[str], format: str, name: str = "<input>", *, warn: Warn | None = None
) -> Iterator[AnnotatedDocument]:
    """Read documents from lines of text, such as an open stream. Messages call it `name`."""
    entry = format_named(format)
    if not entry.by_lines:
        raise SettingError(f"{entry.name} can be read only from files")
    return _checked(entry.load().parse(lines, Path(name), warn or _ignore, *entry.arguments), warn)


def _ignore(message: str) -> None:
    pass


def _annotated_files(root: Path, wanted: str | None) -> list[tuple[Path, str]]:
    found: list[tuple[Path, str]] = []
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
        except OSError as error:
            raise InputError(error.strerror or str(error), folder) from None
        detected = ((entry, _format_of(entry, wanted)) for entry in entries if entry.is_file())
        own = [(file, name) for file, name in detected if name and wanted in (None, name)]
        found += own
        if not own:
            folders += (e for e in reversed(entries) if e.is_dir() and not e.is_symlink())
    return found


def _format_of(file: Path, wanted: str | None) -> str | None:
    if wanted and wanted not in FORMATS:  # JSON with other names, which nothing could detect
        return wanted if suffix_of(file) in (".json", ".jsonl", ".ndjson") else None
    return detect(file)


def _checked(
    documents: Iterable[AnnotatedDocument], warn: Warn | None
) -> Iterator[AnnotatedDocument]:
    for document in documents:
        if warn:
            _name_repeats(document, warn)
        yield document


def _name_repeats(document: AnnotatedDocument, warn: Warn) -> None:
    homes: dict[tuple[tuple[int, int], ...], int] = {}
    for number, cluster in enumerate(document.clusters):
        for span in cluster:
            if span.pieces in homes:
                fault = "is repeated" if homes[span.pieces] == number else "is in two clusters"
                warn(f"{place(document, span.line)}: mention {describe(document, span)} {fault}")
            homes[span.pieces] = number
