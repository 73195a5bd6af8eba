"""The lines of a PDF file, each with its place on its page."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from statistics import median
from threading import Lock
from typing import Any

from corefsieve import files
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError, missing_extra
from corefsieve.sources.printed import Line, Page, prose_of

MAX_PAGES = 10_000
_STREAM = re.compile(rb"(?<=[>\s])stream\r?\n(?=x)")
_PDFIUM = Lock()  # the library serves one thread at a time
_BROKEN_WORD = "\x02"  # how PDFium gives a hyphen at the end of a line
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", _BROKEN_WORD: "-"}
    | dict.fromkeys("\uf0b7\uf0a7", "•")
    | dict.fromkeys("\0\ufffe", "")
)


def read_pdf(data: bytes, path: str, is_word: Callable[[str], bool]) -> Prose:
    """`is_word` tells a hyphen that belongs to a word from one that only ends a line."""
    try:
        import pypdfium2 as pdfium
    except ImportError:
        raise InputError(str(missing_extra("a PDF file", "documents")), path) from None
    _check_size(data, path)
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"has more than the limit of {MAX_PAGES:,} pages", path)
            pages = [_page(page) for page in document]
    except pdfium.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        cause = "locked with a password; save an unlocked copy"
        raise InputError(cause if locked else "not a PDF file, or a damaged one", path) from None
    prose = prose_of(pages, is_word)
    if not prose.text.strip():
        raise InputError("has no text: a scanned PDF needs text recognition (OCR) first", path)
    return prose


def _check_size(data: bytes, path: str) -> None:
    """Measure the compressed streams that will be unpacked, which pictures are not."""
    size = 0
    for stream in _STREAM.finditer(data):
        start = stream.end()
        if b"/Image" in data[max(start - 1000, 0) : start].rpartition(b"obj")[2]:
            continue
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            while not unpacker.eof and start < len(data) and size <= files.MAX_FILE_BYTES:
                size += len(unpacker.decompress(data[start : start + 2**14]))
                start += 2**14
    if size > files.MAX_FILE_BYTES:
        raise InputError(f"unpacks to more than the limit of {files.MAX_FILE_BYTES:,} bytes", path)


def _page(page: Any) -> Page:
    with closing(page), closing(page.get_textpage()) as text:
        _, bottom, _, top = page.get_bbox()
        return Page(list(_lines(text)), bottom, top)


def _lines(text: Any) -> Iterator[Line]:
    """PDFium keeps the order in which the page was written, which follows its columns."""
    from pypdfium2.raw import FPDFText_GetUnicode

    codes = (FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    characters = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    for line in re.finditer(
        rf"[^\s{_BROKEN_WORD}][^\r\n{_BROKEN_WORD}]*{_BROKEN_WORD}?", characters
    ):
        words = line[0].rstrip()
        samples = [*range(0, len(words), len(words) // 4 + 1), len(words) - 1]
        boxes = [
            text.get_charbox(line.start() + index, loose=True)
            for index in samples
            if not words[index].isspace()
        ]
        # Characters beyond the basic plane come in two halves.
        words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if words := " ".join(words.translate(_LIGATURES).split()):
            size = median(top - bottom for _, bottom, _, top in boxes)
            yield Line(words, boxes[0][0], boxes[-1][2], median(box[1] for box in boxes), size)
