"""The lines that say who wrote each post of a forum, a ticket or a thread of comments."""

import re

from corefsieve.lexicon.grammar import MONTHS, WEEKDAYS
from corefsieve.lexicon.tables import groups
from corefsieve.lexicon.words import given_name_gender, is_common_word, proper_type
from corefsieve.syntax.characters import HIDDEN
from corefsieve.syntax.lines import Line
from corefsieve.syntax.turns import Label

_LISTS = groups("layout-words")
_MONTH, _WEEKDAY = (
    "|".join(rf"{word[:3]}(?:{word[3:]}|t)?\b\.?" for word in sorted(words))
    for words in (MONTHS, WEEKDAYS)
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?\b", r"(?:,? +(?:\d{4}|'\d\d)\b)?"
_STAMP = re.compile(
    rf"(?<!\w)(?:(?:{_WEEKDAY}),? +)?(?:"
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?T?|\d\d?[-/](?:\d\d?|{_MONTH})[-/]\d{{2,4}}|\d\d?\.\d\d?\.\d{{4}}"
    rf"|(?:{_MONTH}) +{_DAY}{_YEAR}|{_DAY} +(?:{_MONTH}){_YEAR}"
    r"|(?:\d+ ?|an? )(?:sec|second|min|minute|hr|hour|day|week|mo|month|yr|year|[mhdwy])s?\.? ago"
    r"|\d\d?[mhdwy]\b|yesterday|today|just now|last (?:week|month|year))"
    r"|(?<!\d)\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?(?:Z| (?-i:[A-Z]{1,3}T|UTC)\b| [+-]\d{4})?",
    re.IGNORECASE,
)
_COUNT = re.compile(r"#\d+|\b\d+ (?:points?|votes?|posts)\b|(?<=[Cc]omment )\d+\b")
_WORD = re.compile(r"[^\W_][\w.'@+-]*(?<![.'-])")
_TAG = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")  # (Support), [OP]
_SIGNED = re.compile(r" [-–—] +(?=[^–—]{5,60}$)")
_FIRST_PERSON = re.compile(r"\b(?:I|i|[Mm]y|[Ww]e)\b")
_LONGEST, _MOST_NAME_WORDS = 120, 3
_LONGEST_POST = 500  # lines, on average


def find_bylines(lines: list[Line]) -> dict[int, Label]:
    """Map line numbers to the authors whom they name, if the text is a thread.

    Accepts: "mossy · comment · 2021-03-04" and, further down, "kip77 replied 2 days ago".
    Refuses: one "Posted by Ann Lee on 4 March", and "Release notes, 4 March" however often.
    """
    if not any(_FIRST_PERSON.search(line.text) for line in lines):
        return {}
    found, dates = {}, set()
    for number, line in enumerate(lines):
        if line.text and number not in dates:
            below = next((n for n in (number + 1, number + 2) if _has_text(lines, n)), 0)
            is_dated = bool(below) and _is_only_stamp(lines[below].text)
            if label := _byline(line.text, is_dated) or _signature(line.text):
                found[number] = label
                dates.update([below] * is_dated)
    authors = {lines[number].text[label.start : label.end] for number, label in found.items()}
    # The first post may have no byline, but an article's only byline opens no thread.
    is_answer = any(
        number > 1 and not _LISTS["answering"].isdisjoint(_WORD.findall(lines[number].text.lower()))
        for number in found
    )
    # Lines of a book may look like bylines by chance, but no post fills a volume.
    if not (len(authors) > 1 or is_answer) or len(found) * _LONGEST_POST < len(lines):
        return {}
    for number in dates:
        lines[number].text = ""
    return found


def _signature(text: str) -> Label | None:
    """Accepts: That works. – [mossy] Mar 4 at 10:15. Refuses: It shipped – on 4 March."""
    dash = _SIGNED.search(text, max(len(text) - _LONGEST, 0))
    if dash is None or not _STAMP.search(text, dash.end()):
        return None
    name = _author(text[dash.end() :], False)
    return name and Label(dash.end() + name[0], dash.end() + name[1], 0)


def _has_text(lines: list[Line], number: int) -> bool:
    return number < len(lines) and bool(lines[number].text)


def _is_only_stamp(text: str) -> bool:
    if len(text) > _LONGEST or not _STAMP.search(text):
        return False
    return all(map(_is_furniture, _WORD.findall(_blank(_COUNT, _blank(_STAMP, text)))))


def _byline(text: str, is_dated: bool) -> Label | None:
    if len(text) <= _LONGEST and (name := _author(text, is_dated)):
        return Label(*name, len(text))
    # A chat's log has the words on the same line: [4/3/21, 10:15] Ann: I left.
    head, colon, _ = text[:_LONGEST].partition(": ")
    if colon and _STAMP.search(head) and (name := _author(head, False)):
        return Label(*name, len(head) + len(colon))
    return None


def _author(text: str, is_dated: bool) -> tuple[int, int] | None:
    """Return where the name stands, if the rest is only a date and the words of a byline."""
    rest = _blank(_STAMP, text)
    is_dated |= rest != text
    rest = _blank(_TAG, _blank(_COUNT, rest)).replace("u/", "  ").replace(HIDDEN, " ")
    words = list(_WORD.finditer(rest))
    own = [word for word in words if not _is_furniture(word[0])]
    posts = any(word[0].lower() in _LISTS["posting"] for word in words)
    is_sentence = rest.rstrip(" *\"'").endswith((".", "?", "!")) or text.startswith(('"', "'"))
    if not own or not (is_dated or posts) or is_sentence:
        return None
    start, end = own[0].start(), own[-1].end()
    name = text[start:end].replace(". ", " ").split(" ")
    if name != [word[0] for word in own]:
        return None
    is_handle = not all(is_common_word(word.lower()) for word in name)
    is_named = is_handle or given_name_gender(name[0].lower()) is not None
    if not (is_named or name[-1].lower() in _LISTS["speakers"] or (is_dated and posts)):
        return None
    if name[1:] and (len(name) > _MOST_NAME_WORDS or not all(w[0].isupper() for w in name)):
        return None
    # Without a date, "Ann said" is the end of a wrapped sentence, or leads into a quotation.
    is_prose = not is_dated and words[-1][0] in ("said", "asked", "answered", "replied")
    is_dateline = not posts and proper_type(" ".join(name).lower()) in ("place", "time")
    return None if is_prose or is_dateline or not name[0][0].isalpha() else (start, end)


def _is_furniture(word: str) -> bool:
    return word.lower() in _LISTS["posting"] or word.lower() in _LISTS["byline words"]


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)
