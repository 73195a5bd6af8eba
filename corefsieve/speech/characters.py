"""A novel's cast, worked out from all its names before anything is linked."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, GENDERS, MALE, PLURAL
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import formal_names, given_name_gender
from corefsieve.mentions.names import short_title
from corefsieve.schemes.settings import CastMember

_MARRIED = WordClass("married-titles")
_ELDERS = WordClass("elder-kin")
_WITH_GIVEN_NAME = WordClass("given-name-titles")
_USUAL_TAGS = 4  # from this many "said X", X is what the narrator calls someone
_FEWEST_USES, _MANY_USES = 2, 20
_ANYONE = ("indefinite", "quantified")
_SCENE = 400  # mentions, within which someone who was named is still present


@dataclass(slots=True, eq=False)
class Character:
    """Someone with a name, a description or just "I", and the mentions that say so."""

    gender: int = 0  # MALE, FEMALE or unknown
    names: list[PersonName] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    is_given: bool = False

    @property
    def titles(self) -> set[str]:
        return {name.title for name in self.names}


def plain_name(words: str) -> str:
    """Return the form in which a cast's names are compared: "the Mad Hatter's" is "mad hatter"."""
    spelt = words.lower().replace(".", " ").replace("’", "'").replace("_", " ").split()
    return " ".join(spelt[spelt[:1] == ["the"] :]).removesuffix("'s").strip()


