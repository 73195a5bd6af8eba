"""The prose of a Word file as mammoth reads it: the body, and then its notes and text boxes."""

from collections.abc import Iterable
from typing import Any

from mammoth import documents, docx
from mammoth.docx.dingbats import dingbats

from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.sources.drafting import Draft, raised
from corefsieve.sources.word.preparing import PASSED_OVER, prepared

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_PLAINER = str.maketrans({"\xad": "", "\u2011": "-", "\t": " "})


def read_word(data: bytes, path: str) -> Prose:
    """There are pages only if Word noted where they broke when it last saved the file."""
    if data.startswith(_OLE_SIGNATURE):
        cause = "locked with a password, or in the old .doc format; save an unlocked .docx"
        raise InputError(cause, path)
    try:
        archive, has_pages = prepared(data, path)
        return _Writer(docx.read(archive).value, has_pages).prose()
    except (MemoryError, InputError):
        raise
    except Exception:  # the archive, its XML and its parts each have errors of their own
        raise InputError("not a Word file, or a damaged one", path) from None


class _Writer:
    def __init__(self, document: Any, has_pages: bool) -> None:
        self._document, self._draft = document, Draft()
        self._draft.pages += [0] * has_pages
        self._unit = "page" if has_pages else "paragraph"
        self._place = int(has_pages)
        self._in_body = True
        self._later: dict[int, tuple[int, list[Any]]] = {}  # each note once, with its place

    def prose(self) -> Prose:
        self._write_blocks(self._document.children)
        self._in_body, written = False, 0
        while waiting := list(self._later.values())[written:]:  # a note may hold a text box
            written += len(waiting)
            for self._place, blocks in waiting:
                self._draft.begin_note(self._place if self._draft.pages else None)
                self._write_blocks(blocks)
        return self._draft.prose()

    def _write_blocks(self, blocks: Iterable[Any], in_table: bool = False) -> None:
        for block in blocks:
            if isinstance(block, documents.Paragraph):
                self._write_paragraph(block, in_table)
            else:
                self._write_blocks(getattr(block, "children", ()), in_table=True)

    def _write_paragraph(self, paragraph: Any, in_table: bool) -> None:
        draft, style = self._draft, (paragraph.style_name or "").lower()
        self._place += self._in_body and not draft.pages
        draft.gap("\n\n")
        start = draft.next
        self._write_words(paragraph.children)
        if style.startswith(("heading", "title", "subtitle")):
            draft.mark(start, "heading")
        elif style.startswith(("toc ", "contents ")):
            draft.mark(start, "unread")
        elif in_table or "list" in style or paragraph.numbering:
            draft.mark(start, "item")

    def _write_words(self, elements: Iterable[Any], run: Any = None) -> None:
        draft = self._draft
        for element in elements:
            match element:
                case documents.Text(value=text):
                    self._write_text(text, run)
                case documents.Tab():
                    draft.gap(" ")
                case documents.Checkbox(checked=checked):
                    draft.add("☒" if checked else "☐")
                case documents.Break(break_type="page") if self._in_body:
                    draft.pages.append(draft.next)
                    self._place += 1
                case documents.Break(break_type="line" | "column"):
                    draft.gap("\n")
                case documents.NoteReference():
                    self._put_off(self._document.notes.resolve(element).body)
                case documents.TableCellUnmerged(children=box):
                    self._put_off(box)
                case documents.CommentReference():
                    draft.pass_over("a comment", self._place, self._unit)
                case documents.Bookmark(name=str(name)) if name.startswith(PASSED_OVER):
                    draft.pass_over(name.removeprefix(PASSED_OVER), self._place, self._unit)
                case documents.Run(children=children):
                    self._write_words(children, element)
                case documents.Hyperlink(children=children):
                    self._write_words(children, run)

    def _put_off(self, blocks: list[Any]) -> None:
        self._later.setdefault(id(blocks), (self._place, blocks))

    def _write_text(self, text: str, run: Any) -> None:
        if run and (run.font, 0x41) in dingbats:
            text = "".join(_symbol(run.font, character) for character in text)
        if run and run.vertical_alignment == "superscript":
            text = raised(self._draft.ending, text)
        text = text.translate(_PLAINER)
        self._draft.gap(" " * text.startswith(" "))
        self._draft.add(text.strip(" "))
        self._draft.gap(" " * text.endswith(" "))


def _symbol(font: str, character: str) -> str:
    """In the font Symbol, an "m" shows as "µ"."""
    code = dingbats.get((font, ord(character) & ~0xF000), ord(character))
    return chr(code).replace("\N{GREEK SMALL LETTER MU}", "\N{MICRO SIGN}")
