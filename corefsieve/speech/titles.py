"""Words after a name that tell its bearers apart: the Duchess of Harley, Charles the Rash."""

from collections import Counter, defaultdict
from itertools import accumulate, groupby, pairwise

from corefsieve.document.mention import Mention, PersonName, by_index
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.words import given_name_gender
from corefsieve.speech.names import GENERATIONS

_LANDED = WordClass("landed-titles")
_AWAY = 2000  # words without a title, after which it may be someone else's
_FEW = 3


def _after(word: str, mention: Mention, tokens: list[Token]) -> str:
    """Return the capitalised word that this word joins to a name: Duke [of] Kent."""
    link, *rest = tokens[mention.head.index + 1 : mention.head.index + 3] or [mention.head]
    return rest[0].lower if rest and link.text == word and rest[0].text.istitle() else ""


def with_seat(name: PersonName, mention: Mention, tokens: list[Token]) -> PersonName:
    """Accepts: the Duke [of Kent]. Refuses: Mr. Lee [of Kent]."""
    is_title = name.last in _LANDED and not (name.given or name.title)
    return name._replace(suffix=_after("of", mention, tokens)) if is_title else name


def with_generation(name: PersonName, mention: Mention, tokens: list[Token]) -> PersonName:
    """Accepts: Mrs. Lee [senior]; Mr. Lee, [junior]. Refuses: Mr. Lee, [senior] partner."""
    at = mention.head.index + 1
    words = [word for word in tokens[at : at + 3] if word.index > at or word.text != ","]
    if not (words and name.title) or name.given or words[0].text not in GENERATIONS:
        return name
    is_adjective = words[1:] and words[1].pos in ("NOUN", "ADJ", "ADP") and words[0].index > at
    return name if is_adjective else name._replace(suffix=words[0].text)


def passing_namesakes(names: dict[Mention, PersonName], tokens: list[Token]) -> set[Mention]:
    """Return the kings and saints who are named in passing by a given name.

    Accepts: [Charles] the Rash; [Charles VI]; [Charles] of England, where there is one of Orleans.
    Refuses: [Anne] of Avonlea; [Ivan] the Fool, who is often called so.
    """
    marked: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    placed: dict[PersonName, dict[Mention, str]] = defaultdict(dict)
    for mention, name in names.items():
        if name.given or not given_name_gender(name.last):
            continue
        number = name.suffix if set(name.suffix) <= set("ivx") else ""
        style = _after("the", mention, tokens) if mention.role != "oblique" or name.title else ""
        if mark := number or style:
            marked[name.last, mark].append(mention)
        elif not name.title and (place := _after("of", mention, tokens)):
            placed[name][mention] = place
    uses = Counter(names.values())
    found = {mention for same in marked.values() if len(same) < _FEW for mention in same}
    for name, places in placed.items():
        if len({*places.values()}) > 1 and 2 * len(places) >= uses[name]:
            found.update(places)
    return found


def share_titles(names: dict[Mention, PersonName]) -> None:
    """Give each "the duchess" the seat of the one with whom its part of the story began.

    Accepts: The Duchess of Harley came. [The duchess] sat.
    Refuses: The duchess met the Duchess of Harley. [The duchess] sat.
    """
    by_title: dict[str, list[Mention]] = defaultdict(list)
    for mention in sorted(names, key=by_index):
        if (name := names[mention]).last in _LANDED and not (name.given or name.title):
            by_title[name.last].append(mention)
    for uses in by_title.values():
        gaps = (later.start - use.start > _AWAY for use, later in pairwise(uses))
        parts = dict(zip(uses, accumulate(gaps, initial=0), strict=True))
        for _, part in groupby(uses, parts.__getitem__):
            first, *others = part
            names.update({use: names[first] for use in others if not names[use].suffix})
        holders = Counter(names[use] for use in uses if names[use].suffix)
        bare = [use for use in uses if not names[use].suffix]
        for holder, count in holders.most_common(1):
            if count >= 0.75 * holders.total():
                names.update(dict.fromkeys(bare, holder))
