"""An e-mail as prose: who wrote it to whom, and its decoded body."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from typing import IO, Any

from corefsieve import files
from corefsieve.document.prose import Prose, with_context
from corefsieve.errors import InputError
from corefsieve.sources.pages import decode_page, read_html

MAX_HEADER_CHARACTERS = 100_000
_PARTIES = ("From", "To", "Cc")


class _Policy(policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        if len(value) > MAX_HEADER_CHARACTERS:  # the library's time grows with the square
            raise InputError(f"a header is over the limit of {MAX_HEADER_CHARACTERS:,} characters")
        return super().header_fetch_parse(name, value)


def read_mail(data: bytes, path: str, line: int | None = None, encoding: str = "") -> Prose:
    """The text opens with the headers by which the parser knows the speaker of "I" and "you"."""
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=_Policy())
        if not message.keys():
            raise InputError("not an e-mail: it has no headers, such as 'From:'")
        prose, passed_over = Prose(""), []
        for part in _parts(message):
            if isinstance(part, str):
                passed_over.append(part)
            else:
                prose = with_context(_text(part, encoding), prose)
    except InputError as error:
        raise InputError(str(error), path, line) from None
    except (RecursionError, IndexError, AttributeError, TypeError, ValueError):
        raise InputError("a damaged e-mail", path, line) from None
    return replace(prose, start=0, markup=None, passed_over=tuple(passed_over))


def _parts(part: Any, is_whole: bool = True) -> Iterator[Any]:
    """Yield the parts to read, and the names of those that are passed over."""
    if is_whole:
        yield Prose("".join(_headers(part)))
    kind, children = part.get_content_type(), part.get_payload() if part.is_multipart() else []
    if kind == "message/rfc822":
        yield from _parts(children[0])
    elif kind == "multipart/alternative":
        plain = (c for c in children if c.get_content_type() == "text/plain")
        filled = [child for child in plain if child.get_payload().strip()]
        for child in filled[:1] or children[-1:]:
            yield from _parts(child, False)
    elif kind.startswith("multipart/") and children:
        for child in children:
            yield from _parts(child, False)
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        yield part
    else:
        yield f"an attachment ({part.get_filename() or kind})"


def _headers(message: Any) -> Iterator[str]:
    for name in (*_PARTIES, "Subject"):
        value = str(message.get(name, "")).encode(errors="surrogateescape").decode(errors="replace")
        if value.strip():
            yield f"{name}: {' '.join(value.split())}\n"
    yield "\n"


def _text(part: Any, encoding: str) -> Prose:
    if isinstance(part, Prose):
        return part
    data, charset = part.get_payload(decode=True), encoding or part.get_content_charset() or ""
    if part.get_content_subtype() == "html":
        prose = read_html(decode_page(data, None, files.codec_for(charset) if charset else "")[0])
        return replace(prose, text=f"{prose.text}\n\n")
    text = files.decode(data, None, encoding=files.codec_for(charset or "utf-8"))
    text = text.replace("\r\n", "\n")
    if str(part.get_param("delsp")).lower() == "yes":  # lines were broken inside words
        text = text.replace(" \n", "")
    return Prose(f"{text.rstrip()}\n\n")


def split_mailbox(stream: IO[bytes], path: str) -> Iterator[tuple[int, bytes]]:
    """Yield each message with its first line. `mailbox.mbox` cannot read a pipe or an archive."""
    held, first, is_between = bytearray(), 1, True
    for number, line in enumerate(iter(lambda: stream.readline(files.MAX_LINE_BYTES), b""), 1):
        if re.match(rb"(?:\xef\xbb\xbf)?From \S+ ", line) and (is_between or number == 1):
            if re.search(rb"\d:\d\d", line[:300]):
                if held.strip():
                    yield first, bytes(held)
                held, first = bytearray(), number
                continue
        held += line[1:] if re.match(b">+From ", line) else line
        is_between = line.endswith(b"\n")
        if len(held) > files.MAX_TEXT_BYTES:
            raise InputError(
                f"larger than the limit of {files.MAX_TEXT_BYTES:,} bytes", path, first
            )
    if held.strip():
        yield first, bytes(held)
