"""Reading and writing files, compressed or not, within the limits and with clear errors."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import os
import re
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain
from math import isfinite
from pathlib import Path
from secrets import token_hex
from typing import IO, Any, NamedTuple, TextIO

from corefsieve.errors import InputError, SettingError

# Sizes are those after unpacking. docs/command-line.md states them.
MAX_FILE_BYTES = 256 * 2**20  # of a file that is read whole
MAX_TEXT_BYTES = 64 * 2**20  # of a file that is one text
MAX_LINE_BYTES = 64 * 2**20
MAX_CHARACTERS = 20_000_000  # of a document
MAX_NESTING = 100
RESAVE = "save it as UTF-8"
# JSON allows these unescaped, but they end a line for some readers or steer a terminal.
_BETTER_ESCAPED = re.compile(r"[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class _Packing(NamedTuple):
    name: str
    open: Callable[[IO[bytes], str], Any]


_PACKINGS = {
    # No name and no time in the header, so that the same text gives the same bytes.
    ".gz": _Packing("gzip", lambda raw, mode: gzip.GzipFile("", mode, fileobj=raw, mtime=0)),
    ".bz2": _Packing("bzip2", bz2.open),
    ".xz": _Packing("xz", lzma.open),
}
_output: ContextVar[str | Path | None] = ContextVar("output", default=None)
# The mode and the group of each file that a command has read.
_read: ContextVar[set[tuple[int, int]] | None] = ContextVar("read", default=None)


def unpacked_name(name: str | Path) -> str:
    """Return a name without its `.gz`, `.bz2` or `.xz`."""
    return os.path.splitext(name)[0] if _packing(name) else str(name)


def suffix_of(name: str | Path) -> str:
    """Return the extension that tells a file's format: `.jsonl` for `a.JSONL.gz`."""
    return os.path.splitext(unpacked_name(name))[1].lower()


def _packing(name: str | Path) -> _Packing | None:
    return _PACKINGS.get(os.path.splitext(name)[1].lower())


@contextmanager
def unpacking(raw: IO[bytes], name: str | Path) -> Iterator[IO[bytes]]:
    """Unpack a stream if its name says so. A fault in reading comes out as `InputError`."""
    packing = _packing(name)
    with suppress(OSError, AttributeError):  # not every stream is a file
        status = os.fstat(raw.fileno())
        if stat.S_ISREG(status.st_mode) and (read := _read.get()) is not None:
            read.add((status.st_mode, status.st_gid))
    try:
        yield packing.open(raw, "rb") if packing else raw
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None)
        if packing and not cause:
            cause = f"not a whole {packing.name} file: {error}"
        raise InputError(cause or str(error), name) from None


def opened(path: str | Path) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from None


@contextmanager
def open_bytes(path: str | Path) -> Iterator[IO[bytes]]:
    """Open a file to read what it holds once unpacked."""
    with opened(path) as raw, unpacking(raw, path) as stream:
        yield stream


def read_all(stream: IO[bytes], source: str | Path, limit: int | None = None) -> bytes:
    """Read a stream to its end, and refuse it as soon as it passes the limit."""
    limit = limit or MAX_FILE_BYTES
    data = io.BytesIO()
    while block := stream.read(2**20):
        if data.write(block) and data.tell() > limit:
            raise InputError(f"larger than the limit of {limit:,} bytes", source)
    return data.getvalue()


def check_count(count: int, limit: int, what: str, source: str | None = None) -> None:
    if count > limit:
        raise InputError(f"has more than the limit of {limit:,} {what}", source)


def check_length(characters: int, source: str | None = None) -> None:
    """Refuse a document that the parser would refuse, before the work of reading it."""
    check_count(characters, MAX_CHARACTERS, "characters", source)


def read_bytes(path: str | Path) -> bytes:
    """Read a whole file."""
    refuse_overwrite(_output.get(), [path])
    with open_bytes(path) as stream:
        return read_all(stream, path)


def read_text(path: str | Path) -> str:
    """Read a whole UTF-8 file."""
    return decode(read_bytes(path), path)


def read_lines(path: str | Path) -> Iterator[str]:
    """Read a UTF-8 file of any size, a line at a time."""
    refuse_overwrite(_output.get(), [path])
    with open_bytes(path) as stream:
        yield from text_lines(stream, path)


