"""WebVTT and SRT files as transcripts: cues are joined, and each speaker's turn is a paragraph."""

import re

from corefsieve.document.prose import Prose
from corefsieve.errors import InputError
from corefsieve.sources.drafting import Draft, with_line_feeds

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
# A cue's words end at a blank line, or at the number or the times of the next cue.
_CUE = re.compile(
    rf"^[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}.*\n"
    r"((?:(?!(?:\d+[ \t\r]*\n)?.*-->)[ \t]*\S.*(?:\n|\Z))*+)",
    re.MULTILINE,
)
_NAME = r"[^\W\d_a-z][\w.'’-]{0,30}(?:,? [^\Wa-z][\w.'’-]{0,30}){0,3}"
_MARK = re.compile(
    rf"""<v(?:\.[\w.-]+)?\s+(?P<voice>[^<>\n]{{1,200}})>
    | ^[ \t]*(?:-[ \t]*(?=[^\W\d])|(?:>>|&gt;&gt;)[ \t]*)?
      (?:(?P<name>(?-x:{_NAME}))(?:[ ]\([^()\n]{{1,40}}\))?:(?=\s)
        | \[(?P<bracketed>(?-x:{_NAME}))\]:?(?=[ \t]+\w))
    | ^[ \t]*(?P<dash>-[ \t]*(?=[^\W\d])|(?:>>|&gt;&gt;)[ \t]*)
    | </?[\w:.][^<>\n]{{0,200}}> | \{{\\[^{{}}\n]{{0,200}}\}} | \[[^\[\]\n]{{1,80}}\]""",
    re.VERBOSE | re.MULTILINE,
)


def read_subtitles(source: str, path: str) -> Prose:
    """A speaker is named by `<v Ann>`, `Ann:` or `[Ann]`. A dash or `>>` opens another's turn."""
    lines = with_line_feeds(source)
    transcript = _Transcript(lines, escaped=source.lstrip().upper().startswith("WEBVTT"))
    cues = [cue.span(1) for cue in _CUE.finditer(lines)]
    if not cues and source.strip() and not transcript.escaped:
        raise InputError("no subtitles found, such as '00:00:01,000 --> 00:00:04,000'", path)
    for start, end in cues:
        transcript.read_cue(start, end)
    transcript.open_turn("")
    return transcript.draft.prose(source, transcript.escaped)


class _Transcript:
    def __init__(self, source: str, escaped: bool) -> None:
        self.draft, self.escaped, self._source = Draft(), escaped, source
        self._speaker, self._start = "", 0

    def read_cue(self, start: int, end: int) -> None:
        self.draft.gap(" ")
        for mark in _MARK.finditer(self._source, start, end):
            self.draft.copy(self._source, start, mark.start(), self.escaped)
            start = mark.end()
            name = " ".join((mark["voice"] or mark["name"] or mark["bracketed"] or "").split())
            if mark["dash"] or (name and name != self._speaker):
                self.open_turn(name)
        self.draft.copy(self._source, start, end, self.escaped)

    def open_turn(self, speaker: str) -> None:
        draft = self.draft
        draft.mark(self._start, "turn", self._speaker)
        draft.gap("\n\n")
        if speaker:
            label = draft.next
            draft.add(f"{speaker}:")
            draft.mark(label, "label", speaker)
            draft.gap(" ")
        self._speaker, self._start = speaker, draft.next
