"""Cutting English into words as treebanks do, since the parser learnt from words so cut.

It needs no spaCy, whose import would take a third of a short job's memory and half of its time.
"""

import re

from corefsieve.lexicon.tables import groups

_LISTS = groups("layout-words")
_WHOLE = _LISTS["abbreviations"] | _LISTS["unbroken"]
# Each is written with a mark where it is cut: can|not.
_FUSED = {form.replace("|", ""): form.index("|") for form in _LISTS["fused"]}
_LETTER, _MARK = r"[^\W\d_]", r"""[,:;!?¿¡()\[\]{}<>_#*&'"`´«»‚„…—–]"""
_SYMBOL = r"[©®°¦℀-⅏─-➿\U0001f000-\U0001faff]"
_UNITS = "|".join(map(re.escape, sorted(_LISTS["units"])))
_BEFORE = re.compile(rf"\.\.+|{_MARK}|[§%=$£€¥₹]|(?:US|C|A)\$|\+(?!\d)|{_SYMBOL}")
_AFTER = re.compile(
    rf"(?:\.\.+|'[sS]|{_MARK}|{_SYMBOL}|(?<=\d)(?:[+%$£€¥]|{_UNITS})"
    rf"|(?:(?<=[\da-zà-ÿ%²|+-])|(?<={_MARK})|(?<=[A-Z°][A-Z]))\.)$"
)
_BETWEEN = re.compile(
    rf"""(\.\.+|{_SYMBOL}|(?<=\d)[-+*^](?=[\d-])|(?<=[a-z'"])\.(?=[A-Z'"])"""
    rf"|(?<={_LETTER}),(?={_LETTER})|(?<=[^\W_])[-–~:<>=/](?={_LETTER}))"
)
_ADDRESS = re.compile(r"(?:\w+://)?(?:\S+@)?(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?")
_CONTRACTED = re.compile(
    r"((?:ca|wo|sha|ai|do|does|did|is|are|was|were|has|have|had|[cw]ould|should|must|need|might"
    r"|ought|dare|may)(?=n't)|(?:i|you|s?he|it|we|they|who|what|when|where|why|how|there|that"
    r"|th[eo]se|this|[cw]ould|should|must|might)(?='(?:ll|re|ve|d|m)))(n't|'ll|'re|'ve|'d|'m)('ve)?",
    re.IGNORECASE,
)


def cut(run: str) -> list[str]:
    """Return the words of a run of characters without spaces: ("don't") has six."""
    if run.isalpha():
        return _known(run) or [run]
    before: list[str] = []
    after: list[str] = []
    while run and not _known(run):
        opening, closing = _BEFORE.match(run), _AFTER.search(run)
        if opening and not (closing and _known(run[: closing.start()])):
            before.append(opening[0])
            run = run[opening.end() :]
        elif closing:
            after.append(closing[0])
            run = run[: closing.start()]
        else:
            break
    middle = _known(run) or ([run] if _ADDRESS.fullmatch(run) else _BETWEEN.split(run))
    return [*before, *filter(None, middle), *reversed(after)]


def _known(run: str) -> list[str]:
    """Return the words of an abbreviation or a contraction, and none for any other run."""
    if run in _WHOLE or (len(run) == 2 and run[0].islower() and run[1] == "."):
        return [run]
    if at := _FUSED.get(run[:1].lower() + run[1:]):
        return [run[:at], run[at:]]
    parts = _CONTRACTED.fullmatch(run) if "'" in run else None
    return [*filter(None, parts.groups())] if parts else []
