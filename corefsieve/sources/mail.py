"""An e-mail as prose: who wrote it to whom, and its decoded body."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from itertools import accumulate
from typing import IO, Any

from corefsieve import files
from corefsieve.document.prose import Block, Prose
from corefsieve.errors import InputError
from corefsieve.sources.pages import decode_page, read_html

MAX_HEADER_CHARACTERS = 100_000
MAX_PARTS = 10_000
_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From .{1,200} [A-Z][a-z]{2} +\d+ \d+:\d\d")
_PARTIES = ("From", "To", "Cc")


class _Policy(policy.EmailPolicy):
    def header_fetch_parse(self, name: str, value: str) -> Any:
        if len(value) > MAX_HEADER_CHARACTERS:  # the library's time grows with the square
            raise InputError(f"a header is over the limit of {MAX_HEADER_CHARACTERS:,} characters")
        return super().header_fetch_parse(name, value.rstrip())


def read_mail(data: bytes, path: str, line: int | None = None, encoding: str = "") -> Prose:
    """The text opens with the headers by which the parser knows the speaker of "I" and "you"."""
    try:
        files.check_count(data.count(b"\n--"), MAX_PARTS, "parts or ruled lines")
        data = data.removeprefix(BOM_UTF8).lstrip()
        # A mail server may pad lines, which the library then fails to join again.
        data = re.sub(
            rb"=[ \t]+(?=\r?\n)", b"=", data if b"\n" in data else data.replace(b"\r", b"\n")
        )
        message = message_from_bytes(data, policy=_Policy())
        if not message.keys():
            raise InputError("not an e-mail: it has no headers, such as 'From:'")
        parts = list(_parts(message))
        texts = [_text(part, encoding) for part in parts if not isinstance(part, str)]
    except InputError as error:
        raise InputError(str(error), path, line) from None
    except (RecursionError, IndexError, AttributeError, TypeError, ValueError):
        raise InputError("a damaged e-mail", path, line) from None
    blocks = tuple(
        Block(start + shift, end + shift, kind)
        for text, shift in zip(
            texts, accumulate((len(t.text) for t in texts), initial=0), strict=False
        )
        for start, end, kind, _ in text.blocks
    )
    passed_over = tuple(part for part in parts if isinstance(part, str))
    return Prose("".join(text.text for text in texts), blocks, passed_over=passed_over)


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
    held, first = bytearray(), 1
    pieces = iter(lambda: stream.readline(files.MAX_LINE_BYTES), b"")
    for number, line in enumerate((x for piece in pieces for x in piece.splitlines(True)), 1):
        if _SEPARATOR.match(line):
            if held.strip():
                yield first, bytes(held)
            held, first = bytearray(), number
            continue
        held += line[1:] if re.match(b">+From ", line) else line
        if len(held) > files.MAX_TEXT_BYTES:
            raise InputError(
                f"larger than the limit of {files.MAX_TEXT_BYTES:,} bytes", path, first
            )
    if held.strip():
        yield first, bytes(held)
