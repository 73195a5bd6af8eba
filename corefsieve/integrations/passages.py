"""What the transformers for retrieval frameworks share."""

from dataclasses import replace

from corefsieve.result import Result
from corefsieve.views.chunks import Chunk
from corefsieve.views.rewrite.options import Options


def passages(
    result: Result, pieces: list[str] | None, rewrite: bool, options: Options
) -> list[Chunk]:
    """Return a splitter's pieces as chunks or, with no splitter, the whole text rewritten."""
    if pieces is not None:
        return result.chunks(pieces, rewrite=rewrite, **options)
    (whole,) = result.chunks([(0, len(result.text))], rewrite=False, **options)
    if not rewrite:
        return [whole]
    rewriting = result.rewriting(**options)
    return [replace(whole, text=rewriting.text, edits=rewriting.edits)]


def entity_metadata(chunk: Chunk, separator: str | None) -> dict[str, str | list[str]]:
    """Some vector stores take no lists, hence the separator."""
    names = list(chunk.entities)
    return {"entities": names if separator is None else separator.join(names)}