class Cast:
    """`of` gives each name of a person its character. `speakers` are the tags, in order."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        speakers: Sequence[Mention | None],
        given: Iterable[CastMember],
    ) -> None:
        self.of: dict[Mention, Character] = {}
        self._place_given(document, mentions, given)
        uses: dict[PersonName, list[Mention]] = {}
        for mention in mentions:
            if mention.definiteness == "possessed" and mention.head.lower in _ELDERS:
                continue  # her Ladyship
            if mention.name and mention.form == "plain" and mention.definiteness not in _ANYONE:
                uses.setdefault(mention.name, []).append(mention)
        self._tags = Counter(tag.name for tag in speakers if tag and tag.name)
        for name, found in list(uses.items()):
            is_courtesy = title_gender(name.last) and not (name.title or name.given)
            if not _is_someone(found, self._tags[name]) or (is_courtesy and not self._tags[name]):
                del uses[name]
            elif name.given and len(found) == 1 and not given_name_gender(name.given[0]):
                # The parser has joined a stray word to the name: "in London Lydia".
                uses.setdefault(PersonName(name.title, (), name.last), []).extend(uses.pop(name))
        self._uses = uses
        self._together = _together(mentions, speakers, uses)
        self._owners: dict[PersonName, Character] = {}
        self._by_part: dict[str, list[Character]] = {}
        for name, found in uses.items():
            if known := Counter(self.of[m] for m in found if m in self.of).most_common(1):
                self._add(name, known[0][0])
        for name in sorted(uses, key=lambda name: (-_fullness(name), -len(uses[name]))):
            if name not in self._owners:
                self._add(name, self._bearer(name) or Character())
        for name, found in uses.items():
            for mention in found:
                if name in self._tags or self._size(self._owners[name]) >= _FEWEST_USES:
                    self.of.setdefault(mention, self._owners[name])
        self._share_out_misses(mentions)
        for mention in mentions:
            if character := self.of.get(mention):
                character.mentions.append(mention)
        self._learn_genders(mentions)

    def called(self, word: str) -> Character | None:
        return self._owners.get(PersonName("", (), word))

    def _place_given(
        self, document: Document, mentions: Sequence[Mention], given: Iterable[CastMember]
    ) -> None:
        called: dict[str, Character] = {}
        for member in given:
            character = Character(GENDERS.get(member.gender or "", 0), is_given=True)
            called |= {plain_name(name): character for name in member.names}
        for mention in mentions if called else ():
            if mention.kind in ("name", "nominal") and mention.form == "plain":
                start, end = document.tokens[mention.start].start, mention.head.end
                whole, key = plain_name(document.text[start:end]), plain_name(mention.key)
                is_definite = mention.kind == "name" or mention.definiteness == "definite"
                if found := called.get(whole) or (called.get(key) if is_definite else None):
                    self.of[mention] = found

    def _add(self, name: PersonName, character: Character) -> None:
        self._owners[name] = character
        character.names.append(name)
        if name.title or name.given or character.names == [name]:
            character.gender = character.gender or _gender(name)
        for part in (name.last, *name.given[:1]):
            if character not in (bearers := self._by_part.setdefault(part, [])):
                bearers.append(character)

    def _size(self, character: Character) -> int:
        return sum(len(self._uses[name]) for name in character.names)

    def _bearer(self, name: PersonName) -> Character | None:
        """Choose among those whom a shorter name fits: a man before his daughters for a surname."""
        if not (name.title or name.given) and title_gender(name.last) is not None:
            # "The Doctor" is the only one who has that title, or by far the best known.
            title = short_title(name.last)
            bearers = sorted(
                {c: 0 for n, c in self._owners.items() if n.title == title}, key=self._size
            )
            is_clear = bearers and self._size(bearers[-1]) >= 3 * sum(map(self._size, bearers[:-1]))
            return bearers[-1] if is_clear and not self._are_two(name, bearers[-1]) else None
        parts = dict.fromkeys([name.last, *sorted(formal_names(name.last))])
        fitting = [
            character
            for part in parts
            for character in self._by_part.get(part, ())
            if (_fits(name, character) or self._is_married_name(name, character))
            and not self._are_two(name, character)
        ]

        def merit(character: Character) -> tuple[bool, bool, bool, bool, int]:
            by_given = any(other.given[:1] == (name.last,) for other in character.names)
            has_title = name.title in character.titles - {""}
            # A story gives a name in full before it shortens it.
            first_use = min(self._uses[other][0].index for other in character.names)
            is_met = by_given and first_use < self._uses[name][len(self._uses[name]) // 20].index
            return has_title, by_given, is_met, character.gender == MALE, self._size(character)

        return max(fitting, key=merit, default=None)

    def _is_married_name(self, name: PersonName, character: Character) -> bool:
        """Mrs. Lee is Edna Lee, and not her mother, if both are often named and never together."""
        if name.title not in _MARRIED or name.given or character.gender != FEMALE:
            return False
        is_often = min(len(self._uses[name]), self._size(character)) >= _MANY_USES
        meetings = sum(self._together[frozenset((name, other))] for other in character.names)
        has_surname = any(other.given and other.last == name.last for other in character.names)
        return is_often and has_surname and meetings <= 1 and "miss" not in character.titles

    def _are_two(self, name: PersonName, character: Character) -> bool:
        """Two names that keep company, or that the narrator both uses, are two people."""
        for other in character.names:
            if other.last != name.last and not (other.given or name.given):
                fewest = min(len(self._uses[name]), len(self._uses[other]))
                if self._together[frozenset((name, other))] > max(1, 0.08 * fewest):
                    return True
                # A woman is "Miss Lee" in one scene and "Lucy" in the next; a man keeps his name.
                is_usual = min(self._tags[name], self._tags[other]) >= _USUAL_TAGS
                if is_usual and character.gender != FEMALE:
                    return True
        return False

    def _share_out_misses(self, mentions: Sequence[Mention]) -> None:
        """Give "Miss Bennet" to the eldest sister who is present, or else to the last named.

        The younger sisters are those who are called "Miss" with their given names.
        """
        last: dict[Character, int] = {}
        for mention in mentions:
            name, character = mention.name, self.of.get(mention)
            if not name or not character:
                continue
            if name.title == "miss" and not name.given and not character.is_given:
                sisters = [c for c in self._by_part[name.last] if c in last and _fits(name, c)]
                if len(sisters) > 1:
                    here = [c for c in sisters if mention.index - last[c] < _SCENE] or sisters
                    self.of[mention] = max(here, key=lambda c: (_is_eldest(c, name), last[c]))
                    continue
            last[character] = mention.index

    def _learn_genders(self, mentions: Sequence[Mention]) -> None:
        """Where no title says, believe the pronouns that follow a character as subject."""
        votes: dict[Character, Counter[int]] = {}
        for mention, after in pairwise(m for m in mentions if m.traits.personhood >= 0.5):
            is_near = after.family in ("he", "she") and after.sentence - mention.sentence < 2
            if is_near and mention.role == "subject" and mention in self.of:
                votes.setdefault(self.of[mention], Counter())[after.traits.gender] += 1
        for character, counts in votes.items():
            gender, count = counts.most_common(1)[0]
            is_told = character.is_given or any(map(title_gender, character.titles))
            if not character.gender or (not is_told and count >= 3 * (counts.total() - count + 1)):
                character.gender = gender


def _is_someone(uses: Sequence[Mention], tags: int) -> bool:
    """Whatever often speaks is a character, be it an animal or a thing."""
    people = sum(m.traits.personhood >= 0.5 and m.traits.number != PLURAL for m in uses)
    return 2 * people > len(uses) or 20 * tags > len(uses)


def _is_eldest(sister: Character, miss: PersonName) -> bool:
    return not any(name.title == "miss" and name != miss for name in sister.names)


def _together(
    mentions: Sequence[Mention], speakers: Sequence[Mention | None], known: Collection[PersonName]
) -> Counter[frozenset[PersonName]]:
    """Count the sentences that have two names, and the turns in which one answers the other."""
    sentences: dict[int, set[PersonName]] = {}
    for mention in mentions:
        if mention.name in known and mention.name and mention.role != "apposition":
            sentences.setdefault(mention.sentence, set()).add(mention.name)
    pairs = [
        pair for names in sentences.values() if len(names) < 8 for pair in combinations(names, 2)
    ]
    pairs += [(a.name, b.name) for a, b in pairwise(speakers) if a and b and a.name and b.name]
    return Counter(map(frozenset, pairs))


def _fullness(name: PersonName) -> int:
    """Lone words come before "Mr. X", which must know who goes by a given name."""
    if name.given:
        return 4 + bool(name.title)
    is_given_name = given_name_gender(name.last) and title_gender(name.last) is None
    return 3 if is_given_name and not name.title else 2 if name.title else 1


def _gender(name: PersonName) -> int:
    by_title = title_gender(name.title) if name.title else None
    by_name = (
        given_name_gender((*name.given, name.last)[0]) if name.given or not name.title else None
    )
    return GENDERS.get(by_title or by_name or "", 0) & (MALE | FEMALE)


def _fits(name: PersonName, character: Character) -> bool:
    """Accepts Lizzy for Elizabeth Bennet. Refuses Kitty for Lady Catherine."""
    gender, titles = _gender(name), character.titles - {""}
    is_surname = any(
        other.last == name.last and (other.given or other.title) for other in character.names
    )
    if gender and character.gender and gender != character.gender:
        if name.title or name.given or not is_surname:
            return False
    if name.title in _MARRIED and name.title not in titles and not name.given:
        return False
    if name.title and name.title not in titles and not titles.isdisjoint(_MARRIED):
        if name.title == "miss" or not gender:  # nor is the Admiral his wife
            return False
    if titles and titles <= _WITH_GIVEN_NAME and not (name.title or name.given):
        return False
    if name.title and titles and name.title not in titles and titles <= _WITH_GIVEN_NAME:
        return False
    firsts = {other.given[0] for other in character.names if other.given}
    if name.given:
        same = [other for other in character.names if other.last == name.last and other.given]
        forms = {name.given[0], *formal_names(name.given[0])}
        return any(not forms.isdisjoint({o.given[0], *formal_names(o.given[0])}) for o in same)
    if name.last in firsts:
        if not name.title:
            return not (titles and titles <= _WITH_GIVEN_NAME)
        return name.title in (*titles, "miss") or name.title in _WITH_GIVEN_NAME
    if any(other.last == name.last for other in character.names):
        # A woman is not called by her surname alone, nor "Mr." put before a given name.
        is_bare = not name.title and is_surname
        return not (is_bare and character.gender == FEMALE and titles and not gender)
    return not name.title and titles.isdisjoint((*_MARRIED, *_WITH_GIVEN_NAME))