def text_lines(stream: IO[bytes], source: str | Path) -> Iterator[str]:
    """Yield a stream's lines, with `\\n` for every kind of line end."""
    for number, data in enumerate(iter(partial(stream.readline, MAX_LINE_BYTES + 1), b""), 1):
        line = decode_line(data, source, number)
        if "\r" in line:
            yield from io.StringIO(line, newline=None)
        else:
            yield line


def decode_line(data: bytes, source: str | Path, number: int) -> str:
    if len(data) > MAX_LINE_BYTES:
        raise InputError(f"longer than the limit of {MAX_LINE_BYTES:,} bytes", source, number)
    if 0 in data:
        raise InputError(f"binary or UTF-16, not UTF-8 text; {RESAVE}", source, number)
    return decode(data, source, number)


def decode(
    data: bytes, source: str | Path | None, first_line: int = 1, encoding: str = "utf-8"
) -> str:
    """Turn bytes into text. A byte-order mark is dropped and line ends are kept."""
    name = encoding.upper()
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = first_line + data.count(b"\n", 0, getattr(error, "start", 0))
        raise InputError(f"not {name} text; {RESAVE}", source, line if source else None) from None
    if "\0" in text:
        raise InputError(f"a binary file, not {name} text (it holds NUL bytes)", source)
    return text


