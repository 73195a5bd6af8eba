"""A clean copy of a text that keeps every character in its place, so offsets need no table."""

import re

HIDDEN = "\0"  # stands for a character that parts two words but is not white space
INLINE_CODE = "\ufdd0"  # stands for each character of inline code, which is read as one word

_QUOTES = dict.fromkeys("“”„‟«»＂", '"') | dict.fromkeys("‘’‚‛ʼ´＇", "'")
_STRAIGHT = str.maketrans(_QUOTES | dict.fromkeys("\u2010\u2011", "-"))
_LINE_END = re.compile("[\r\v\f\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[^\S\n ]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_EMOJI = "\U0001f000-\U0001faff\U000e0020-\U000e007f\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff"
_NUMBERS = r"\d{1,3}(?:[,–-]\s{0,2}\d{1,3}){0,20}"
_NOTES = r"\^\w{1,20}|note\s+\d{1,3}|(?:citation|clarification)\s+needed|edit"
_TAGS = "a|b|i|u|p|em|strong|br|hr|span|div|img|sup|sub|kbd|ul|ol|li|h[1-6]"
_TARGET = r"(?:\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?:\s\"[^\"]{0,200}\")?\))"
_CODE = re.compile(
    r"""(?<!`)(?:`[^`\s](?:(?:(?!'\W)[^`]){0,500}[^`\s])?`(?:e?s)?
      | (`{2,3})[^`\s]{1,500}(?:\s[^`\s]{1,80})?\1)(?![\w`])""",
    re.VERBOSE,
)
_UNREAD = re.compile(
    rf"""(?=[{{!\[<{_EMOJI}\ufe0f\u20e3])(?:
        !\[[^\[\]]{{0,500}}\]{_TARGET}                              # an image
      | \{{%[^{{}}]{{0,500}}%\}} | \[![A-Z]{{3,9}}\]                # a template's tag, an alert
      | \[(?:{_NUMBERS}|{_NOTES})\](?!\()                           # a citation mark
      | (?<=[\w.,\]"])\[[a-z]\]
      | </?(?:{_TAGS})(?:\s+[\w-]+=[^<>]{{0,500}})?\s?/?> | <!--[^<>]{{0,2000}}-->
      | </\w{{1,30}}> | <\w{{1,30}}\s+[\w-]+="[^<>]{{0,500}}>       # surely a tag, of any name
      | [{_EMOJI}\ufe0f\u20e3]+
    )""",
    re.VERBOSE,
)
_LINK = re.compile(rf"\[([^\[\]]{{1,500}})\](?:{_TARGET}|\[(?=[\w-]{{2}})[^\[\]\s]{{0,200}}\])")
_EMPHASIS = re.compile(
    r"(?=[*_~])(?<![^\W_])(?<![/=])(?:\*{1,3}|_{1,3}|~~)(?=[^\s*_~])"
    r"((?:[^*_]|(?<=[^\W_])_++(?=[^\W_])|(?<=\\)[*_]|(?<= )\*(?= )){0,1000}?[^\s*_~])"
    r"(?:\*{1,3}|_{1,3}|~~)(?![^\W_])"
)


def straighten(text: str) -> str:
    """Replace typographic quotation marks and hyphens."""
    return text if text.isascii() else text.translate(_STRAIGHT)


def plain(text: str) -> str:
    """Leave one kind each of line end, space and invisible character."""
    text = _LINE_END.sub("\n", straighten(text).replace("\r\n", " \n"))
    return _INVISIBLE.sub(HIDDEN, _ODD_SPACE.sub(" ", text))


def without_markup(passage: str) -> str:
    """Mask inline code, and hide link targets, tags, emphasis marks, citation marks and emoji."""
    passage = _CODE.sub(lambda match: INLINE_CODE * len(match[0]), passage)
    passage = _UNREAD.sub(lambda match: HIDDEN * len(match[0]), passage)
    if "``" in passage:  # quotation marks as TeX and old corpora write them
        passage = passage.replace("``", HIDDEN + '"').replace("''", '"' + HIDDEN)
    passage = _LINK.sub(_content, passage)
    # Twice, for emphasis inside emphasis.
    return _EMPHASIS.sub(_content, _EMPHASIS.sub(_content, passage))


def _content(match: re.Match[str]) -> str:
    before, after = match.start(1) - match.start(), match.end() - match.end(1)
    return HIDDEN * before + match[1] + HIDDEN * after
