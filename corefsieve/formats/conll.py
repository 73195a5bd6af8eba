"""CoNLL-2012 and its dialects: a word a line, coreference in the last column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Origin, Span
from corefsieve.errors import InputError
from corefsieve.formats.brackets import Bracket, crossing, marks
from corefsieve.formats.layout import from_tokens, guess_sentences
from corefsieve.formats.output import Output
from corefsieve.formats.table import Warn

_BOUNDARY = re.compile(r"#\s*(begin|end)\s+document\b(.*)", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"\((.*)\)\s*;?\s*(?:part\s*(\d{1,9}))?", re.IGNORECASE)
_MARK = re.compile(r"(\(?)([^()|\s]+)(\)?)|[^|\s]")
_LABELLED = re.compile(r"([^\W\d]+)-(\d+)(?:-.*)?")
_GENRE = re.compile(r"GUM_([a-z]+)_|(bc|bn|mz|nw|pt|tc|wb)/")
_POSITION = re.compile(r" *\d+(?:[-.]\d+)? *")
_LEAF = re.compile(r"\([^\s()]+ [^\s()]+\)")
_NOTHING = frozenset(("-", "_", "", "*"))
_ESCAPES = str.maketrans({"(": "-LRB-", ")": "-RRB-", " ": "_"})


class _Columns(NamedTuple):
    word: int
    tag: int | None = None
    tree: int | None = None
    speaker: int | None = None


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    rows: list[str] = []
    first, begun = 1, False
    for number, line in enumerate(lines, 1):
        boundary = _BOUNDARY.match(line) if line[:1] == "#" else None
        if boundary and boundary[1].lower() == "begin":
            if begun:
                raise InputError(f"the document of line {first} has not ended", path, number)
            if any(row.strip() and row[0] != "#" for row in rows):
                raise InputError("words outside a document, before this line", path, number)
            rows, first, begun = [line.rstrip("\r\n")], number, True
        elif boundary:
            if not begun:
                raise InputError("'#end document' without '#begin document'", path, number)
            yield _document(Origin(str(path), first, [], "conll", rows))
            rows, first, begun = [], number + 1, False
        else:
            rows.append(line.rstrip("\r\n"))
    if begun:
        warn(f"{path}, line {first}: the document has no '#end document'; is the file cut short?")
    if begun or any(row.strip() and row[0] != "#" for row in rows):
        yield _document(Origin(str(path), first, [], "conll", rows))


def _heading(origin: Origin) -> str:
    boundary = _BOUNDARY.match(origin.rows[0])
    return boundary[2].strip() if boundary else ""


def document_id(heading: str) -> str:
    """Turn `(name); part 002` into `name_2`. Part 0 goes by the name alone."""
    match = _NAME_AND_PART.fullmatch(heading)
    if not match:
        return heading
    return f"{match[1]}_{int(match[2])}" if int(match[2] or 0) else match[1]


def _document(origin: Origin) -> AnnotatedDocument:
    blocks = _blocks(origin)
    columns = _columns(blocks)
    name = document_id(_heading(origin)) or Path(origin.path).stem
    document = from_tokens(name, ([row[columns.word] for row in rows] for rows in blocks), origin)
    document.clusters = _clusters([row[-1] for rows in blocks for row in rows], origin)
    if genre := _GENRE.match(name):
        document.meta["genre"] = genre[1] or genre[2]
    if len(blocks) == 1 and len(blocks[0][0]) <= 3:  # OntoGUM marks no sentences
        document.sentences = guess_sentences(document)
    elif len(columns) > columns.count(None) + 1:
        for sentence, rows in zip(document.sentences, blocks, strict=True):
            _add_columns(document, sentence, rows, columns)
    return document


def _blocks(origin: Origin) -> list[list[list[str]]]:
    """Split the rows into sentences of cells, and note each word's line."""
    blocks: list[list[list[str]]] = [[]]
    least = 0
    for number, row in enumerate(origin.rows, origin.line or 1):
        if not row or row.isspace():
            if blocks[-1]:
                blocks.append([])
            continue
        tabbed = "\t" in row
        cells = row.split("\t") if tabbed else row.split()
        # "#" is a word in the dialects that start with the word.
        if row[0] == "#" and (not tabbed or _BOUNDARY.match(row)):
            continue
        while not cells[-1] and len(cells) > 2 and cells[-2][-1:] not in "_*":
            if len(cells) <= least:
                break
            cells.pop()  # a tab after the last column, where LitBank has an empty one after "_"
        least = least or min(len(cells), 5)
        if len(cells) < max(least, 2):
            cause = f"{len(cells)} columns, where a word needs {max(least, 2)}"
            raise InputError(cause, origin.path, number)
        blocks[-1].append(cells)
        origin.word_lines.append(number)
    return blocks if blocks[-1] else blocks[:-1]


