"""The unit of a job's work: a few records, parsed together."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from corefsieve.corpus.records import Failure, Record
from corefsieve.document.annotated import AnnotatedDocument
from corefsieve.errors import OUT_OF_MEMORY, InputError, ModelError, SettingError

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver
    from corefsieve.result import Result

T = TypeVar("T")
Batch = list[Record | Failure]
Render = Callable[["Result", Record], T]

# About a third of a second of work: long beside a message between processes, short to do again.
BATCH_CHARACTERS = 20_000
BATCH_RECORDS = 200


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
