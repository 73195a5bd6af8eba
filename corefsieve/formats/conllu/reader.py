"""Reading the words, sentences and comments of CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, AnnotatedSentence, Origin, Word
from corefsieve.errors import InputError
from corefsieve.formats.conllu.entities import DEFAULT_FIELDS, Entities
from corefsieve.formats.table import Warn

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
_COMMENT = re.compile(
    r"#\s*(speaker|addressee|newpar|meta::genre|global\.Entity)(?![\w.])[^=]*=?(.*)"
)
_ID = re.compile(r"(\d{1,9})([-.])(\d{1,9})")


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    fields = DEFAULT_FIELDS  # one declaration may serve all the documents of a file
    for count, (name, first, rows) in enumerate(_documents(lines)):
        name = name or (f"{path.stem}_{count}" if count else path.stem)
        reader = _Reader(name, Origin(str(path), first, [], "conllu", rows), fields)
        yield reader.read(warn)
        fields = reader.entities.fields


def _documents(lines: Iterable[str]) -> Iterator[tuple[str | None, int, list[str]]]:
    name: str | None = None
    first = 1
    rows: list[str] = []
    for line in lines:
        if "newdoc" in line and (match := NEW_DOCUMENT.match(line)):
            if name is not None or any(row and row[0] != "#" for row in rows):
                yield name, first, rows
                first, rows = first + len(rows), []
            name = (match[1] or "").strip()
        rows.append(line.rstrip())
    if name is not None or any(row and row[0] != "#" for row in rows):
        yield name, first, rows


class _Reader:
    def __init__(self, name: str, origin: Origin, fields: tuple[str, ...]) -> None:
        self.origin = origin
        self.document = AnnotatedDocument(name, "", [], [], origin=origin)
        self.entities = Entities(origin, fields)
        self.sentence = AnnotatedSentence(0, 0)
        self.text: list[str] = []
        self.offset = 0
        self.gap = ""  # what stands between the last word and the next

    def read(self, warn: Warn) -> AnnotatedDocument:
        block: list[list[str]] = []
        first = self.origin.line or 1
        for number, row in enumerate([*self.origin.rows, ""], first):
            if row and row[0] != "#":
                block.append(row.split("\t"))
                continue
            if block:
                self._add_sentence(block, number - len(block))
                block = []
            if row and (comment := _COMMENT.match(row)):
                self._note(comment[1], comment[2].strip())
        self.document.text = "".join(self.text)
        self.document.clusters, self.document.relations = self.entities.finish(warn)
        return self.document

    def _note(self, key: str, value: str) -> None:
        if key == "speaker":
            self.sentence.speaker = value
        elif key == "addressee":
            self.sentence.addressee = value
        elif key == "newpar":
            self.sentence.opens_paragraph = True
        elif key == "meta::genre":
            self.document.meta["genre"] = value
        else:
            self.entities.fields = tuple(value.split("-"))

    def _add_sentence(self, block: list[list[str]], first: int) -> None:
        words, lines, text = self.document.words, self.origin.word_lines, self.text
        start, offset = len(words), self.offset
        gap = "\n\n" if self.sentence.opens_paragraph and offset else self.gap
        expected, glued, last_gap, has_empty = 1, 0, "", False
        for number, cells in enumerate(block, first):
            try:
                position, form, _, _, tag, _, parent, relation, enhanced, misc = cells
            except ValueError:
                cause = f"expected 10 columns with tabs between, found {len(cells)}"
                raise InputError(cause, self.origin.path, number) from None
            if tag == "_":
                tag = ""
            if position == str(expected):
                try:
                    head = None if parent == "0" or parent == "_" else start + int(parent) - 1
                except ValueError:
                    raise self._bad_head(number) from None
                begin = offset + len(gap)
                offset = begin + len(form)
                text.append(gap + form)
                words.append(
                    Word(form, begin, offset, tag, head, "" if relation == "_" else relation)
                )
                gap = "" if "SpaceAfter=No" in misc else " "
                if expected <= glued:
                    gap = "" if expected < glued else last_gap
                expected += 1
            elif not (match := _ID.fullmatch(position)):
                cause = f"expected word number {expected}, found {position!r}"
                raise InputError(cause, self.origin.path, number)
            elif match[2] == ".":
                words.append(Word(form, offset, offset, tag, None, enhanced, True))
                has_empty = True
            else:
                # Words that do not spell their token (French "du": de, le) are written out.
                parts = block[
                    number - first + 1 : number - first + 2 + int(match[3]) - int(match[1])
                ]
                if "".join(part[1] for part in parts if part[1:]) == form:
                    glued, last_gap = int(match[3]), "" if "SpaceAfter=No" in misc else " "
                continue
            lines.append(number)
            if "Entity=" in misc:
                self.entities.add(misc, len(words) - 1)
        self._settle_heads(start, expected - 1, has_empty)
        self.sentence.start, self.sentence.end = start, len(words)
        self.document.sentences.append(self.sentence)
        self.sentence, self.offset, self.gap = AnnotatedSentence(0, 0), offset, gap

    def _settle_heads(self, start: int, count: int, has_empty: bool) -> None:
        words = self.document.words
        for index in range(start, len(words)):
            head = words[index].head
            if head is not None and not start <= head < start + count:
                raise self._bad_head(self.origin.word_lines[index])
        if has_empty:
            real = [index for index in range(start, len(words)) if not words[index].empty]
            for word in words[start:]:
                if word.head is not None:
                    word.head = real[word.head - start]

    def _bad_head(self, line: int) -> InputError:
        return InputError(
            "HEAD is not the number of a word in the sentence", self.origin.path, line
        )
