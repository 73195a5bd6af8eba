"""The prose of a Word file: its body, with tracked changes accepted."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from corefsieve import files
from corefsieve.document.prose import Prose
from corefsieve.errors import InputError, missing_extra
from corefsieve.sources.drafting import Draft

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_GONE = frozenset({f"{_W}del", f"{_W}moveFrom", _FALLBACK})
_PAGE = "\f"
_CHARACTERS = {
    f"{_W}tab": " ", f"{_W}ptab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-",
    f"{_W}lastRenderedPageBreak": _PAGE,
}  # fmt: skip
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_word(data: bytes, path: str) -> Prose:
    """There are pages only if Word noted where they broke when it last saved the file."""
    document = _open(data, path)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    draft = Draft()
    for paragraph in document.element.body.iter(f"{_W}p"):
        style = styles.get(paragraph.style, "")
        around = {ancestor.tag for ancestor in paragraph.iterancestors()}
        if around & _GONE:
            continue
        draft.gap("\n\n")
        start = draft.next
        for number, text in enumerate("".join(_characters(paragraph)).strip(" \n").split(_PAGE)):
            if number:
                draft.pages.append(draft.next)
            if text.strip() and not style.startswith(("toc ", "contents ")):
                draft.add(text)
        if style.startswith(("heading", "title", "subtitle")):
            draft.mark(start, "heading")
        elif f"{_W}tc" in around or "list" in style or paragraph.xpath("w:pPr/w:numPr"):
            draft.mark(start, "item")
    if draft.pages:
        draft.pages.insert(0, 0)
    return draft.prose()


def _open(data: bytes, path: str) -> Any:
    try:
        import docx
    except ImportError:
        raise InputError(str(missing_extra("a Word file", "documents")), path) from None
    if data.startswith(_OLE_SIGNATURE):
        cause = "locked with a password, or in the old .doc format; save an unlocked .docx"
        raise InputError(cause, path)
    try:
        if (
            sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
            <= files.MAX_FILE_BYTES
        ):
            return docx.Document(BytesIO(data))
    except MemoryError:
        raise
    except Exception:  # the archive, its XML and its parts each have errors of their own
        raise InputError("not a Word file, or a damaged one", path) from None
    raise InputError(f"unpacks to more than the limit of {files.MAX_FILE_BYTES:,} bytes", path)


def _characters(paragraph: Any) -> Iterator[str]:
    """Yield what the paragraph's own runs show. A text box in it has paragraphs of its own."""
    for run in paragraph.iter(f"{_W}r"):
        if next(run.iterancestors(f"{_W}p", *_GONE)) is not paragraph:
            continue
        hidden = run.find(f"{_W}rPr/{_W}vanish")
        if hidden is None or hidden.get(f"{_W}val") in ("0", "false"):
            for child in run:
                yield (
                    (child.text or "") if child.tag == f"{_W}t" else _CHARACTERS.get(child.tag, "")
                )
