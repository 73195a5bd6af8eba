"""Cases as a linguist would write them: brackets in the sentence, not token numbers."""

import re
from functools import lru_cache

from corefsieve import Resolver
from corefsieve.document.offsets import best_overlap, token_range


@lru_cache
def resolver(sieves=None):
    return Resolver(sieves=sieves)


def unbracket(marked):
    """Return the plain text and the bracketed character ranges, in order of opening."""
    text, ranges, opened = "", [], []
    for piece in re.split(r"([\[\]])", marked):
        if piece == "[":
            opened.append(len(ranges))
            ranges.append((len(text), None))
        elif piece == "]":
            number = opened.pop()
            ranges[number] = (ranges[number][0], len(text))
        else:
            text += piece
    return text, ranges


def analyse(marked, sieves=None):
    """Return the resolution and the mention that each bracketed phrase stands for, or None."""
    text, ranges = unbracket(marked)
    resolution = resolver(sieves)._run(resolver(sieves).parse(text), tentative=True)[0]
    by_head = sorted(resolution.mentions, key=lambda mention: mention.head.index)
    spans = [token_range(resolution.document, *characters) for characters in ranges]
    return resolution, [best_overlap(by_head, *span) for span in spans]


def phrases(text):
    """Return the text of every noun phrase that is found."""
    resolution = resolver(()).resolve(text).resolution
    tokens = resolution.document.tokens
    return [
        text[tokens[mention.start].start : tokens[mention.end - 1].end]
        for mention in resolution.mentions
        if mention.kind != "verb"
    ]


def joined(marked, sieves=None):
    """Tell whether the links made put the two bracketed phrases together."""
    resolution, (one, other) = analyse(marked, sieves)
    reached = {one}
    for _ in resolution.links:
        for link in resolution.links:
            if link.anaphor in reached or link.antecedent in reached:
                reached |= {link.anaphor, link.antecedent}
    return one is not None and other is not None and other in reached
