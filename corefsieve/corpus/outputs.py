"""Where a job's text goes. A file is written as a draft, with a note of how far the job got."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from time import monotonic
from typing import IO, Any

from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.locations import is_stream, is_url, remote, sign
from corefsieve.errors import InputError, SettingError
from corefsieve.files import (
    encode,
    open_draft,
    packed,
    read_text,
    restrict,
    usual_mode,
    write_text,
    writing,
)

STATE_VERSION = 1
_CHECKPOINT_SECONDS = 0.5
_AFRESH = "leave out --resume to start again"


class Sink:
    """Counts a job's records and writes their text to a stream."""

    def __init__(self, stream: IO[bytes], name: str, header: str) -> None:
        self.records = self.failed = self.size = self.tally = 0
        self.finished, self.encoding = False, "utf-8"
        self._stream, self._name, self._header = stream, name, header

    def add(self, text: str, records: int, failed: int) -> None:
        if not self.size and (failed < records or not self.failed + failed):
            text = self._header + text
        data = encode(text, self.encoding, opens_file=not self.size)
        if data or not self.size:
            data = packed(data, self._name)  # whole members, so a draft can be cut between two
        with writing(self._name):
            left = memoryview(data)
            while left:  # an unbuffered stream may take only a part
                left = left[self._stream.write(left) :]
            self._stream.flush()
        self.size += len(data)
        self.records += records
        self.failed += failed

    def finish(self) -> None:
        if not self.records:
            self.add("", 0, 0)


@dataclass(frozen=True, slots=True)
class _State:
    """The content of a `.resume` file."""

    version: int
    marks: dict[str, str]  # a digest of the input, and one of each setting
    records: int
    failed: int
    size: int  # bytes of the draft that hold those records
    tally: int  # the running count of `Job.write`'s `number`
    finished: bool


class _Draft(Sink):
    """`NAME.partial`, which becomes `NAME` when the job ends, and its state in `NAME.resume`."""

    def __init__(
        self, name: str, header: str, marks: dict[str, str] | None, sources: list[str]
    ) -> None:
        self._sources = sources
        self._target = _local_name(name)
        self._draft = Path(f"{self._target}.partial")
        self._state = Path(f"{self._target}.resume")
        self._marks, self._saved = marks, float("-inf")
        with writing(name):
            stream = open_draft(self._draft, "ab", buffering=0)
        super().__init__(stream, name, header)

    def start(self, resume: bool) -> None:
        _lock(self._stream, self._name)
        try:
            if resume and self._state.exists():
                self._restore(_read_state(self._state))
        except (InputError, SettingError):
            if not self._draft.stat().st_size:
                self._draft.unlink()
            raise
        with writing(self._name):
            restrict(self._draft, (), 0o600)  # an earlier release may have begun it
            if not self.records:
                self._state.unlink(missing_ok=True)
            if not self.finished:
                self._stream.truncate(self.size)

    def add(self, text: str, records: int, failed: int) -> None:
        super().add(text, records, failed)
        if monotonic() - self._saved >= _CHECKPOINT_SECONDS:
            self._checkpoint()

    def publish(self, keep_state: bool) -> None:
        if self.finished and not self._draft.stat().st_size and self.size:
            self._draft.unlink()
            return
        self.finish()
        if self.failed and self.failed == self.records:
            self.discard()  # no result is a poor reason to replace an earlier one
            return
        self.finished = True
        self._checkpoint()
        with writing(self._name):
            if sys.platform == "win32":
                self.close()  # an open file cannot be renamed there
            if is_url(self._name):
                with remote(self._name) as (system, path):
                    system.put_file(str(self._draft), path)
                self._draft.unlink()
            else:
                restrict(self._draft, self._sources, usual_mode(self._target))
                os.replace(self._draft, self._target)
            if not keep_state:
                self._state.unlink(missing_ok=True)

    def abandon(self) -> None:
        """Keep the draft only if a later job can go on from it."""
        if self._marks is None or not self.records:
            self.discard()

    def discard(self) -> None:
        self._state.unlink(missing_ok=True)
        self._draft.unlink(missing_ok=True)

    def close(self) -> None:
        self._stream.close()

    def _restore(self, state: _State) -> None:
        marks = self._marks or {}
        changed = sorted(k for k in {*marks, *state.marks} if marks.get(k) != state.marks.get(k))
        if changed:
            raise SettingError(
                f"cannot resume {self._name}: the {', '.join(changed)} changed; {_AFRESH}"
            )
        drafted = self._draft.stat().st_size
        if state.finished and not drafted:
            if not self._published(state.size):
                return
        elif drafted < state.size:
            raise InputError(f"is shorter than when the job stopped; {_AFRESH}", self._draft)
        self.records, self.failed, self.size = state.records, state.failed, state.size
        self.tally, self.finished = state.tally, state.finished

    def _published(self, size: int) -> bool:
        if not is_url(self._name):
            return self._target.is_file() and self._target.stat().st_size == size
        with remote(self._name) as (system, path):
            return bool(system.isfile(path) and system.size(path) == size)

    def _checkpoint(self) -> None:
        with writing(self._name):
            os.fsync(self._stream.fileno())  # the state must never be ahead of the disk
        if self._marks is not None:
            counts = (self.records, self.failed, self.size, self.tally)
            state = _State(STATE_VERSION, self._marks, *counts, self.finished)
            write_text(self._state, json.dumps(asdict(state), indent=1) + "\n", self._sources)
        self._saved = monotonic()


