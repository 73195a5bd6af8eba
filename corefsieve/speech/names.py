"""Reading each name of a story by how the whole story uses it, and not by one parse."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document, Token
from corefsieve.document.traits import PLURAL
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MONTHS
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
from corefsieve.speech.attribution import Turn
from corefsieve.speech.titles import passing_namesakes, with_seat

_CRIES, _NEVER_ALONE = WordClass("invoked-names"), WordClass("titles-never-alone")
_PLACING, _STYLES = WordClass("placing-prepositions"), WordClass("styles-of-address")
_ANYONE, _OWN_KIN = WordClass("nouns-for-anyone"), WordClass("own-kin")
_FOND, _GREETINGS = WordClass("fond-adjectives"), WordClass("greetings")
MY = "my"  # stands as the title in "my aunt"
_ACTING = ("subject", "possessor", "adverbial", "fragment")  # the last two are called
_RARE = 0.1
USUAL_TAGS = 4  # from this many "said X", X is what the narrator calls someone


def lone(word: str) -> PersonName:
    return PersonName("", (), word)


def is_given_name(word: str) -> bool:
    return bool(given_name_gender(word) or formal_names(word))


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


def read_names(document: Document, mentions: Sequence[Mention]) -> dict[Mention, PersonName]:
    """Return the name in each mention that has one, without the words that have strayed into it.

    Accepts: Poor [Lucy]; In London [Lydia] was; to Mrs. Allan [Anne] said. Refuses: a [Bennet].
    """
    tokens = document.tokens
    names = {
        mention: with_seat(_with_role(mention.name, mention, tokens), mention, tokens)
        for mention in mentions
        if mention.name and mention.form == "plain" and mention.head.text[0].isupper()
        if mention.definiteness not in ("indefinite", "quantified")
        if mention.definiteness != "possessed" or not is_address(mention.name)  # her Ladyship
        if mention.name.last not in _NEVER_ALONE and "&" not in mention.name.given
    }
    for mention in passing_namesakes(names, tokens):
        del names[mention]
    uses, ends = Counter(names.values()), Counter(name.last for name in names.values())
    firsts = {name.given[0] for name, count in uses.items() if name.given and count > 1}
    capitals = {t.lower for t in tokens if t.text.istitle() and not _opens(t, tokens)}
    small = {token.text for token in tokens if token.text.islower()}

    offices = Counter(m.key for m in mentions if m.key not in _ANYONE and has_article(m))

    def mended(name: PersonName) -> PersonName | None:
        word, count = (*name.given, name.title)[0], uses[name]
        if name.title and not name.given and 3 * count < offices[name.last]:
            if is_address(office := lone(name.last)) and ends[name.last] == count + uses[office]:
                return office  # Mr. Attorney, who is mostly "the attorney"
        is_rare = count < _RARE * ends[name.last]
        if count == 1 and is_native(word) and uses[lone(word)] >= USUAL_TAGS:
            return lone(name.last)  # in the Pawnee Tom saw a friend
        if not name.given:
            return name
        if name.given == (name.last,):
            return name._replace(given=())  # Alfred Alfred
        if count == 1 and is_rare and name.last in firsts:
            return lone(name.last)
        if ends[name.last] < _RARE * ends[name.given[-1]] and is_common_word(name.last):
            if name.given[1:]:  # Lucy Honeychurch Drive
                return PersonName(name.title, name.given[:-1], name.given[-1])
            if name_head_type(name.last):
                return None
        is_cry = word in _FOND or word in _GREETINGS  # Poor Tom; O Tom
        if is_cry and not name.given[1:] and uses[name._replace(given=())] > count:
            return name._replace(given=())
        if name.title or (uses[lone(word)] > 1 and word in capitals and word not in MONTHS):
            return name
        if given_name_gender(word):
            is_stray = word in small and word not in capitals  # Will Lucy come?
            is_stray |= is_rare and word in MONTHS
        elif title_gender(name.last) is not None:
            is_stray = is_rare  # the French Colonel
        else:
            is_known = is_common_word(word) or proper_type(word) in ("place", "time")
            is_stray = (is_rare and is_known) or (word not in capitals and (is_known or count == 1))
        return mended(name._replace(given=name.given[1:])) if is_stray else name

    right = {name: mended(name) for name in uses}
    return {mention: found for mention, name in names.items() if (found := right[name])}


def respelt(names: dict[Mention, PersonName]) -> dict[Mention, PersonName]:
    """Accepts a rare Sybil for Sibyl, and Thorpe for Thorp. Refuses Louise for Louis."""
    counts = Counter(word for name in names.values() for word in (*name.given, name.last))
    commonest: dict[str, str] = {}
    usual = {}
    for word, count in counts.most_common():
        other = commonest.setdefault(_sound(word), word)
        is_slip = len(word) > 4 and count < min(USUAL_TAGS, _RARE * counts[other])
        is_slip |= len(word) > 6 and _undoubled(word) == _undoubled(other)  # Banerjee, Bannerjee
        is_slip &= title_gender(word) is None and title_gender(other) is None  # Marquise, Marquis
        genders = {given_name_gender(word), given_name_gender(other)}
        usual[word] = other if is_slip and not genders >= {"male", "female"} else word
    return {
        mention: name._replace(given=tuple(usual[w] for w in name.given), last=usual[name.last])
        for mention, name in names.items()
    }


def _sound(word: str) -> str:
    return _undoubled(word.removesuffix("e").replace("y", "i").replace("k", "c").replace("z", "s"))


def _undoubled(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def read_descriptions(
    mentions: Sequence[Mention], turns: Sequence[Turn], quoted: Sequence[int]
) -> dict[Mention, PersonName]:
    """Return the descriptions that serve as names.

    Accepts: said [my aunt]; said [the colonel]. Refuses: said [the lady]; said [her aunt].
    """
    found = {}
    for mention in mentions:
        word = mention.head.lower
        if mention.kind != "nominal" or mention.form != "plain" or word != mention.head.lemma:
            continue
        if mention.key == word and has_article(mention):
            if word not in _ANYONE and names_a_role(word):
                found[mention] = lone(word)
        elif word in _OWN_KIN and not quoted[mention.start]:
            if [child.lower for child in mention.head.children][:1] == [MY]:
                found[mention] = PersonName(MY, (), word)
    tags = Counter(found.get(turn.tag) for turn in turns if turn.tag)
    return {mention: name for mention, name in found.items() if tags[name] > 1}


def _with_role(name: PersonName, mention: Mention, tokens: list[Token]) -> PersonName:
    """Accepts: [Warden] Holt; [Mrs.] St. Clair. Refuses: Old Holt."""
    start = words_of(name, mention, tokens).start
    if name.title == "st" and start > mention.start and not name.given:
        if title_gender(title := short_title(tokens[start - 1].lower.rstrip("."))) is not None:
            return name._replace(title=title, given=("st",))
    if name.title or start <= mention.start or title_gender(name.last) is not None:
        return name
    role = tokens[start - 1]
    is_role = role.text.istitle() and names_a_role(role.lower) and role.lower not in _CRIES
    return name._replace(title=role.lower) if is_role and role.tag == "NNP" else name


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
    return range(start, end)


def _opens(word: Token, tokens: list[Token]) -> bool:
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
    if name.title == "st" or (is_article and not (name.title or is_common_word(name.last))):
        if not tags and sum(map(has_deed, uses)) < 2:
            return False  # St. Paul's; the Pincio
    is_styled = title_gender(name.title) is not None and name.title not in _CRIES
    if name.last in _CRIES and not (is_styled or any(map(given_name_gender, name.given))):
        return False  # Lord God, but not Mrs. Darling
    if not name.title:
        placed = sum(tokens[m.start - 1].lower in _PLACING and m.role != "possessor" for m in uses)
        acts = tags + sum(mention.role in _ACTING for mention in uses)
        if placed > 1 + _RARE * len(uses) or acts < _RARE * len(uses) - 0.4:
            return False
        if not name.given and all(_opens(m.head, tokens) or m.head.text.isupper() for m in uses):
            is_named = tags or any(map(has_deed, uses))
            if not is_named or (is_common_word(name.last) and not given_name_gender(name.last)):
                return False
        is_plural = noun_lemma(name.last) != name.last and is_common_word(name.last)
        is_group = is_plural and not (name.given or given_name_gender(name.last))
        placed += sum(tokens[mention.start - 1].lower in ("at", "to", "from") for mention in uses)
        is_place = (
            3 * placed > len(uses) and proper_type(" ".join((*name.given, name.last))) == "place"
        )
        is_place |= bool(name_head_type(name.last)) and not any(map(has_deed, uses))
        is_idea = _is_abstract(name) and not any(map(has_deed, uses))
        if not tags and (is_place or is_group or is_idea):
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
