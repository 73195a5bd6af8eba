"""What the transformers for retrieval frameworks share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from corefsieve.resolver import Resolver
from corefsieve.result import Result
from corefsieve.views.chunks import Chunk
from corefsieve.views.locating import places_of
from corefsieve.views.rewrite.edits import apply_edits
from corefsieve.views.rewrite.options import Options

PAGE_KEYS = ("page", "page_label", "page_number")
_SOURCE_KEYS = ("source", "file_path", "file_name")


class Page(NamedTuple):
    """One document of a framework, as a range of the text that was resolved."""

    result: Result
    start: int
    end: int


def resolve_pages(
    resolver: Resolver, texts: Sequence[str], metadata: Sequence[Mapping[str, Any]], join: bool
) -> Iterator[Page]:
    """Resolve each text; if asked, together with the neighbours that are pages of its source."""

    def source(number: int) -> object:
        own = metadata[number]
        name = next((own[key] for key in _SOURCE_KEYS if own.get(key)), None)
        return (name,) if join and name and any(key in own for key in PAGE_KEYS) else number

    groups = [[texts[n] for n in numbers] for _, numbers in groupby(range(len(texts)), source)]
    for pages, result in zip(groups, resolver.pipe(map("\n".join, groups)), strict=True):
        start = 0
        for page in pages:
            yield Page(result, start, start + len(page))
            start += len(page) + 1


def passages(page: Page, pieces: list[str] | None, rewrite: bool, options: Options) -> list[Chunk]:
    """Return a splitter's pieces as chunks or, with no splitter, the whole page rewritten.

    Offsets count from the page's start. A piece that is no slice of the page, as some splitters
    make them, stays as it is, with the offsets -1.
    """
    result, start, end = page
    if pieces is None:
        (whole,) = result.chunks([(start, end)], rewrite=False, **options)
        edits = [e for e in result.rewriting(**options).edits if start <= e.start <= e.end <= end]
        new = apply_edits(result.text, edits if rewrite else (), start, end)
        return [replace(whole, start=0, end=end - start, text=new.text, edits=new.edits)]
    places = list(places_of(result.text[start:end], pieces))
    ranges = [(start + place[0], start + place[1]) for place in places if place]
    chunks = iter(result.chunks(ranges, rewrite=rewrite, **options))
    return [
        replace(next(chunks), start=place[0], end=place[1])
        if place
        else Chunk(-1, -1, piece, (), ())
        for piece, place in zip(pieces, places, strict=True)
    ]


def entity_metadata(chunk: Chunk, separator: str | None) -> dict[str, str | list[str]]:
    """Some vector stores take no lists, hence the separator, and some refuse an empty one."""
    names = list(chunk.entities)
    if separator is not None:
        return {"entities": separator.join(names)}
    return {"entities": names} if names else {}
