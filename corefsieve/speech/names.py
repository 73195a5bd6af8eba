"""Telling the names of a story's people from those of its places, things and groups."""

from collections.abc import Collection
from difflib import SequenceMatcher

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Token
from corefsieve.document.traits import PLURAL
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import name_head_type, noun, title_gender
from corefsieve.lexicon.words import (
    demonym_places,
    formal_names,
    given_name_gender,
    is_common_word,
    noun_lemma,
    proper_type,
)
from corefsieve.mentions.names import names_a_role, short_title

_CRIES = WordClass("invoked-names")
_PLACING, _STYLES = WordClass("placing-prepositions"), WordClass("styles-of-address")
MY = "my"  # stands as the title in "my aunt"
_ACTING = ("subject", "possessor", "adverbial", "fragment")  # the last two are called
GENERATIONS = ("senior", "junior")
RARE = 0.1
_CLOSE = 0.65  # of the letters of two spellings
USUAL_TAGS = 4  # from this many "said X", X is what the narrator calls someone


def lone(word: str) -> PersonName:
    return PersonName("", (), word)


def is_given_name(word: str) -> bool:
    return bool(given_name_gender(word) or formal_names(word))


def are_close(one: str, other: str) -> bool:
    """Accepts: Willum, William; Jdseph, Joseph. Refuses: Tam, Wat."""
    return one[0] == other[0] and SequenceMatcher(None, one, other).ratio() > _CLOSE


def is_personal(name: PersonName) -> bool:
    """Accepts: Lucy; Lucy Lee; Chopin. Refuses: Winthrop Hall; Florence; Truth."""
    if kind := proper_type(" ".join((*name.given, name.last))):
        return kind == "person" and (is_given_name(name.last) or not is_common_word(name.last))
    is_full = bool(name.given) and not is_common_word(name.last)
    return is_full or is_given_name((*name.given, name.last)[0])


def is_demonym(name: PersonName) -> bool:
    return not (name.title or is_given_name(name.last)) and bool(demonym_places(name.last))


def is_native(word: str) -> bool:
    """Tell whether a name after "the" says where someone is from.

    Accepts: the Welshman; the Pawnee. Refuses: the Hatter; the Footman.
    """
    is_coined = word.endswith(("man", "ee")) and " " not in word and not is_common_word(word)
    return is_coined or is_demonym(lone(word))


def is_address(name: PersonName) -> bool:
    """Accepts: Doctor; Mother; Ladyship. Refuses: Doctor Lee; Lee."""
    is_role = (names_a_role(name.last) and is_common_word(name.last)) or name.last in _STYLES
    is_role = is_role or title_gender(name.last) is not None or is_demonym(name)
    return name.title == MY or (is_role and not (name.title or name.given))


def words_of(name: PersonName, mention: Mention, tokens: list[Token]) -> range:
    """Return the tokens of a mention that spell this name."""
    parts = {name.title, *name.given, name.last, name.suffix, name.nickname}
    inside = reversed(tokens[mention.start : min(mention.end, mention.head.index + 2)])
    start = next((word for word in inside if word.lower == name.last), mention.head).index
    end = start + 1

    def is_part(at: int) -> bool:
        word = tokens[at].lower.rstrip(".")
        return bool(word) and (word in parts or short_title(word) in parts)

    for at in range(start - 1, mention.start - 1, -1):
        if tokens[at].lower.rstrip(".") == name.last and name.last not in name.given:
            break  # Bond. James Bond
        if is_part(at):
            start = at
        elif tokens[at].text not in "-.\"'":
            break
    if end + 1 < mention.end and (tokens[end].text, tokens[end + 1].lower) == ("of", name.suffix):
        end += 1
    while end < mention.end and is_part(end) and not tokens[end].text.islower():
        end += 1
    if name.suffix in GENERATIONS:
        end = next(
            (word.index + 1 for word in tokens[end : end + 2] if word.text == name.suffix), end
        )
    return range(start, end)


def opens(word: Token, tokens: list[Token]) -> bool:
    """Tell whether any word would have a capital here."""
    before = tokens[word.index - 1]
    is_mark = not before.text[0].isalnum() and before.text not in ",;-"
    return not word.index or before.sentence != word.sentence or is_mark


def is_someone(name: PersonName, uses: Collection[Mention], tags: int, tokens: list[Token]) -> bool:
    """Whatever often speaks is a character, be it an animal or a thing.

    Accepts: said [the Mouse]. Refuses: [Breakfast] was late; in [Florence]; good [God]!
    """
    is_article = 2 * sum(map(has_article, uses)) > len(uses)
    if not name.title and demonym_places(name.last) and (is_article or is_demonym(name)):
        return tags > 1
    if tags >= max(USUAL_TAGS, len(uses) / 20):
        return True
    deeds = sum(map(has_deed, uses))
    if name.title == "st" or (is_article and not (name.title or is_common_word(name.last))):
        if not tags and deeds < 2:
            return False  # St. Paul's; the Pincio
    is_styled = title_gender(name.title) is not None and name.title not in _CRIES
    if name.last in _CRIES and not (is_styled or any(map(given_name_gender, name.given))):
        return False  # Lord God, but not Mrs. Darling
    if not name.title:
        placed = sum(tokens[m.start - 1].lower in _PLACING and m.role != "possessor" for m in uses)
        acts = tags + sum(mention.role in _ACTING for mention in uses)
        if placed > 1 + RARE * len(uses) or acts < RARE * len(uses) - 0.4:
            return False
        if not name.given and all(opens(m.head, tokens) or m.head.text.isupper() for m in uses):
            is_named = tags or deeds
            if not is_named or (is_common_word(name.last) and not given_name_gender(name.last)):
                return False
        is_plural = noun_lemma(name.last) != name.last and not given_name_gender(name.last)
        is_group = is_plural and is_common_word(name.last) and not name.given
        is_group |= is_plural and any(map(demonym_places, name.given))  # Roman Catholics
        placed += sum(tokens[mention.start - 1].lower in ("at", "to", "from") for mention in uses)
        is_place = (
            3 * placed > len(uses) and proper_type(" ".join((*name.given, name.last))) == "place"
        )
        is_day = bool(name.given) and name.last.endswith("day") and proper_type(name.last) == "time"
        is_thing = not deeds and (is_day or name_head_type(name.last) or _is_abstract(name))
        if not tags and (is_place or is_group or is_thing):
            return False
    people = sum(m.traits.personhood >= 0.5 and m.traits.number != PLURAL for m in uses)
    return 2 * people > len(uses) or (tags > 1 and 20 * tags > len(uses))


def _is_abstract(name: PersonName) -> bool:
    """Accepts: Truth; Roman Catholicism. Refuses: Grace; Tom Power."""
    entry = None if is_given_name(name.last) else noun(name.last)
    is_plain = all(is_common_word(word) or demonym_places(word) for word in name.given)
    return entry is not None and entry.types == {"abstract"} and is_plain


def has_deed(name: Mention) -> bool:
    """Accepts: [Lee] laughed. Refuses: [Lee] was far off."""
    verb = name.governor if name.role == "subject" else None
    return verb is not None and verb.tag == "VBD" and verb.lemma != "be"


def has_article(name: Mention) -> bool:
    """Accepts: [the old Duke]. Refuses: [Ivan the Fool]."""
    is_byname = name.name is not None and "the" in name.name.given[1:]
    return not is_byname and any(child.lower == "the" for child in name.head.children)
