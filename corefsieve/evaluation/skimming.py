"""A quick way through CoNLL-U for exact scores, which need only word forms and brackets.

Building every word is most of the time of scoring a corpus. Whatever is out of the ordinary here
is left to the full reader, which can put it right or name it.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from corefsieve.errors import InputError
from corefsieve.evaluation.assessment import Assessment, Settings, genre_of
from corefsieve.files import read_text
from corefsieve.formats.table import Warn
from corefsieve.metrics.clusters import score

TABS_IN_A_ROW = 9
STRETCH = 20_000
MOST_REPEATS = 50  # in a document; finding the line of each takes a pass over it
NEW_DOCUMENT = re.compile(r"\n# newdoc id = ")
ROW = re.compile(r"\n[^#\n][^\t\n]*\t[^\t\n]*")  # its ID and form
EMPTY_ROW = re.compile(r"\n\d+\.[^\n]*\t")  # but for its last column
STATED_HEAD = re.compile(r"Entity=[^|\s]*-\d")
ENTITY = re.compile(r"Entity=(?<=[\t|]Entity=)([^|\r\n]*)")
BRACKET = re.compile(r"(\(?)([^()\[-]+)(?:-[^()]*)?(\)?)|.")
ID_NOT_FIRST = re.compile(r"global\.Entity\s*=\s*+(?!(?:eid|GRP)\b)")
GENRE = re.compile(r"\n# meta::genre = (.*)")

# A mention is one number, first row * BASE + last row, quicker to keep and hash than a pair.
BASE = 10_000_019


class _UnusualError(Exception):
    """The files need the full reader."""


@dataclass
class _Skimmed:
    path: Path
    line: int
    id: str
    text: str
    forms: str  # each row's ID and form
    clusters: list[list[int]]

    @cached_property
    def rows(self) -> list[str]:
        return self.forms.split("\n")[1:]


def skim(key: Path, response: Path, settings: Settings, warn: Warn) -> list[Assessment] | None:
    """Score two ordinary CoNLL-U corpora over the same rows, or else return None."""
    if settings.match != "exact" or settings.errors or settings.measures or settings.calibration:
        return None
    assessments, warnings = [], []
    try:
        for ours, theirs in zip(_documents(key), _documents(response), strict=True):
            if (ours.id, ours.forms) != (theirs.id, theirs.forms):
                return None
            if _zeros_need_pairing(ours, theirs):
                return None
            warnings += [*_repeats(ours), *_repeats(theirs)]
            stated = GENRE.search(ours.text)
            scores = score(ours.clusters, theirs.clusters, singletons=settings.singletons)
            assessments.append(Assessment(ours.id, genre_of(ours.id, stated and stated[1]), scores))
    except (_UnusualError, InputError, OSError, ValueError):  # the last: more documents on one side
        return None
    for warning in warnings:
        warn(warning)
    return assessments or None


def _documents(path: Path) -> Iterator[_Skimmed]:
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        if file.suffix != ".conllu" or not file.is_file() or file.name.startswith("."):
            raise _UnusualError
        text = "\n" + read_text(file)
        before, *parts = NEW_DOCUMENT.split(text)
        if before or ID_NOT_FIRST.search(text) or text.count("newdoc") != len(parts):
            raise _UnusualError
        line = 1
        for part in parts:
            forms = "".join(_forms(part))
            if part.count("\t") != TABS_IN_A_ROW * forms.count("\n"):
                raise _UnusualError
            yield _Skimmed(
                file, line, part[: part.find("\n")].strip(), part, forms, _clusters(part)
            )
            line += 1 + part.count("\n")


def _forms(text: str) -> Iterator[str]:
    """A stretch at a time, so that the rows of a long document are never all in memory."""
    start = 0
    while (end := text.find("\n", start + STRETCH)) > 0:
        yield "".join(ROW.findall(text, start, end))
        start = end
    yield "".join(ROW.findall(text, start))


def _clusters(text: str) -> list[list[int]]:
    clusters: dict[str, list[int]] = {}
    opened: dict[str, list[int]] = defaultdict(list)
    tabs = done = 0
    for entity in ENTITY.finditer(text):
        tabs += text.count("\t", done, done := entity.start())
        row = tabs // TABS_IN_A_ROW - 1
        for opens, name, closes in BRACKET.findall(entity[1]):
            if opens:
                cluster = clusters.setdefault(name, [])
                if closes:
                    cluster.append(row * BASE + row)
                else:
                    opened[name].append(row)
            elif closes and opened[name]:
                clusters[name].append(opened[name].pop() * BASE + row)
            else:  # a stray bracket, or a piece of a discontinuous mention
                raise _UnusualError
    if any(opened.values()) or tabs >= TABS_IN_A_ROW * BASE:
        raise _UnusualError
    return list(clusters.values())


def _zeros_need_pairing(ours: _Skimmed, theirs: _Skimmed) -> bool:
    """Whether pairing zeros by their dependencies might differ from pairing them by place."""
    nodes = EMPTY_ROW.findall(ours.text)
    if not nodes:
        return False
    empty = [row for row, content in enumerate(ours.rows) if "." in content.partition("\t")[0]]
    one, other = _possible_zeros(ours, empty), _possible_zeros(theirs, empty)
    if not (one and other):
        return False
    is_plain = all(first == last for first, last in one | other)
    return not (
        is_plain and (one <= other or other <= one) and nodes == EMPTY_ROW.findall(theirs.text)
    )


def _possible_zeros(document: _Skimmed, empty: list[int]) -> set[tuple[int, int]]:
    """Mentions of nothing but empty nodes or, where heads are stated, with any among their rows."""
    states_heads = STATED_HEAD.search(document.text)
    return {
        (first, last)
        for cluster in document.clusters
        for first, last in (divmod(mention, BASE) for mention in cluster)
        if bisect_right(empty, last) - bisect_left(empty, first)
        > (0 if states_heads else last - first)
    }


def _repeats(document: _Skimmed) -> Iterator[str]:
    seen: set[int] = set()
    repeats = 0
    for cluster in document.clusters:
        for mention in cluster:
            if mention in seen:
                first, last = divmod(mention, BASE)
                if (repeats := repeats + 1) > MOST_REPEATS:
                    raise _UnusualError
                start = next(islice(ROW.finditer(document.text), first, None)).end()
                line = document.line + document.text.count("\n", 0, start)
                rows = (row.split("\t") for row in document.rows[first : last + 1][:12])
                words = " ".join(form for number, form in rows if "-" not in number)
                fault = "is repeated" if cluster.count(mention) > 1 else "is in two clusters"
                place = f"{document.path}, line {line}, document {document.id}"
                yield f"{place}: mention {words!r} {fault}"
            seen.add(mention)
