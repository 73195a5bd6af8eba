"""Penn Treebank trees. They give words, tags and constituents, but no clusters."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corefsieve.document.annotated import AnnotatedDocument, Origin
from corefsieve.errors import InputError
from corefsieve.formats.layout import TREEBANK_SPELLINGS, from_tokens
from corefsieve.formats.table import Warn

_STEP = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|\)|[^\s()]+")


def parse(lines: Iterable[str], path: Path, warn: Warn) -> Iterator[AnnotatedDocument]:
    text = "\n".join(line.rstrip("\r\n") for line in lines)
    origin = Origin(str(path))
    trees = [(tree, leaves) for tree, leaves in _trees(text, origin) if leaves]
    sentences = ([TREEBANK_SPELLINGS.get(word, word) for _, word in leaves] for _, leaves in trees)
    document = from_tokens(path.stem, sentences, origin)
    for sentence, (tree, leaves) in zip(document.sentences, trees, strict=True):
        sentence.tree = tree
        for index, (tag, _) in enumerate(leaves, sentence.start):
            document.words[index].tag = tag
    yield document


def from_trees(trees: str | Iterable[object], id: str = "") -> AnnotatedDocument:
    """Make a document of bracketed trees or `nltk.Tree`s, to resolve with `gold_syntax=True`."""
    several = not isinstance(trees, str) and not hasattr(trees, "label")
    text = "\n".join(map(str, trees)) if several else str(trees)
    document = next(parse(text.splitlines(), Path("trees"), print))
    document.id = id
    return document


def _trees(text: str, origin: Origin) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Yield each tree on one line, without traces and what holds only traces, and its leaves."""
    parts: list[str] = []
    leaves: list[tuple[str, str]] = []
    depth, line, first, position = 0, 1, 1, 0
    for step in _STEP.finditer(text):
        line, position = line + text.count("\n", position, step.start()), step.start()
        tag, word, label = step.groups()
        if label is not None:
            first = first if depth else line
            parts.append(f" ({label or 'TOP'}")
            depth += 1
        elif tag:
            if tag != "-NONE-":
                parts.append(f" ({tag} {word})")
                leaves.append((tag, word))
                origin.word_lines.append(line)
        elif step[0] == ")" and depth:
            depth -= 1
            if parts[-1].endswith(")"):
                parts.append(")")
            else:
                parts.pop()
        else:
            fault = "closes no bracket" if step[0] == ")" else "is not in a (TAG word) pair"
            raise InputError(f"{step[0][:40]!r} {fault}", origin.path, line)
        if not depth:
            yield "".join(parts).lstrip(), leaves
            parts, leaves = [], []
    if depth:
        raise InputError("this tree is never closed", origin.path, first)
