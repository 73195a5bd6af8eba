"""Users' text, made safe to print."""

import re

# Control characters, and those that reorder a line, could redraw a terminal or disguise a text.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey. Tabs and line breaks stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"\r\n?", "\n", text))