def codec_for(charset: str) -> str:
    """Name the decoder for what a page or a message declares, which often has more characters."""
    try:
        "".encode(charset)
    except (LookupError, ValueError):
        raise InputError(f"declares the unknown charset '{charset[:40]}'; {RESAVE}") from None
    name = codecs.lookup(charset).name
    return {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gbk"}.get(name, name)


class _Blocks(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._held = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._held.readinto(buffer):
            return size
        self._held = io.BytesIO(next(self._blocks, b""))
        return self._held.readinto(buffer)


def as_utf8(stream: IO[bytes], encoding: str, source: str) -> IO[bytes]:
    """Give a stream of text in another encoding as UTF-8."""

    def recoded() -> Iterator[bytes]:
        try:
            yield from map(str.encode, codecs.iterdecode(_blocks_of(stream), encoding))
        except UnicodeError:
            raise InputError(f"not {encoding} text; {RESAVE}", source) from None

    return io.BufferedReader(_Blocks(recoded()))


def first_line(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """Return the first line that is not blank, and a stream that starts over, even of a pipe."""
    taken = io.BytesIO()
    while line := stream.readline(max(MAX_LINE_BYTES + 1 - taken.tell(), 0)):
        taken.write(line)
        if line.removeprefix(codecs.BOM_UTF8).strip():
            break
    return line, io.BufferedReader(_Blocks(chain([taken.getvalue()], _blocks_of(stream))))


def _blocks_of(stream: Any) -> Iterator[bytes]:
    return iter(partial(stream.read1, 2**16), b"")


def encode(text: str, encoding: str = "utf-8", opens_file: bool = True) -> bytes:
    """Turn a file's text, or a later piece of it, into bytes."""
    # Half a surrogate pair, which JSON input can hold, comes out as its JSON escape.
    data = text.encode(encoding, "backslashreplace" if "utf" in encoding else "xmlcharrefreplace")
    return data if opens_file else data.removeprefix("".encode(encoding))


def _finite(number: str) -> float | None:
    return value if isfinite(value := float(number)) else None


JSON = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def parse_json(text: str, source: str | Path, first_line: int = 1) -> Any:
    """Parse one JSON value. NaN, Infinity and 1e999, which JSON cannot give back, become null."""
    with json_faults(source, first_line):
        return shallow(JSON.decode(text.rstrip()), text)


@contextmanager
def json_faults(source: str | Path, first_line: int) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        cause = f"broken JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(cause, source, first_line + error.lineno - 1) from None
    except ValueError:
        raise InputError("a JSON number has too many digits", source, first_line) from None
    except RecursionError:
        cause = f"JSON is nested more than {MAX_NESTING} deep"
        raise InputError(cause, source, first_line) from None


def shallow(value: Any, text: str) -> Any:
    """Return the value that was parsed from this text, unless it is nested past the limit."""
    level: list[Any] = [[value]] * (text.count("[") + text.count("{") > MAX_NESTING)
    for _ in range(MAX_NESTING + 1):
        level = [
            item
            for each in level
            for item in (each.values() if isinstance(each, dict) else each)
            if isinstance(item, dict | list)
        ]
        if not level:
            return value
    raise RecursionError


def json_line(fields: Mapping[str, Any]) -> str:
    """Write an object on one line that UTF-8 can hold, even with half a surrogate pair in it."""
    line = json.dumps(fields, ensure_ascii=False)
    return _BETTER_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def refuse_overwrite(output: str | Path | None, inputs: Iterable[str | Path | int]) -> None:
    """Refuse an output that is one of these files or descriptors, under any name or link."""
    if output is None or not os.path.isfile(output):
        return
    target = os.stat(output)
    for name in inputs:
        if os.path.exists(name) and os.path.samestat(os.stat(name), target):
            raise SettingError(f"{output} is both an input and the output")


@contextmanager
def sparing(output: str | Path | None) -> Iterator[None]:
    """Refuse to read `output` in this block, as a scheme that another extends would be read.

    What the block writes is no more readable than what it has read.
    """
    token, read = _output.set(output), _read.set(set())
    try:
        yield
    finally:
        _output.reset(token)
        _read.reset(read)


def packed(data: bytes, name: str | Path) -> bytes:
    """Compress data if the name says so. Such pieces, one after another, make a valid file."""
    if not (packing := _packing(name)):
        return data
    buffer = io.BytesIO()
    with packing.open(buffer, "wb") as stream:
        stream.write(data)
    return buffer.getvalue()


@contextmanager
def writing(name: str | Path) -> Iterator[None]:
    """Turn a fault in writing, such as a full disk, into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", name) from None


def restrict(path: Path, sources: Iterable[str | Path], mode: int) -> None:
    """Give a file this mode, less the rights of those who cannot read all of its sources."""
    made = path.stat()
    statuses = [os.stat(source) for source in sources if os.path.isfile(source)]
    closed = {(status.st_mode, status.st_gid) for status in statuses} or _read.get() or ()
    for rights, group in closed:
        if not rights & stat.S_IROTH:
            is_shared = rights & stat.S_IRGRP and group == made.st_gid
            mode &= ~stat.S_IRWXO if is_shared else ~(stat.S_IRWXO | stat.S_IRWXG)
    with suppress(PermissionError):  # some file systems have no modes
        path.chmod(stat.S_IMODE(mode))


def usual_mode(path: Path) -> int:
    """Return a file's mode or, if it is not there, the one that a new file would get."""
    if path.exists():
        return path.stat().st_mode
    probe = _beside(path)
    probe.touch(exist_ok=False)
    mode = probe.stat().st_mode
    probe.unlink()
    return mode


def open_draft(path: Path, mode: str, buffering: int = -1) -> IO[bytes]:
    """Open a file which, if it is new, only its owner can read."""
    return open(path, mode, buffering, opener=partial(os.open, mode=0o600))


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{token_hex(4)}.tmp")


@contextmanager
def atomic_writer(path: str | Path, sources: Iterable[str | Path] = ()) -> Iterator[TextIO]:
    """Open a text file, compressed if its name says so, that appears only once it is complete."""
    packing = _packing(path)
    with replacing(path, sources) as raw:
        stream = packing.open(raw, "wb") if packing else raw
        with io.TextIOWrapper(stream, encoding="utf-8", newline="") as text:
            yield text


@contextmanager
def replacing(path: str | Path, sources: Iterable[str | Path] = ()) -> Iterator[IO[bytes]]:
    """The file is no more readable than its sources: by default, all that the command has read."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe cannot be replaced, only written to.
        with writing(path), open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = _beside(target)
    with writing(path):
        try:
            with open_draft(draft, "xb") as stream:
                yield stream
            restrict(draft, sources, usual_mode(target))
            os.replace(draft, target)
        finally:
            if draft.exists():
                draft.unlink()


def write_text(path: str | Path, text: str, sources: Iterable[str | Path] = ()) -> None:
    """Write a whole UTF-8 file atomically, no more readable than the files it was made from."""
    with atomic_writer(path, sources) as stream:
        stream.write(text)


def write_bytes(path: str | Path, data: bytes, sources: Iterable[str | Path] = ()) -> None:
    """Write a whole binary file atomically, as it is."""
    with replacing(path, sources) as stream:
        stream.write(data)
