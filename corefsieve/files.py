"""Reading text and writing files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import TextIO

from corefsieve.errors import InputError


def decode(data: bytes, source: str | Path, first_line: int = 1) -> str:
    """Turn UTF-8 bytes into text. A byte-order mark is dropped and line ends are kept."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + data.count(b"\n", 0, error.start)
        raise InputError("not UTF-8 text; save it as UTF-8", source, line) from None
    if "\0" in text:
        raise InputError("a binary file, not UTF-8 text (it holds NUL bytes)", source)
    return text


def read_text(path: str | Path) -> str:
    """Read a UTF-8 file."""
    try:
        return decode(Path(path).read_bytes(), path)
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None


@contextmanager
def atomic_writer(path: str | Path) -> Iterator[TextIO]:
    """Open a text file that takes the place of `path` only once it is complete."""
    target = Path(path)
    if target.exists() and not target.is_file() and not target.is_dir():
        # A device or a pipe cannot be replaced, only written to.
        with target.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    with _replacing(path) as draft, draft.open("x", encoding="utf-8", newline="") as stream:
        yield stream


@contextmanager
def _replacing(path: str | Path) -> Iterator[Path]:
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{token_hex(4)}.tmp")
    try:
        yield draft
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", path) from None
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: str | Path, text: str) -> None:
    """Write a whole UTF-8 file atomically."""
    with atomic_writer(path) as stream:
        stream.write(text)


def write_bytes(path: str | Path, data: bytes) -> None:
    """Write a whole binary file atomically."""
    with _replacing(path) as draft:
        draft.write_bytes(data)
