"""Telling a file's format from its extension and its first lines."""

import json
import re
from os import PathLike
from pathlib import Path

from corefsieve.files import MAX_LINE_BYTES, open_bytes, suffix_of

_OPENING_BYTES = 1 << 16
_BY_SUFFIX = {
    ".conllu": "conllu", ".jsonlines": "e2e", ".sacr": "sacr", ".mmax": "mmax2",
    ".xmi": "corefannotator", ".ptb": "ptb", ".mrg": "ptb", ".parse": "ptb",
    ".sgml": "muc", ".sgm": "muc",
}  # fmt: skip
_BY_OPENING = {
    "muc": re.compile(r"\s*+<DOC>.*?<COREF\s", re.IGNORECASE | re.DOTALL),
    "webanno": re.compile(r"\s*#FORMAT=WebAnno", re.IGNORECASE),
    "conll": re.compile(r"(?:\s*+#.*+\n)*?\s*+# ?begin document\b", re.IGNORECASE),
    "conllu": re.compile(r"(?:\s*+#.*+\n)*+\s*+[01](?:[-.]\d+)?(?:\t[^\t\n]*){9}(?:\n|$)"),
}
_BY_XML_ROOT = {
    "knowtator": re.compile(r"<knowtator-project\b"),
    "ecbplus": re.compile(r"<Document\b[^>]*\bdoc_name="),
    "corefannotator": re.compile(r"<xmi:XMI\b"),
    "mmax2": re.compile(r"<markables\b"),
}


def detect(path: str | PathLike[str]) -> str | None:
    """Name a file's format. Plain text and JSON lines of `{"id", "text"}` have none."""
    file = Path(path)
    suffix = suffix_of(file)
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if not file.is_file() and file.exists():
        return None  # looking into a pipe would use it up
    with open_bytes(file) as stream:
        data = stream.read(_OPENING_BYTES) + stream.readline(MAX_LINE_BYTES)
    opening = data.decode("utf-8-sig", "replace")
    if suffix == ".ann":
        kinds = set(re.findall(r"^\w+(?=\t)", opening, re.MULTILINE))
        return None if "QUOTE" in kinds else "litbank" if "MENTION" in kinds else "brat"
    if suffix == ".xml":
        return next((key for key, root in _BY_XML_ROOT.items() if root.search(opening)), None)
    return detect_text(opening) or ("conll" if suffix.endswith("conll") else None)


def detect_text(opening: str) -> str | None:
    """Name the format of a text from its first lines."""
    opening = opening.replace("\r\n", "\n").replace("\r", "\n").lstrip()
    if opening.startswith(("{", "[")):
        return _json_format(opening)
    return next((name for name, pattern in _BY_OPENING.items() if pattern.match(opening)), None)


def _json_format(opening: str) -> str | None:
    try:
        first = json.loads(opening.partition("\n")[0])
        first = first[0] if isinstance(first, list) and first else first
        keys = set(first) if isinstance(first, dict) else set()
    except (ValueError, RecursionError):  # indented over many lines, or broken
        keys = set(re.findall(r'"(\w+)"\s*:', opening))
    if "coref_chain" in keys:
        return "wec"
    if "sentences" in keys and ("doc_key" in keys or "text" not in keys):
        return "e2e"
    return "json" if {"text", "clusters"} <= keys else None
