"""What the transformers for retrieval frameworks share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from corefsieve.resolver import Resolver
from corefsieve.result import Result
from corefsieve.views.chunks import Chunk
from corefsieve.views.locating import places_of
from corefsieve.views.rewrite.edits import apply_edits
from corefsieve.views.rewrite.options import Options

PAGE_KEYS = ("page", "page_number", "page_label")
_PAGE = re.compile(r"(\D*)(\d{1,9})(?:\.0)?")  # 7, or a label such as A-7
_SOURCE_KEYS = ("source", "file_path", "file_name")
# What the frameworks' loaders say of a file, and so of each of its pages alike.
_FILE_KEYS = (
    *_SOURCE_KEYS, "file_directory", "file_size", "total_pages", "title", "author",
    "creationdate", "creation_date", "moddate", "last_modified", "last_modified_date",
)  # fmt: skip


class Page(NamedTuple):
    """One document of a framework, as a range of the text that was resolved."""

    result: Result
    start: int
    end: int


def resolve_pages(
    resolver: Resolver, texts: Sequence[str], metadata: Sequence[Mapping[str, Any]], join: bool
) -> Iterator[Page]:
    """Resolve each text; if asked, together with the pages that follow it in its file."""
    groups: list[list[str]] = []
    for number, text in enumerate(texts):
        if not (join and number and _is_next_page(metadata[number - 1], metadata[number])):
            groups.append([])
        groups[-1].append(text)
    for pages, result in zip(groups, resolver.pipe(map("\n".join, groups)), strict=True):
        start = 0
        for page in pages:
            yield Page(result, start, start + len(page))
            start += len(page) + 1


def _is_next_page(earlier: Mapping[str, Any], own: Mapping[str, Any]) -> bool:
    if not any(map(own.get, _SOURCE_KEYS)) or any(earlier.get(k) != own.get(k) for k in _FILE_KEYS):
        return False
    key = next((key for key in PAGE_KEYS if key in own), "")
    before, now = (_PAGE.fullmatch(str(each.get(key))) for each in (earlier, own))
    return bool(before and now and before[1] == now[1] and int(before[2]) + 1 == int(now[2]))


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


def entity_metadata(
    chunk: Chunk, separator: str | None, given: Mapping[str, Any]
) -> dict[str, str | list[str]]:
    """Some vector stores take no lists, hence the separator, and some refuse an empty one."""
    key, names = "coref_entities" if "entities" in given else "entities", list(chunk.entities)
    if separator is not None:
        return {key: separator.join(names)}
    return {key: names} if names else {}
