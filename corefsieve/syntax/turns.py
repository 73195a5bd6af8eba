"""Who speaks where: the labels of a transcript and the headers of an e-mail."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from corefsieve.lexicon.nouns import noun, title_gender
from corefsieve.lexicon.tables import groups
from corefsieve.lexicon.words import given_name_gender, is_common_word, noun_lemma
from corefsieve.syntax.lines import Line

_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?[\])]?"
_LABEL = re.compile(
    rf"(?:{_TIME} +)?\*{{0,2}}(?P<name>[^\W\d_][\w.'-]{{0,30}}(?: +[\w.'-]{{1,30}}){{0,3}})"
    rf"\*{{0,2}}(?: +{_TIME}| +\([^()]{{1,40}}\))?:\*{{0,2}}(?: +|$)"
)
_FIELD = re.compile(
    r"(from|to|b?cc|subject|date|sent|reply-to|in-reply-to|references|message-id|importance"
    r"|attachments?|mime-version|content-[\w-]+|x-[\w-]+) ?:(?: +|$)",
    re.IGNORECASE,
)
_NICKNAME = re.compile(rf"(?:{_TIME} +)?<[@+]?(?P<name>[^\W\d_][\w.|-]{{0,30}})> +(?=\S)")
_SECTION = re.compile(r"\*{0,2}(?P<name>[A-Z][A-Z /&,()'-]{1,60}):\*{0,2}(?: +,?|$)")
_LISTS = groups("layout-words")
_WROTE = re.compile(
    r"(?:On .{0,120}(?:\d|\d ?[AaPp][Mm]|day),? +)?(\D.{0,160}?) +(?:wrote|writes):"
)
_DIVIDER = re.compile(r"-{2,} ?(?:original|forwarded)\b.*", re.IGNORECASE)
_ADDRESS = re.compile(r"[<\[(]?(?:mailto:)?([\w.+'-]{1,64})@[\w.-]+[>\])]?")
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou)\b")
_MAX_HEADER = 2000
_LINES_PER_TURN, _LONGEST_TURN = 20, 500


@dataclass(frozen=True, slots=True)
class Label:
    """Where in its line a speaker's name stands, and where the turn's words begin."""

    start: int
    end: int
    words: int  # 0 if the name is signed after them


@dataclass(frozen=True, slots=True)
class Header:
    """Header fields, each as its first line and the line after its last."""

    fields: list[tuple[int, int]]
    speaker: str
    addressee: str = ""
    introduces_quote: bool = False


def find_sections(lines: list[Line]) -> dict[int, Label]:
    """Map line numbers to the captions of a form or report, if most labels name no speaker.

    Accepts: "DIAGNOSIS: Hernia." above "PLAN: Rest."
    Refuses: "THE COURT: Go on." above "MS. LEE: Thank you."
    """
    found = {n: match for n, line in enumerate(lines) if (match := _SECTION.match(line.text))}
    uses = Counter(match["name"] for match in found.values())
    topics = sum(count == 1 and _names_topic(name.lower()) for name, count in uses.items())
    if 2 * topics <= len(found):
        return {}
    return {number: Label(*match.span("name"), match.end()) for number, match in found.items()}


def _names_topic(label: str) -> bool:
    words = re.findall("[a-z]+", label)
    if label in _LISTS["speakers"] or title_gender(words[0]) is not None:
        return False
    if given_name_gender(words[0]) or not any(map(is_common_word, words)):
        return False
    entry = noun(noun_lemma(words[-1]))
    return entry is None or entry.personhood < 0.5


def find_labels(lines: list[Line]) -> dict[int, Label]:
    """Map line numbers to speaker labels, if the text is a transcript.

    Accepts: "ANNA: I left." above "BEN: Why?", and "<anna> I left" above "<ben> why"
    Refuses: a lone "Note: mind the step.", and "Colour: red" above "Size: large".
    """
    chat = {n: match for n, line in enumerate(lines) if (match := _NICKNAME.match(line.text))}
    if len(chat) > 1 and not any("</" in line.text for line in lines):
        return {number: Label(*match.span("name"), match.end()) for number, match in chat.items()}
    found = {
        number: match
        for number, line in enumerate(lines)
        if ":" in line.text
        and (match := _LABEL.match(line.text))
        and not _is_caption(match["name"].lower())
        and (" " not in match["name"] or not any(map(_is_plain_word, match["name"].split())))
    }
    if len(found) * _LINES_PER_TURN < sum(bool(line.text) for line in lines):
        # Where labels are rare, one in the middle of a sentence is an accident of wrapping.
        found = {
            number: match
            for number, match in found.items()
            if match["name"].isupper() or not (number and _runs_on(lines[number - 1]))
        }
    turns = Counter(match["name"] for match in found.values())
    speakers = {name for name in turns if _names_speaker(name)}
    if 4 * sum(bool(_PERSONAL.search(lines[number].text)) for number in found) > len(found):
        # Whatever they are called, those who take turns to say "I" and "you" are speakers.
        again = {name for name, count in turns.items() if count > 1 and name[0].isupper()}
        speakers |= again if len(again) > 1 else set()
    # A title page may have "London:", but nobody holds the floor for a whole volume.
    if sum(turns[name] for name in speakers) < max(2, len(lines) / _LONGEST_TURN):
        return {}
    return {
        number: Label(*match.span("name"), match.end())
        for number, match in found.items()
        if match["name"] in speakers or not match["name"].islower()
    }


def _is_caption(label: str) -> bool:
    first = re.split(r"[ '-]|\.(?!s)", label)[0]
    return not _LISTS["captions"].isdisjoint((first, first.removesuffix("s")))


def _runs_on(line: Line) -> bool:
    return bool(line.text) and not line.finished


def _is_plain_word(word: str) -> bool:
    return word.islower() and is_common_word(word)


def _names_speaker(name: str) -> bool:
    lower = name.lower()
    if name.isupper() or lower in _LISTS["speakers"] or lower.startswith("speaker"):
        return True
    return not all(map(is_common_word, lower.split())) or (
        not name.islower() and given_name_gender(lower.split()[0]) is not None
    )


def find_headers(lines: list[Line]) -> dict[int, Header]:
    """Map line numbers to the header blocks and "X wrote:" lines that begin there."""
    headers, number = {}, 0
    while number < len(lines):
        fields = list(_fields(lines, number))
        if header := _block(lines, fields) if fields else _attribution(lines, number):
            headers[number] = header
            fields = header.fields
        elif _DIVIDER.fullmatch(lines[number].text):
            lines[number].text = ""
        number = fields[-1][1] if fields else number + 1
    return headers


def _fields(lines: list[Line], number: int) -> Iterator[tuple[int, int]]:
    while number < len(lines) and _FIELD.match(lines[number].text):
        end = number + 1
        while end < len(lines) and _is_folded(lines[end], lines[number]):
            end += 1
        yield number, end
        number = end


def _is_folded(line: Line, field: Line) -> bool:
    return bool(line.text) and line.indent > field.indent and not _FIELD.match(line.text)


def _block(lines: list[Line], fields: list[tuple[int, int]]) -> Header | None:
    values: dict[str, str] = {}
    for start, end in fields:
        name, _, value = " ".join(line.text for line in lines[start:end]).partition(":")
        values.setdefault(name.strip().lower(), value[:_MAX_HEADER])
    if "from" not in values or (len(values) < 2 and "@" not in values["from"]):
        return None
    return Header(
        fields,
        _display_names(values["from"]),
        _display_names(values.get("to") or values.get("x-to", "")),
    )


def _attribution(lines: list[Line], number: int) -> Header | None:
    first = lines[number]
    for end in (number + 1, number + 2) if first.text.startswith("On ") else (number + 1,):
        if end > len(lines) or not lines[end - 1].text.endswith(("wrote:", "writes:")):
            continue
        match = _WROTE.fullmatch(" ".join(line.text for line in lines[number:end]))
        quoted = any(line.depth > first.depth for line in lines[end : end + 3])
        if match and (quoted or "@" in match[1]):
            return Header([(number, end)], _display_names(match[1]), introduces_quote=quoted)
    return None


def _display_names(value: str) -> str:
    """Turn `"Lee, Ann" <a@x.org>, bo.chan@x.org` into `Ann Lee, Bo Chan`."""
    value = re.sub(r'"([^",]+), *([^",]+)"', r"\2 \1", value)
    value = re.sub(r"(^|;) *([\w'-]+), +([\w'-]+(?: \w\.?)?) *(?=$|[;<\[])", r"\1\3 \2 ", value)
    names = []
    for part in re.split("[,;]", value):
        name = " ".join(_ADDRESS.sub(" ", part).split()).strip("\"' ")
        if not name and (address := _ADDRESS.search(part)):
            name = " ".join(re.split("[._]+", address[1].partition("+")[0])).title()
        names.append(name)
    return ", ".join(filter(None, names))