@contextmanager
def open_output(
    output: str | Path | None,
    inputs: Inputs,
    settings: Mapping[str, Any],
    header: str,
    resume: bool,
) -> Iterator[Sink]:
    """Open a job's output. A file takes its name only if the block ends without an error."""
    name = "-" if output is None or str(output) == "/dev/stdout" else str(output)
    if os.path.isdir(name):
        raise InputError("is a folder; name a file to write", name)
    if is_stream(name):
        if resume:
            raise SettingError("--resume needs --output FILE")
        with _open_stream(name, header) as sink:
            yield sink
            sink.finish()
        return
    inputs.leave_out(name)
    mark = inputs.mark()
    if resume and mark is None:
        raise SettingError("--resume needs input files; a pipe cannot be read again")
    marks = {key: _digest(value) for key, value in settings.items()}
    draft = _Draft(name, header, {"input": mark, **marks} if mark else None, inputs.sources)
    with ExitStack() as cleanup:
        cleanup.callback(draft.close)
        draft.start(resume)
        try:
            yield draft
            inputs.refuse_half(name)
            draft.publish(keep_state=resume)
            if draft.finished:
                sign(name, inputs.given)
        except BaseException:
            draft.abandon()
            if inputs.cut_short and inputs.with_fillers:
                draft.discard()  # half a table is of no use
            raise


@contextmanager
def _open_stream(name: str, header: str) -> Iterator[Sink]:
    if name == "-":
        sys.stdout.flush()
        yield Sink(sys.stdout.buffer, "standard output", header)
        return
    with writing(name):
        stream = open(name, "wb", buffering=0)  # noqa: SIM115
    with stream:
        yield Sink(stream, name, header)


def _local_name(name: str) -> Path:
    """The draft of a URL is kept in the current folder."""
    if not is_url(name):
        return Path(name).resolve()
    with remote(name):  # an unknown protocol is refused before the work, not after it
        return Path(f"{Path(name).name}.{_digest(name)[:8]}")


def _lock(stream: IO[bytes], name: str) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError("another job is writing this output", name) from None
    except OSError:
        return  # some cluster file systems have no locks


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _read_state(path: Path) -> _State:
    from pydantic import TypeAdapter

    try:
        fields = json.loads(read_text(path))
        version = fields["version"]
        if version == STATE_VERSION:
            return TypeAdapter(_State).validate_python(fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f"is damaged; {_AFRESH}", path) from None
    raise InputError(f"has version {version!r}, which this release cannot read; {_AFRESH}", path)
