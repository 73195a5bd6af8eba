"""Resolving a stream of records in order: here, in worker processes or on a cluster."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from corefsieve.corpus.cluster import Cluster
from corefsieve.corpus.inputs import Inputs
from corefsieve.corpus.outputs import open_output
from corefsieve.corpus.records import Failure, Record
from corefsieve.corpus.workers import WorkerDiedError, Workers
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import OUT_OF_MEMORY, InputError, ModelError, SettingError
from corefsieve.version import __version__

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver
    from corefsieve.result import Result

T = TypeVar("T")
Batch = list[Record | Failure]
Render = Callable[["Result", Record], T]

# About a third of a second of work: long beside a message between processes, short to do again.
BATCH_CHARACTERS = 20_000
BATCH_RECORDS = 200

# Batches in flight for each worker: enough that one long document does not leave the others idle.
_AHEAD = 8
_MOST_DEATHS_IN_A_ROW = 8


def in_batches(records: Iterable[Record | Failure]) -> Iterator[Batch]:
    """Cut a stream into batches. The cuts depend on the records alone, never on the workers."""
    batch: Batch = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.text) if isinstance(record, Record) else 0
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def run_batch(
    resolver: "Resolver", render: Render[T], gold_syntax: bool, batch: Batch
) -> list[T | Failure]:
    """Give one outcome for each record. Only a fault of the model or the settings is raised."""
    try:
        return list(_outcomes(resolver, render, gold_syntax, batch))
    except (ModelError, SettingError):
        raise
    except Exception as error:
        first = batch[0]
        if len(batch) == 1 and isinstance(first, Record):
            return [first.failure(_cause(error))]
    return [run_batch(resolver, render, gold_syntax, [record])[0] for record in batch]


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return OUT_OF_MEMORY
    return str(error) if isinstance(error, InputError) else f"internal error: {error!r}"


def _outcomes(
    resolver: "Resolver", render: Render[T], gold_syntax: bool, batch: Batch
) -> Iterator[T | Failure]:
    sources = [record.source for record in batch if isinstance(record, Record)]
    texts = resolver.pipe([each for each in sources if not isinstance(each, AnnotatedDocument)])
    for record in batch:
        if isinstance(record, Failure):
            yield record
            continue
        if record.annotated:
            result = resolver.resolve(record.annotated, gold_syntax=gold_syntax)
        elif gold_syntax:
            yield record.failure("plain text has no syntax of its own; leave out --syntax gold")
            continue
        else:
            result = next(texts)
        document = result.resolution.document
        document.id, document.meta = str(record.id), record.meta
        yield render(result, record)


def _complain(message: str) -> None:
    print(message, file=sys.stderr)


def _unnumbered(text: Any, count: int) -> tuple[str, int]:
    return text, count


def writes_alone(inputs: Inputs, output: str | Path | None) -> bool:
    """Tell whether one file goes to one file, which can then keep its encoding."""
    return output not in (None, "-", "/dev/stdout") and len(inputs.names) == 1


@dataclass(frozen=True, slots=True)
class Summary:
    """How many records a job read, with those before a resume, and how many of them failed."""

    records: int
    failed: int


@dataclass(frozen=True)
class Job(Generic[T]):
    """Resolves every record and hands the result to `render`, in the process that resolved it.

    `render(result, record)` must be picklable (a module's function, or a `partial` of one), and so
    must its value, which should be small. The result's document has the record's id and `meta`.
    An `InputError` from it fails that record alone.

        def count(result, record):
            return f"{record.id}\\t{len(result.clusters)}\\n"

        job = Job(Resolver(), count, jobs=2)
        job.write(Inputs(["corpus/"]), "counts.tsv", header="id\\tclusters\\n", resume=True)
        for value in job.run(Inputs(["corpus/"])):  # or take values of any type, and each Failure
            ...

    Outcomes come in input order and do not depend on `jobs` or `scheduler`. Workers are started
    afresh, so a script that asks for them needs `if __name__ == "__main__":`.
    """

    resolver: "Resolver"
    render: Render[T]
    jobs: int = 1
    scheduler: str | None = None
    gold_syntax: bool = False

    def run(self, records: Iterable[Record | Failure]) -> Iterator[T | Failure]:
        """Yield one outcome for each record, lazily."""
        with closing(self._batches(records)) as batches:
            for outcomes in batches:
                yield from outcomes

    def write(
        self,
        inputs: Inputs,
        output: str | Path | None = None,
        *,
        header: str = "",
        resume: bool = False,
        settings: Mapping[str, Any] | None = None,
        number: Callable[[T, int], tuple[str, int]] = _unnumbered,
        report: Callable[[str], None] = _complain,
        progress: Callable[[int], None] | None = None,
        keep_failed: bool = False,
    ) -> Summary:
        """Write the rendered texts to a file, a URL or standard output, and report each failure.

        `resume` goes on from where an earlier job on this output stopped. It is refused if the
        input, the scheme, the sieves or `settings` have changed, so name in `settings` all else
        that shapes the output. `progress` is told how many records are done. With
        `keep_failed`, a table's rows that fail are written as they were.

        Where a document's text depends on a count that runs through the file, `number(value,
        count)` makes it in this process, and returns it with the new count.
        """
        identity = {
            **(settings or {}),
            "corefsieve version": __version__,
            "scheme": self.resolver.scheme.model_dump(),
            "sieves": self.resolver.sieve_names,
            "syntax": self.gold_syntax,
            "text field": inputs.text_field,
            "input format": inputs.format,
            "header": header,
            **({"encoding": inputs.encoding} if inputs.encoding else {}),
        }
        with open_output(output, inputs, identity, header, resume) as sink:
            if sink.failed:
                report(f"{sink.failed:,} of the {sink.records:,} records done earlier had failed")
            left = () if sink.finished else islice(inputs, sink.records, None)
            with closing(self._batches(left)) as batches:
                for outcomes in batches:
                    texts, failed = [], 0
                    for outcome in outcomes:
                        if isinstance(outcome, Failure):
                            report(outcome.message)
                            failed += 1
                            texts.append(outcome.kept * keep_failed)
                        else:
                            text, sink.tally = number(outcome, sink.tally)
                            texts.append(text)
                    if keep_failed and writes_alone(inputs, output):
                        sink.encoding = inputs.encodings.get(inputs.names[0], "utf-8")
                    sink.add("".join(texts), len(outcomes), failed)
                    if progress:
                        progress(sink.records)
        return Summary(sink.records, sink.failed)

    def _batches(
        self, records: Iterable[Record | Failure]
    ) -> Generator[list[T | Failure], None, None]:
        batches = in_batches(records)
        if self.jobs == 1 and not self.scheduler:
            for batch in batches:
                yield run_batch(self.resolver, self.render, self.gold_syntax, batch)
            return
        pool = (
            Cluster(self.resolver, self.scheduler)
            if self.scheduler
            else Workers(self.resolver, self.jobs)
        )
        with closing(pool):
            yield from _Dispatch(pool, self.render, self.gold_syntax).in_order(batches)


class _Dispatch(Generic[T]):
    """Keeps a pool busy, and does again what a dead worker left undone."""

    def __init__(self, pool: Workers | Cluster, render: Render[T], gold_syntax: bool) -> None:
        self._pool = pool
        self._arguments = (render, gold_syntax)
        self._deaths = 0

    def in_order(self, batches: Iterable[Batch]) -> Iterator[list[T | Failure]]:
        pending: deque[tuple[Batch, Any]] = deque()
        for batch in batches:
            pending.append((batch, self._submit(batch)))
            while len(pending) >= _AHEAD * self._pool.size or (pending and pending[0][1].done()):
                yield self._collect(*pending.popleft())
        while pending:
            yield self._collect(*pending.popleft())

    def _submit(self, batch: Batch) -> Any:
        return self._pool.submit(run_batch, *self._arguments, batch)

    def _collect(self, batch: Batch, future: Any) -> list[T | Failure]:
        """Try a batch twice, then each record alone, so that only a fatal record is lost."""
        outcomes = self._wait(future) or self._wait(self._submit(batch))
        return outcomes or list(chain.from_iterable(map(self._alone, batch)))

    def _alone(self, record: Record | Failure) -> list[T | Failure]:
        if isinstance(record, Failure):
            return [record]
        cause = "each worker that took this document died; it may need more memory"
        return self._wait(self._submit([record])) or [record.failure(cause)]

    def _wait(self, future: Any) -> list[T | Failure] | None:
        try:
            outcomes: list[T | Failure] = self._pool.wait(future)
        except WorkerDiedError:
            self._deaths += 1
            if self._deaths > _MOST_DEATHS_IN_A_ROW:
                cause = "the workers keep dying; they may be short of memory, so try fewer"
                raise WorkerDiedError(cause) from None
            return None
        self._deaths = 0
        return outcomes