def _columns(blocks: list[list[list[str]]]) -> _Columns:
    rows = [row for block in blocks[:20] for row in block[:50]]
    width = min((len(row) for block in blocks for row in block), default=0)

    def counts(column: int) -> bool:
        return column < width - 1 and all(_POSITION.fullmatch(row[column]) for row in rows)

    if width >= 5 and counts(2):
        return _Columns(3, *(column if column < width - 1 else None for column in (4, 5, 9)))
    if width >= 3 and counts(0):
        return _Columns(1)
    if width >= 4 and counts(1):
        return _Columns(2)
    return _Columns(0, speaker=1) if width == 4 else _Columns(0)


def _add_columns(
    document: AnnotatedDocument, sentence: AnnotatedSentence, rows: list[list[str]], at: _Columns
) -> None:
    words = document.words[sentence.start : sentence.end]
    if at.speaker is not None and rows[0][at.speaker] not in _NOTHING:
        sentence.speaker = rows[0][at.speaker]
    if at.tag is not None:
        for word, row in zip(words, rows, strict=True):
            if row[at.tag] not in _NOTHING:
                word.tag = row[at.tag]
    if at.tree is not None and rows[0][at.tree].startswith("("):
        tree = "".join(
            row[at.tree].replace(
                "*", f"({(word.tag or 'XX').translate(_ESCAPES)} {word.text.translate(_ESCAPES)})"
            )
            for word, row in zip(words, rows, strict=True)
        )
        if tree.count("(") == tree.count(")"):
            sentence.tree = tree.replace("(", " (").lstrip()


def _clusters(cells: list[str], origin: Origin) -> list[list[Span]]:
    clusters: dict[str, list[Span]] = {}
    opened: dict[str, list[int]] = defaultdict(list)
    lines = origin.word_lines
    for index, cell in enumerate(cells):
        if cell in _NOTHING or cell.strip() in _NOTHING:
            continue
        for opens, name, closes in _MARK.findall(cell):
            if not opens and not closes:
                cause = f"cannot read {cell!r} as coreference brackets, such as (1, 1) or (1)"
                raise InputError(cause, origin.path, lines[index])
            kind = ""
            if not name.isdigit() and (labelled := _LABELLED.fullmatch(name)):
                kind, name = labelled.groups()
            if opens:
                clusters.setdefault(name, [])
                opened[name].append(index)
            if closes:
                if not opened[name]:
                    raise InputError(f"'{name})' closes no mention", origin.path, lines[index])
                start = opened[name].pop()
                span = Span(((start, index + 1),), type=kind, line=lines[start], label=name)
                clusters[name].append(span)
    if unclosed := [(starts[0], name) for name, starts in opened.items() if starts]:
        start, name = min(unclosed)
        raise InputError(f"'({name}' is never closed", origin.path, lines[start])
    return [sorted(cluster, key=lambda span: span.pieces) for cluster in clusters.values()]


def render(document: AnnotatedDocument, output: Output) -> str:
    brackets = []
    for number, cluster in enumerate(document.clusters):
        refused = crossing(cluster)
        output.report(document, "crossing mentions of one entity", refused)
        brackets += [Bracket(s.start, s.end, str(number)) for s in cluster if s not in refused]
    cells = ["-"] * len(document.words)
    for index, own in marks(brackets).items():
        cells[index] = "|".join(own)
    origin = document.origin
    if origin and origin.format == "conll" and len(origin.word_lines) == len(cells):
        rows = _rewritten_rows(document, origin, cells)
    else:
        rows = _fresh_rows(document, cells)
    return "\n".join([*rows, "#end document\n"])


def _rewritten_rows(document: AnnotatedDocument, origin: Origin, cells: list[str]) -> list[str]:
    """Keep the file's own heading and columns, which other scorers compare with the key's."""
    if not _heading(origin) or document_id(_heading(origin)) != document.id:
        return _fresh_rows(document, cells)
    rows = origin.rows.copy()
    old_rows = (row for block in _blocks(replace(origin, word_lines=[])) for row in block)
    for line, old, cell in zip(origin.word_lines, old_rows, cells, strict=True):
        rows[line - (origin.line or 1)] = "\t".join([*old[:-1], cell])
    return rows


def _fresh_rows(document: AnnotatedDocument, cells: list[str]) -> list[str]:
    heading = " ".join(document.id.split())
    if not _NAME_AND_PART.fullmatch(heading):
        heading = f"({heading}); part 000"
    name = _cell(document_id(heading)).lstrip("#") or "-"
    rows = [f"#begin document {heading}"]
    for sentence in document.sentences:
        words = document.words[sentence.start : sentence.end]
        fragments = _fragments(sentence.tree, len(words))
        for index, (word, fragment) in enumerate(zip(words, fragments, strict=True)):
            rows.append(
                f"{name}\t0\t{index}\t{_cell(word.text, '_')}\t{_cell(word.tag)}\t{fragment}"
                f"\t-\t-\t-\t{_cell(sentence.speaker)}\t*\t{cells[sentence.start + index]}"
            )
        rows.append("")
    return rows


def _cell(text: str, otherwise: str = "-") -> str:
    return "_".join(text.split()) or otherwise


def _fragments(tree: str, count: int) -> list[str]:
    fragments = re.findall(r"[^*]*\*\)*", "".join(_LEAF.sub("*", " ".join(tree.split())).split()))
    return fragments if len(fragments) == count else ["*"] * count
