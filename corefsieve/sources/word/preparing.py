"""A copy of a Word file in which what mammoth would drop is put in terms that it reads."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, tostring
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from corefsieve import files
from corefsieve.errors import InputError
from corefsieve.sources.drafting import raised
from corefsieve.sources.mail import read_mail
from corefsieve.sources.pages import decode_page, read_html
from corefsieve.sources.word.numbering import Numbering, W

MAX_XML_BYTES = 64 * 2**20
MAX_TAGS = 2_000_000
MAX_PARAGRAPHS = 200_000
PASSED_OVER = "passed over: "  # opens the name of a bookmark that stands for what is not read
_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W,
    b"http://purl.oclc.org/ooxml/officeDocument/math": _M,
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": _R,
}
_EMBEDDED = (".html", ".htm", ".xhtml", ".txt", ".mht", ".mhtml")
_DRAWN = {
    "OLEObject": "an embedded object", "chart": "a chart", "relIds": "a diagram",
    "textpath": "word art", "blip": "a picture", "imagedata": "a picture",
}  # fmt: skip
# Of a paragraph's or a run's looks, all that bears on its words. The rest only fills memory.
_TELLING = frozenset("pStyle numPr rPr del vertAlign rFonts".split())


def prepared(data: bytes, path: str) -> tuple[BytesIO, bool]:
    """Return the copy, and whether it says where its pages break."""
    parts = _parts(data, path)
    numbering = Numbering(*(parts.get(f"word/{name}.xml") for name in ("numbering", "styles")))
    copy, has_pages = BytesIO(), False
    with ZipFile(copy, "w") as archive:
        for name, content in parts.items():
            if name.endswith(".xml") and b"wordprocessingml/2006/main" in content:
                has_pages |= b"lastRenderedPageBreak" in content and b"body>" in content
                (root,) = _Part(name, parts, numbering).plainer(fromstring(content))
                content = tostring(root, "utf-8")
            archive.writestr(name, content)
    return copy, has_pages


def _parts(data: bytes, path: str) -> dict[str, bytes]:
    """Unpack what holds text. Pictures and the data of charts are never unpacked."""
    archive, parts = ZipFile(BytesIO(data)), {}
    wanted = [
        part
        for part in archive.infolist()
        if part.filename.lower().endswith((".xml", ".rels", *_EMBEDDED))
        and not part.filename.startswith(("word/charts/", "word/diagrams/", "word/glossary/"))
    ]
    if sum(part.file_size for part in wanted) > MAX_XML_BYTES:
        raise InputError(f"unpacks to more than the limit of {MAX_XML_BYTES:,} bytes", path)
    for part in wanted:
        with archive.open(part) as stream:
            content = stream.read(part.file_size)  # which a damaged archive may understate
        for strict, usual in _STRICT.items():
            content = content.replace(strict, usual[1:-1].encode())
        parts[part.filename] = content
    tags = sum(part.count(b"<") + part.count(b'="') for part in parts.values())
    files.check_count(tags, MAX_TAGS, "tags and attributes", path)
    paragraphs = sum(len(re.findall(rb"<(?:\w+:)?p[\s/>]", part)) for part in parts.values())
    files.check_count(paragraphs, MAX_PARAGRAPHS, "paragraphs", path)
    words = (re.sub(rb"<[^<>]*>", b"", part) for name, part in parts.items() if ".xml" in name)
    files.check_length(sum(len(each.decode(errors="replace")) for each in words), path)
    return parts


class _Part:
    def __init__(self, name: str, parts: dict[str, bytes], numbering: Numbering) -> None:
        self._folder, file = posixpath.split(name)
        self._parts, self._numbering = parts, numbering
        links = fromstring(parts.get(f"{self._folder}/_rels/{file}.rels", b"<none/>"))
        self._targets = {link.get("Id"): link.get("Target", "") for link in links}

    def plainer(self, element: Element) -> Iterator[Element]:
        """Yield what takes an element's place."""
        match _name(element):
            case "oMath" | "oMathPara":
                yield _run(_formula(element))
            case "AlternateContent":
                yield from self._inside(element[0])
            case "drawing" | "pict" | "object":
                yield from self._drawn(element)
            case "altChunk":
                yield from self._embedded(element)
            case "fldSimple" | "dir" | "bdo" | "ruby" | "rubyBase":
                yield from self._inside(element)
            case "lastRenderedPageBreak":
                yield _made("br", type="page")
            case "br" | "cr":
                yield _made("br")
            case "ptab":
                yield _made("tab")
            case "sym":
                code = int(element.get(f"{W}char", "20"), 16) | 0xF000
                font = _made("rFonts", ascii=element.get(f"{W}font", ""))
                yield _run(chr(code), font)
            case "r" if _is_on(element.find(f"{W}rPr/{W}vanish")):
                if element.findtext(f"{W}t", "").strip():
                    yield _passed_over("hidden text")
            case "p":
                yield self._paragraph(element)
            case "moveFrom" if not len(element):  # the mark of a paragraph that moved away
                yield _made("del")
            case "pPr" | "rPr":
                element[:] = [child for child in self._inside(element) if _name(child) in _TELLING]
                yield element
            case _:
                element[:] = list(self._inside(element))
                yield element

    def _inside(self, element: Element) -> Iterator[Element]:
        for child in element:
            yield from self.plainer(child)

    def _paragraph(self, paragraph: Element) -> Element:
        frame = paragraph.find(f"{W}pPr/{W}framePr")
        paragraph[:] = list(self._inside(paragraph))
        is_deleted = paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None
        if not is_deleted and (label := self._numbering.label(paragraph)):
            paragraph.insert(0, _run(f"{label} "))
        if frame is None:
            return paragraph
        if frame.get(f"{W}dropCap", "none") == "none":
            return _made("p", [_made("tc", [paragraph])])
        # A dropped capital joins the next paragraph, as if the mark between them were deleted.
        return _made("p", [_made("pPr", [_made("rPr", [_made("del")])]), *paragraph])

    def _drawn(self, drawing: Element) -> Iterator[Element]:
        """A text box becomes a cell inside its paragraph, where no table's cell can stand."""
        if _name(drawing) == "txbxContent":
            yield _made("tc", self._inside(drawing))
        elif what := _DRAWN.get(_name(drawing)):
            yield _passed_over(what)
        else:
            for child in drawing:
                yield from self._drawn(child)

    def _embedded(self, chunk: Element) -> Iterator[Element]:
        name = posixpath.join(self._folder, self._targets.pop(chunk.get(f"{_R}id"), ""))
        data = self._parts.get(name.lstrip("/"))
        try:
            if data is None or name.endswith(".xml"):
                raise LookupError
            if ".mht" in name.lower():
                text = read_mail(data, name).text
            else:
                text = decode_page(data, name)[0]
                text = text if name.endswith(".txt") else read_html(text).text
        except (InputError, LookupError):
            yield _made("p", [_passed_over("an embedded document")])
            return
        for line in filter(str.strip, text.splitlines()):
            yield _made("p", [_run(line)])


