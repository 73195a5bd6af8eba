"""Restoring ordinary letter case to passages that are all in lower case or all in capitals."""

import re
from collections import Counter

from corefsieve.lexicon.tables import groups
from corefsieve.lexicon.words import (
    given_name_gender,
    is_common_word,
    is_proper_word,
    proper_type,
)
from corefsieve.syntax.characters import INLINE_CODE

_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"(?<!\S)(?:https?://|www\.|[^\s@]{0,64}@)\S+", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][\"')\0]* [ \"'(\0]*$")
_LISTS = groups("layout-words")
_TITLES, _ENDINGS = _LISTS["short-titles"], _LISTS["never-names"]
_GRAMMAR = frozenset(
    "a an the this that these those my your his her its our their some any no each every of in on "
    "at to for by with from and or but as is was are were be will may can do so he she it we you "
    "they me him us them one".split()
)
_LONGEST_NAME = 4


def restore_case(passages: list[str]) -> list[str]:
    """Return the passages, each as long as before, with names and sentences capitalised.

    Changes: "ADA WENT TO NEW YORK" and "ada went to new york".
    Keeps: "Ada joined NASA", and any other passage that uses both cases.
    """
    caseless = [number for number, text in enumerate(passages) if text.islower() or text.isupper()]
    if not caseless:
        return passages
    spellings = _spellings([text for text in passages if not (text.islower() or text.isupper())])
    restored = list(passages)
    # The second round spreads names that the first recognised by their neighbours: bill gates.
    for _ in range(2):
        for number in caseless:
            restored[number] = _restore(passages[number], spellings)
    return restored


def _spellings(passages: list[str]) -> dict[str, str]:
    """Return each word's commonest spelling inside the sentences that have letter case."""
    counts: Counter[str] = Counter()
    for text in passages:
        counts.update(re.findall(r"(?<=[a-zA-Z,] )[^\W\d_]+", text))
    spellings: dict[str, str] = {}
    for word, _ in counts.most_common():
        spellings.setdefault(word.lower(), word)
    return spellings


def _restore(text: str, spellings: dict[str, str]) -> str:
    matches = list(_WORD.finditer(_ADDRESS.sub(lambda match: "0" * len(match[0]), text)))
    ends = [0, *(match.end() for match in matches)]
    gaps = [text[end : match.start()] for end, match in zip(ends, matches, strict=False)]
    words = [match[0].lower() for match in matches]
    cased = [_alone(word, spellings) for word in words]
    _mark_known_names(words, gaps, cased)
    _mark_by_neighbours(words, gaps, cased, spellings)
    parts = []
    for position, (gap, word, match) in enumerate(zip(gaps, cased, matches, strict=True)):
        before = words[position - 1] if position else ""
        ended = len(before) > 1 and before not in _TITLES and _SENTENCE_END.search(gap[-12:])
        if (not position or ended) and INLINE_CODE not in gap:
            word = word[0].upper() + word[1:]
        elif gap.endswith("'") and word.lower() in _ENDINGS:
            word = word.lower()
        parts += [gap, word if len(word) == len(match[0]) else match[0]]
    return "".join(parts) + text[ends[-1] :]


def _alone(word: str, spellings: dict[str, str]) -> str:
    if word == "i" or word in _TITLES:
        return word.capitalize()
    if word in _GRAMMAR or word in _ENDINGS:
        return word
    if word in spellings:
        return spellings[word]
    proper = is_proper_word(word)
    if not proper and (is_common_word(word) or word.endswith(("ing", "ed", "ly", "tion", "ity"))):
        return word
    short = len(word) <= (4 if proper_type(word) == "organization" else 3)
    return word.upper() if short and not given_name_gender(word) else word.capitalize()


def _mark_known_names(words: list[str], gaps: list[str], cased: list[str]) -> None:
    for start, first in enumerate(words):
        if first in _GRAMMAR:
            continue
        for end in range(start + 2, min(start + _LONGEST_NAME, len(words)) + 1):
            if gaps[end - 1].strip(" "):
                break
            if words[end - 1] not in _GRAMMAR and proper_type(" ".join(words[start:end])):
                cased[start:end] = [
                    word if word in _GRAMMAR else word[0].upper() + word[1:]
                    for word in cased[start:end]
                ]


def _mark_by_neighbours(
    words: list[str], gaps: list[str], cased: list[str], spellings: dict[str, str]
) -> None:
    for second in range(1, len(words)):
        first = second - 1
        left, right = words[first], words[second]
        if gaps[second].strip(". " if left in _TITLES else " ") or {left, right} & _GRAMMAR:
            continue
        named = [cased[each].istitle() and words[each] != "i" for each in (first, second)]
        determined = first > 0 and words[first - 1] in ("a", "an", "the")
        if named == [True, False] and (left in _TITLES or right in _LISTS["after-names"]):
            cased[second] = right.capitalize()
            if left in _TITLES:
                spellings.setdefault(right, cased[second])
        elif named == [False, True] and not determined and left not in _ENDINGS:
            surname = proper_type(right) in (None, "person") and not given_name_gender(right)
            if left in _LISTS["before-names"] or (surname and given_name_gender(left)):
                cased[first] = left.capitalize()
