"""Counts from the corpora whose licences let derived word tables ship."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

Counts = dict[str, tuple[int, ...]]
HeadTypes = dict[str, Counter[str]]
"""For each head word, how many documents use it with each type."""

SHIPPABLE_GENRES = ("academic", "court", "interview", "news")
_AFTER_HEAD = frozenset(
    """, ( -- — ; of in on at with who whom whose which that where to from for by and or near
    like he she i we they you it under without about""".split()
)


def _counts(path: Path) -> Counts:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return {key.lower(): tuple(map(int, numbers)) for key, *numbers in rows}


def births(data: Path) -> Counts:
    """Return the girls and boys given each name."""
    return _counts(data / "names" / "ssa-given-names.tsv")


def pronoun_counts(data: Path) -> Counts:
    """Return Bergsma and Lin's masculine, feminine, neuter and plural counts."""
    return _counts(data / "names" / "bergsma-lin-min20.tsv")


def shippable_gum(data: Path) -> list[Path]:
    paths = sorted((data / "gum" / "train").glob("*.conllu"))
    return [path for path in paths if path.name.split("_")[1] in SHIPPABLE_GENRES]


def gum_heads(path: Path) -> Iterator[tuple[str, str]]:
    """Yield the head lemma and the type of each mention that a common noun heads."""
    for sentence in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines() if re.match(r"\d+\t", line)]
        opened: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for position, row in enumerate(rows, 1):
            brackets = "".join(re.findall(r"Entity=([^|]*)", row[9]))
            for opens, body, closes in re.findall(r"(\(?)([^()]+)(\)?)", brackets):
                entity, *fields = body.split("-")
                if opens:
                    opened[entity].append((position, fields[0]))
                if closes and opened[entity]:
                    start, kind = opened[entity].pop()
                    span = rows[start - 1 : position]
                    head = next(word for word in span if not start <= int(word[6]) <= position)
                    if head[3] == "NOUN":
                        yield head[2].lower(), kind


def gum_head_types(paths: list[Path]) -> HeadTypes:
    types: HeadTypes = defaultdict(Counter)
    for path in paths:
        for lemma, kind in sorted(set(gum_heads(path))):
            types[lemma][kind] += 1
    return types


def litbank_uses(path: Path) -> Iterator[tuple[str, str]]:
    """Yield the head word and ACE type of nominal mentions, and "" for unlabelled "the X"."""
    text = path.with_suffix(".txt").read_text(encoding="utf-8").lower()
    sentences = [line.split(" ") for line in text.split("\n")]
    labelled = set()
    for row in (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()):
        if row[0] != "MENTION" or row[2] != row[4]:
            continue
        number, start, end = int(row[2]), int(row[3]), int(row[5])
        words = sentences[number]
        head = next((i for i in range(start, end) if words[i + 1] in _AFTER_HEAD), end)
        labelled.add((number, head))
        if row[8] == "NOM":
            yield words[head], row[7]
    for number, words in enumerate(sentences):
        for i in range(1, len(words) - 1):
            ends_phrase = words[i + 1] in _AFTER_HEAD or words[i + 1] in (".", "was", "were")
            determined = words[i - 1] in ("the", "a", "an", "his", "her", "their", "my", "this")
            if determined and ends_phrase and (number, i) not in labelled:
                yield words[i], ""


def litbank_head_types(data: Path) -> HeadTypes:
    types: HeadTypes = defaultdict(Counter)
    for path in sorted((data / "litbank" / "train" / "tsv").glob("*.ann")):
        for word, kind in sorted(set(litbank_uses(path))):
            types[word][kind] += 1
    return types