def _formula(element: Element) -> str:
    """Write an equation on one line: "(a+b)/2", "10⁶", "√x"."""
    kind = _name(element)
    if kind == "t":
        return element.text or ""
    parts = [_formula(child) for child in element if not _name(child).endswith("Pr")]
    signs = {_name(sign): sign.get(f"{_M}val", "") for sign in element.iterfind(f"{_M}{kind}Pr/*")}
    match kind:
        case "f":
            return "/".join(part if part.isalnum() else f"({part})" for part in parts)
        case "sup" | "deg":
            return raised("0", "".join(parts))
        case "sub" | "lim":
            return f"_({''.join(parts)})" if any(parts) else ""
        case "rad":
            return f"{''.join(parts[:-1])}√({parts[-1]})"
        case "d":
            inside = signs.get("sepChr", "|").join(parts)
            return signs.get("begChr", "(") + inside + signs.get("endChr", ")")
        case "nary":
            return f"{signs.get('chr', '∫')}{''.join(parts[:-1])} {parts[-1]}"
    return (" " if kind in ("oMathPara", "func", "m", "mr", "eqArr") else "").join(parts)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off")


def _made(tag: str, children: Iterable[Element] = (), **attributes: str) -> Element:
    element = Element(W + tag, {W + name: value for name, value in attributes.items()})
    element.extend(list(children))
    return element


def _run(text: str, *looks: Element) -> Element:
    words = _made("t")
    words.text = text
    return _made("r", [_made("rPr", looks), words])


def _passed_over(what: str) -> Element:
    return _made("bookmarkStart", name=PASSED_OVER + what)
