"""One question of a pronoun benchmark."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from corefsieve.document.offsets import Range

GENDERS = {
    **dict.fromkeys(["he", "him", "his", "himself"], "masculine"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "feminine"),
}


class Candidate(NamedTuple):
    """A possible antecedent. It has no range when the text does not hold its words."""

    text: str
    range: Range | None


@dataclass(frozen=True, slots=True)
class Item:
    """A text, a pronoun in it and its candidates. Ranges count characters, end exclusive."""

    id: str
    text: str
    pronoun: Range
    candidates: tuple[Candidate, ...]
    answers: frozenset[int]  # indexes of the right candidates; GAP may have none
    tags: dict[str, str] = field(default_factory=dict)
    # Items that differ only in the pronoun's gender, or in the order of the names, share a group.
    group: str = ""


def gender_of(pronoun: str) -> str:
    """`masculine`, `feminine` or `neutral`."""
    return GENDERS.get(pronoun.lower(), "neutral")


def occurrences(phrase: str, text: str) -> list[Range]:
    """Where the phrase stands as whole words, in any letter case and spacing."""
    words = r"\s+".join(map(re.escape, phrase.split()))
    matches = re.finditer(rf"(?<!\w){words}(?!\w)", text, re.IGNORECASE) if words else ()
    return [match.span() for match in matches]


def locate(phrase: str, text: str, pronoun: Range) -> Candidate:
    """Find a candidate by its words, or failing that by ever fewer of its last words.

    The collections reword some answers: "the councilmen" for "The city councilmen". The last
    occurrence before the pronoun wins, then the first after it.
    """
    words = phrase.split()
    for first in range(len(words)):
        found = [at for at in occurrences(" ".join(words[first:]), text) if at != pronoun]
        if found:
            before = [at for at in found if at[0] < pronoun[0]]
            return Candidate(" ".join(words), before[-1] if before else found[0])
    return Candidate(" ".join(words), None)


def unbracket(marked: str) -> tuple[str, list[Range]]:
    """Take the square brackets out of a sentence, and return the ranges that they held."""
    text = ""
    ranges = []
    for index, piece in enumerate(re.split(r"\[([^\[\]]*)\]", marked)):
        if index % 2:
            start = len(text) + len(piece) - len(piece.lstrip())
            ranges.append((start, start + len(piece.strip())))
        text += piece
    return text, ranges
