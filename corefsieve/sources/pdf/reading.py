"""The lines of a PDF file as pdfminer.six finds them, each with its place on its page."""

import logging
import math
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import groupby, islice, pairwise
from statistics import median
from typing import Any

from pdfminer import ascii85, pdftypes
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTLayoutContainer
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser

from corefsieve import files
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.sources.drafting import raised
from corefsieve.sources.pdf.layout import Line, Page
from corefsieve.sources.pdf.paragraphs import prose_of

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 100_000
MAX_STREAM_BYTES = 32 * 2**20
_UNKNOWN = "\ufffd"
_LAYOUT = LAParams(line_overlap=0.3, char_margin=2.0, word_margin=0.12)
_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "-", "\0": "", "\uf06d": "µ"}
    | dict.fromkeys("\uf0b7\uf0a7", "•")
)
_ACCENTS = dict(zip("`´ˆ˜¨˚ˇ", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c", strict=True))

logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # it remarks on sound files too


def read_pdf(data: bytes, path: str, is_word: Callable[[str], bool]) -> Prose:
    """`is_word` tells a hyphen that belongs to a word from one that only ends a line."""
    try:
        sheets = list(islice(PDFPage.create_pages(PDFDocument(_Parser(data))), MAX_PAGES + 1))
        files.check_count(len(sheets), MAX_PAGES, "pages")
        device = _Device(PDFResourceManager())
        pages, length = [], 0
        for sheet in sheets:
            pages.append(page := device.read(sheet))
            files.check_length(length := length + sum(len(line.text) for line in page.lines))
    except InputError as error:
        raise InputError(str(error), path) from None
    except PDFEncryptionError:
        raise InputError("locked with a password; save an unlocked copy", path) from None
    except MemoryError:
        raise
    except Exception:  # a damaged file can fail anywhere in the library
        pages = []
    if not pages:
        raise InputError("not a PDF file, or a damaged one", path)
    prose = prose_of(pages, is_word)
    if not prose.text.replace(_UNKNOWN, "").strip():
        raise InputError("has no text: a scanned PDF needs text recognition (OCR) first", path)
    return prose


class _Parser(PDFParser):
    """Gives streams that count what they unpack, as the library sets no limit."""

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))
        self.unpacked = 0

    def push(self, *entries: Any) -> None:
        for place, item in entries:
            super().push((place, _Stream(item, self) if type(item) is pdftypes.PDFStream else item))


