"""Reading each name of a story by how the whole story uses it, and not by one parse."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document, Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import MONTHS
from corefsieve.lexicon.nouns import name_head_type, title_gender
from corefsieve.lexicon.words import given_name_gender, is_common_word, proper_type
from corefsieve.mentions.names import names_a_role, short_title
from corefsieve.speech.attribution import Turn
from corefsieve.speech.names import (
    MY,
    RARE,
    USUAL_TAGS,
    are_close,
    has_article,
    has_deed,
    is_address,
    is_given_name,
    is_native,
    lone,
    opens,
    words_of,
)
from corefsieve.speech.titles import passing_namesakes, with_generation, with_seat

_CRIES, _NEVER_ALONE = WordClass("invoked-names"), WordClass("titles-never-alone")
_ANYONE, _OWN_KIN = WordClass("nouns-for-anyone"), WordClass("own-kin")
_FOND, _GREETINGS = WordClass("fond-adjectives"), WordClass("greetings")
_SOME = ("indefinite", "quantified")
_FEW = 3


def read_names(document: Document, mentions: Sequence[Mention]) -> dict[Mention, PersonName]:
    """Return the name in each mention that has one, without the words that have strayed into it.

    Accepts: Poor [Lucy]; In London [Lydia] was; to Mrs. Allan [Anne] said. Refuses: a [Bennet].
    """
    tokens = document.tokens
    names = {
        mention: with_seat(_with_role(mention.name, mention, tokens), mention, tokens)
        for mention in mentions
        if mention.name and mention.form == "plain" and mention.head.text[0].isupper()
        if mention.definiteness not in _SOME and not _names_a_place(mention, tokens)
        if mention.definiteness != "possessed" or not is_address(mention.name)  # her Ladyship
        if mention.name.last not in _NEVER_ALONE and "&" not in mention.name.given
    }
    names = {mention: with_generation(name, mention, tokens) for mention, name in names.items()}
    for mention in passing_namesakes(names, tokens):
        del names[mention]
    mender = _Mender(names, mentions, tokens)
    right = {name: mender.mended(name) for name in set(names.values())}
    return {mention: found for mention, name in names.items() if (found := right[name])}


class _Mender:
    def __init__(
        self, names: dict[Mention, PersonName], mentions: Sequence[Mention], tokens: list[Token]
    ) -> None:
        self._uses = uses = Counter(names.values())
        self._ends = Counter(name.last for name in names.values())
        self._firsts = {name.given[0] for name, count in uses.items() if name.given and count > 1}
        self._titles: dict[str, list[str]] = defaultdict(list)  # of each surname
        for name in uses:
            self._titles[name.last] += [name.title] * bool(name.title)
        self._has_messieurs = len({n.last for n in uses if _is_monsieur(n)}) >= _FEW
        self._usual = {name.given: name for name, count in uses.items() if RARE * count > 1}
        self._capitals = {t.lower for t in tokens if t.text.istitle() and not opens(t, tokens)}
        self._small = {token.text for token in tokens if token.text.islower()}
        self._offices = Counter(m.key for m in mentions if m.key not in _ANYONE and has_article(m))
        self._kinds = Counter(m.head.lower for m in mentions if m.name and m.definiteness in _SOME)
        plurals = (m.head.lower for m in names if m.head.lower[-1] == "s" and has_article(m))
        self._kinds.update(word[:-1] for word in plurals)
        deeds = Counter(name for mention, name in names.items() if has_deed(mention))
        saints = (name.given[0] for name in uses if name.title == "st" and name.given)
        self._christened = {w for w in saints if deeds[PersonName("st", (), w)] >= USUAL_TAGS}

    def mended(self, name: PersonName) -> PersonName | None:
        uses, ends = self._uses, self._ends
        word, count = (*name.given, name.title)[0], uses[name]
        if count == 1 and is_native(word) and uses[lone(word)] >= USUAL_TAGS:
            return lone(name.last)  # in the Pawnee Tom saw a friend
        if name.title == "st" and (*name.given, name.last)[0] in self._christened:
            # A "St. John" who often acts, and has a surname too, is no saint.
            return name._replace(title="", nickname="st")
        if self._has_messieurs and _is_monsieur(name):
            return name._replace(title="monsieur", given=name.given[1:], nickname="m")
        if not name.given:
            return self._single(name)
        if count == 1 and (meant := self._misprinted(name)):
            return meant
        if name.given == (name.last,):
            return name._replace(given=())  # Alfred Alfred
        if count == 1 and self._is_rare(name) and name.last in self._firsts:
            return lone(name.last)
        if ends[name.last] < RARE * ends[name.given[-1]] and is_common_word(name.last):
            if name.given[1:]:  # Lucy Honeychurch Drive
                return PersonName(name.title, name.given[:-1], name.given[-1])
            if name_head_type(name.last):
                return None
        is_cry = word in _FOND or word in _GREETINGS  # Poor Tom; O Tom
        if is_cry and not name.given[1:] and uses[name._replace(given=())] > count:
            return name._replace(given=())
        is_stray = not name.title and self._begins_astray(name)
        return self.mended(name._replace(given=name.given[1:])) if is_stray else name

    def _misprinted(self, name: PersonName) -> PersonName | None:
        """Accepts: Monsier Lee, beside Monsieur Lee; Tom Sawyar. Refuses: Mona Lee; Tom Ray."""
        word = name.given[0]
        if not (name.title or name.given[1:] or is_given_name(word)):
            for title in self._titles[name.last]:
                if are_close(title, word):
                    return PersonName(title, (), name.last)
        usual = self._usual.get(name.given)
        is_close = usual and usual.title == name.title and are_close(usual.last, name.last)
        return usual if is_close else None

    def _single(self, name: PersonName) -> PersonName | None:
        """Mr. Attorney is "the attorney", and among "the Yahoos" a Yahoo is no one person."""
        bare, count, ends = lone(name.last), self._uses[name], self._ends[name.last]
        if name.title and is_address(bare) and 3 * count < self._offices[name.last]:
            return bare if ends == count + self._uses[bare] else name
        is_kind = name == bare and ends == count and self._kinds[name.last] >= max(2, count)
        return None if is_kind else name

    def _is_rare(self, name: PersonName) -> bool:
        return self._uses[name] < RARE * self._ends[name.last]

    def _begins_astray(self, name: PersonName) -> bool:
        word, is_rare = name.given[0], self._is_rare(name)
        has_capital = word in self._capitals
        if self._uses[lone(word)] > 1 and has_capital and word not in MONTHS:
            return False
        if given_name_gender(word):  # Will Lucy come?
            return (word in self._small and not has_capital) or (is_rare and word in MONTHS)
        if title_gender(name.last) is not None:
            return is_rare  # the French Colonel
        is_known = is_common_word(word) or proper_type(word) in ("place", "time")
        return (is_rare and is_known) or (not has_capital and (is_known or self._uses[name] == 1))


def _is_monsieur(name: PersonName) -> bool:
    """Before one surname "M." is an initial. Before many it is the French title."""
    return not name.title and name.given[:1] == ("m",)


def _names_a_place(owner: Mention, tokens: list[Token]) -> bool:
    """Accepts: [Noble's] Isle. Refuses: [Noble's] isle; [Noble's] Aunt Jane."""
    mark, *owned = tokens[owner.head.index + 1 : owner.head.index + 3] or [owner.head]
    is_named = mark.tag == "POS" and owned and owned[0].text.istitle()
    return bool(is_named) and name_head_type(owned[0].lower) == "place"


def respelt(names: dict[Mention, PersonName]) -> dict[Mention, PersonName]:
    """Accepts a rare Sybil for Sibyl, and Thorpe for Thorp. Refuses Louise for Louis."""
    counts = Counter(word for name in names.values() for word in (*name.given, name.last))
    commonest: dict[str, str] = {}
    usual = {}
    for word, count in counts.most_common():
        other = commonest.setdefault(_sound(word), word)
        is_slip = len(word) > 4 and count < min(USUAL_TAGS, RARE * counts[other])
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
