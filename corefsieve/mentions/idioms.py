"""Fixed phrases that hold an "it"."""

from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass

_REACH = 3  # words on each side


def is_in_idiom(it: Token, tokens: list[Token], idioms: WordClass) -> bool:
    """Tell whether the lemmas around an "it" are listed. In a list, "." is any edge of a clause.

    Accepts, given "make it .": We made [it]! Refuses: We made [it] from oak.
    """
    start = max(it.index - _REACH, 0)
    words = [
        "." if t.sentence != it.sentence or (t.pos == "PUNCT" and t.tag != "HYPH") else t.lemma
        for t in tokens[start : it.index + _REACH + 1]
    ]
    before, after = words[: it.index - start], words[it.index - start + 1 :]
    # The text's own ends are edges too.
    openings = [words[it.index - start]]
    for word in before[::-1] + ["."] * (start == 0):
        openings.append(f"{word} {openings[-1]}")
    closings = [""]
    for word in after + ["."] * (it.index + _REACH + 1 >= len(tokens)):
        closings.append(f"{closings[-1]} {word}")
    return not idioms.words.isdisjoint([a + b for a in openings for b in closings])