class _Stream(pdftypes.PDFStream):
    def __init__(self, stream: pdftypes.PDFStream, parser: _Parser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._parser = parser

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for packing, _ in self.get_filters():
            with suppress(zlib.error):
                if packing in pdftypes.LITERALS_ASCII85_DECODE:
                    data = ascii85.ascii85decode(data)
                elif packing in pdftypes.LITERALS_FLATE_DECODE:
                    data = zlib.decompressobj().decompress(data, MAX_STREAM_BYTES + 1)
            if len(data) > MAX_STREAM_BYTES:
                raise InputError(
                    f"a part unpacks to more than {MAX_STREAM_BYTES:,} bytes, the limit"
                )
        super().decode()

    def get_data(self) -> bytes:
        data = super().get_data()
        self._parser.unpacked += max(len(data), 500)  # each time, as a page can repeat a stream
        if self._parser.unpacked > files.MAX_FILE_BYTES:
            raise InputError(f"unpacks to more than the limit of {files.MAX_FILE_BYTES:,} bytes")
        return data


class _Device(PDFPageAggregator):
    """Gathers a page's characters, in the order in which they were written."""

    def read(self, sheet: PDFPage) -> Page:
        self._characters: dict[tuple[str, int, int], LTChar] = {}
        self._pictured = 0.0
        PDFPageInterpreter(self.rsrcmgr, self).process_page(sheet)
        page = self.get_result()
        turned: dict[int, list[LTChar]] = {}
        for character in self._characters.values():
            turned.setdefault(_set_upright(character), []).append(character)
        angles = sorted(
            turned, key=lambda angle: (-len(turned[angle]) * (1 if angle else 3), angle)
        )
        lines, *sideways = [list(_lines(turned[angle])) for angle in angles] or [[]]
        passed_over = list(self._passed_over(sheet, lines, page.width * page.height))
        return Page(lines, sideways, 0 if angles and angles[0] else page.height, passed_over)

    def _passed_over(self, sheet: PDFPage, lines: list[Line], area: float) -> Iterator[str]:
        if self._pictured and not lines:
            yield "a page that holds only a picture, and needs text recognition (OCR)"
        elif self._pictured > area / 10:
            yield "a picture"
        if any(_UNKNOWN in line.text for line in lines):
            yield "characters whose font does not say what they are"
        for note in map(pdftypes.dict_value, pdftypes.list_value(sheet.annots or [])):
            if note.get("V") or (note.get("Contents") and "Link" not in str(note.get("Subtype"))):
                yield "a form's entry" if note.get("V") else "a comment"

    def render_char(self, matrix: Any, font: Any, *arguments: Any) -> float:
        size, scaling, rise, code, *colours = arguments
        text = _UNKNOWN
        with suppress(Exception):  # each kind of font fails in its own way
            text = font.to_unichr(code)
        width, shift = font.char_width(code), font.char_disp(code)
        new = LTChar(matrix, font, size, scaling, rise, text, width, shift, *colours)
        x, y = round(2 * new.x0), round(new.y0)
        # Some programs make bold type by writing it twice.
        if not any((text, near, y) in self._characters for near in (x - 1, x + 1)):
            self._characters.setdefault((text, x, y), new)
        files.check_count(len(self._characters), MAX_PAGE_CHARACTERS, "characters on a page")
        return float(new.adv)

    def render_image(self, name: str, stream: Any) -> None:
        self._pictured += self.cur_item.width * self.cur_item.height

    def paint_path(self, *arguments: Any) -> None:
        """Drawings hold no words."""


def _set_upright(character: LTChar) -> int:
    """Turn a character about the page's corner until it is level. Return by how many degrees."""
    a, b, *_ = character.matrix
    angle = 5 * round(math.degrees(math.atan2(b, a)) / 5) % 360
    if angle:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x, y = (character.x0 + character.x1) / 2, (character.y0 + character.y1) / 2
        x, y, width = x * cos + y * sin, y * cos - x * sin, character.adv * math.hypot(a, b)
        height = (character.width + character.height) / (abs(cos) + abs(sin)) - width
        character.set_bbox((x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    return angle


def _lines(characters: list[LTChar]) -> Iterator[Line]:
    for line in LTLayoutContainer((0, 0, 0, 0)).group_objects(_LAYOUT, characters):
        seen = [each for each in line if isinstance(each, LTChar) and each.get_text().strip()]
        if not seen:
            continue
        size = max(median(each.height for each in seen), seen[0].height * (len(seen) < 8))
        bottom = median(each.y0 for each in seen if each.height > 0.9 * size or not size)
        text = ""
        for is_raised, run in groupby(line, lambda each: _is_raised(each, size, bottom)):  # noqa: B023
            words = "".join(each.get_text() for each in run)
            text += words if not is_raised else raised(text, words) if text else f"{words} "
        for accent, letter in pairwise(seen):  # TeX lays an accent over its letter
            mark, base = accent.get_text(), letter.get_text()
            if mark in _ACCENTS and letter.x0 < accent.x1 - accent.width / 2:
                whole = unicodedata.normalize("NFC", base.replace("ı", "i") + _ACCENTS[mark])
                text = text.replace(mark + base, whole)
        if text := " ".join(text.translate(_LETTERS).split()):
            yield Line(
                text, seen[0].x0, seen[-1].x1, bottom, size, _is_raised(seen[0], size, bottom)
            )


def _is_raised(character: Any, size: float, bottom: float) -> bool:
    is_small = isinstance(character, LTChar) and character.height < 0.9 * size
    return is_small and character.y0 > bottom + 0.2 * size
