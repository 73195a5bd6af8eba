"""Where input lies: files, folders and globs, on this machine or behind an fsspec URL."""

import glob
import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, Any

from corefsieve import files
from corefsieve.errors import CorefsieveError, InputError, ModelError, missing_extra

LABELS = "corefsieve-labels"
STANDARD_INPUT = "-"
_SIGNATURE = "user.corefsieve.inputs"
_URL = re.compile(r"[a-z][a-z0-9+]+(://|::)", re.IGNORECASE)
_WILDCARD = re.compile(r"[*?\[]")


def is_url(name: str) -> bool:
    return bool(_URL.match(name))


@contextmanager
def remote(url: str) -> Iterator[tuple[Any, str]]:
    """Give a URL's file system and its path there. Their faults come out as `InputError`."""
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise missing_extra("a URL", "cluster") from None
    try:
        yield url_to_fs(url)
    except ImportError as error:
        raise ModelError(f"{url}: {error}") from None
    except CorefsieveError:
        raise
    except FileNotFoundError:
        raise InputError("No such file or directory", url) from None
    except Exception as error:  # each storage library has exceptions of its own
        raise InputError(str(error) or type(error).__name__, url) from None


def expand(name: str, wanted: Callable[[str], bool], hide: Callable[[str], None]) -> list[str]:
    """List the files that a name stands for, sorted. Folders give their `wanted` files."""
    if name == STANDARD_INPUT:
        return [name]
    found = _expand_url(name, wanted) if is_url(name) else _expand_path(name, wanted, hide)
    if not found:
        raise InputError("holds no text, JSON lines or annotated files", name)
    return found


def open_bytes(name: str) -> AbstractContextManager[IO[bytes]]:
    if name == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)
    return _open_url(name) if is_url(name) else files.opened(name)


def local_path(name: str) -> str:
    return name.removeprefix("file://")


def sign(output: str, inputs: list[str]) -> None:
    """Note on a file which inputs it was made from, where the file system has a place for that."""
    with suppress(OSError, AttributeError):
        os.setxattr(output, _SIGNATURE, _signature(output, inputs))


def is_signed(output: str, inputs: list[str]) -> bool:
    """Tell whether a file was made from these inputs, and has not changed since."""
    with suppress(OSError, AttributeError):
        return os.getxattr(output, _SIGNATURE) == _signature(output, inputs)
    return False


def _signature(output: str, inputs: list[str]) -> bytes:
    status = os.stat(output)
    made = (status.st_size, status.st_mtime_ns, [os.path.realpath(name) for name in inputs])
    return hashlib.sha256(ascii(made).encode()).digest()


def is_stream(name: str) -> bool:
    """Tell standard input, a pipe or a device, which cannot be read twice."""
    return name == STANDARD_INPUT or (os.path.exists(name) and not os.path.isfile(name))


def size_of(name: str) -> int:
    """Give a local file's size in bytes, and 0 for anything else."""
    return os.path.getsize(name) if os.path.isfile(name) else 0


def content_mark(name: str) -> str:
    """Give a string that changes when a file does."""
    try:
        if is_url(name):
            with remote(name) as (system, path):
                return str(system.ukey(path))
        with open(name, "rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except (OSError, InputError):
        return "unreadable"


def _expand_path(
    name: str, wanted: Callable[[str], bool], hide: Callable[[str], None]
) -> list[str]:
    matches = [name]
    if name.count(" ") > 1 and name[-1] in ".!?" and not os.path.exists(name):
        raise InputError("no such file; to give a text itself, use --text", name)
    if _WILDCARD.search(name) and not os.path.exists(name):
        matches = sorted(glob.glob(name, recursive=True))
        if not matches:
            raise InputError("no file matches this pattern", name)
    found = (
        file
        for match in matches
        for file in (filter(wanted, _walk(match, hide)) if os.path.isdir(match) else [match])
    )
    return list(dict.fromkeys(found))  # `**` matches a folder and also what is in it


def _walk(folder: str, hide: Callable[[str], None]) -> list[str]:
    def refuse(error: OSError) -> None:
        raise InputError(str(error.strerror), error.filename)

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        for path in sorted(Path(parent, name) for name in (*folders, *names)):
            is_linked = path.name in folders and path.is_symlink()
            if path.name.startswith(".") or path.name == LABELS or is_linked:
                hide(str(path))
        # The labels that `annotate` keeps beside some texts are not more texts.
        folders[:] = [name for name in folders if not name.startswith(".") and name != LABELS]
        found += [str(Path(parent, name)) for name in names if not name.startswith(".")]
    return sorted(found)


def _expand_url(url: str, wanted: Callable[[str], bool]) -> list[str]:
    with remote(url) as (system, path):
        if "*" in path:
            paths = [match for match in system.glob(path) if system.isfile(match)]
        elif not system.isfile(path) and system.isdir(path):
            paths = [p for p in system.find(path) if wanted(p) and "/." not in p[len(path) :]]
        else:
            return [url]
        # The URL's start holds what the paths lack: the protocol, and for some the host.
        start = url[: url.rindex(path)] if path in url else None
        return [start + p if start else system.unstrip_protocol(p) for p in sorted(paths)]


@contextmanager
def _open_url(url: str) -> Iterator[IO[bytes]]:
    with remote(url) as (system, path), system.open(path, "rb") as stream:
        yield BufferedReader(stream)  # fsspec's own `readline` takes no limit
