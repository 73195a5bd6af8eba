"""A novel's cast, worked out from all its names before anything is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.parsed import Document
from corefsieve.document.traits import FEMALE, GENDERS, MALE
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import noun, title_gender
from corefsieve.lexicon.words import formal_names, given_name_gender
from corefsieve.mentions.names import short_title
from corefsieve.schemes.settings import CastMember
from corefsieve.speech.attribution import Turn, between
from corefsieve.speech.names import (
    USUAL_TAGS,
    has_article,
    is_address,
    is_someone,
    lone,
    read_names,
)

_MARRIED, _UNMARRIED = WordClass("married-titles"), WordClass("unmarried-titles")
_WITH_GIVEN_NAME, _WITH_EITHER = WordClass("given-name-titles"), WordClass("either-name-titles")
_ANYONE = WordClass("nouns-for-anyone")
_FEWEST_USES, _FEWEST_CALLS, _MANY_USES = 2, 4, 20
_SCENE = 400  # mentions, within which someone who was named is still present
_NEAR = 200  # words, within which the narrator names whoever is spoken to
_SURE = 3  # votes of the "his" of "Tom shook his head", where the next sentence's "he" has one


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
    """`of` gives each name of a person its character. `quoted` marks the tokens of speech."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        turns: Sequence[Turn],
        given: Iterable[CastMember],
    ) -> None:
        self.of = _place_given(document, mentions, given)
        self.quoted = bytearray(len(document.tokens))
        for each in (quotation for turn in turns for quotation in turn.quotations):
            self.quoted[each.start : each.end] = b"\1" * (each.end - each.start)
        names = read_names(document, mentions)
        names |= _titles_as_names(mentions, turns, Counter(names.values()))
        self._tags = Counter(names.get(turn.tag) for turn in turns if turn.tag)
        uses: dict[PersonName, list[Mention]] = {}
        for mention in filter(names.__contains__, mentions):
            uses.setdefault(names[mention], []).append(mention)
        self._uses = uses = {
            name: found
            for name, found in uses.items()
            if is_someone(name, found, self._tags[name], document.tokens)
        }
        self._names = {mention: name for name, found in uses.items() for mention in found}
        self._surnames = _surnames(uses)
        self._together = _together(self._names, turns)
        self._votes = self._pronouns_taken(mentions)
        self._owners: dict[PersonName, Character] = {}
        self._by_part: dict[str, list[Character]] = defaultdict(list)
        for name, found in uses.items():
            if known := Counter(self.of[m] for m in found if m in self.of).most_common(1):
                self._add(name, known[0][0])
        for name in sorted(uses, key=lambda name: (-self._fullness(name), -len(uses[name]))):
            if name not in self._owners:
                self._add(name, self._bearer(name) or Character())
        self._join_those_who_answer(mentions, turns)
        for character in filter(self._counts, dict.fromkeys(self._owners.values())):
            for mention in (mention for name in character.names for mention in uses[name]):
                self.of.setdefault(mention, character)
        self._share_out_misses(mentions)
        for mention in filter(self.of.__contains__, mentions):
            self.of[mention].mentions.append(mention)
        for character in set(self.of.values()):
            votes = sum((self._votes[name] for name in character.names), Counter[int]())
            character.gender = character.gender or _elected(votes, 0)

    def called(self, word: str, title: str = "") -> Character | None:
        character = self._owners.get(PersonName(title, (), word))
        return character if character and character.mentions else None

    def _add(self, name: PersonName, character: Character) -> None:
        self._owners[name] = character
        character.names.append(name)
        character.gender = character.gender or self._gender(name)
        for word in (name.last, *name.given[:1]):
            for part in (word, word[:3], *formal_names(word)):
                if character not in self._by_part[part]:
                    self._by_part[part].append(character)

    def _size(self, character: Character) -> int:
        return sum(len(self._uses[name]) for name in character.names)

    def _counts(self, character: Character) -> bool:
        """Refuses a "Darling" or a "Madame" whom the narrator never calls so."""
        uses = [mention for name in character.names for mention in self._uses[name]]
        tags = sum(self._tags[name] for name in character.names)
        told = [mention for mention in uses if not self.quoted[mention.start]]
        if all(map(is_address, character.names)):
            return tags >= USUAL_TAGS or len(told) >= max(_FEWEST_USES - tags, len(uses) / 3)
        is_name = any(n.title or n.given or _is_given_name(n.last) for n in character.names)
        is_spoken_of = any(m.role in ("subject", "possessor", "object") for m in uses)
        return bool(tags or (len(uses) >= _FEWEST_USES and (told or is_name or is_spoken_of)))

    def _fullness(self, name: PersonName) -> int:
        """Given names come before "Mr. X", which must know who goes by one."""
        if name.given:
            return 4 + bool(name.title)
        if is_address(name):
            return 0
        is_given_name = _is_given_name(name.last) and name.last not in self._surnames
        return 2 if name.title else 3 if is_given_name else 1

    def _gender(self, name: PersonName) -> int:
        """A title outweighs pronouns, and those a list of names. A surname is in no such list."""
        word = (*name.given, name.last)[0]
        is_given_name = name.given or not (name.title or word in self._surnames)
        by_name = given_name_gender(word) if is_given_name else None
        if is_address(name) and (entry := noun(word)):
            by_name = entry.gender
        by_title = title_gender(name.title or ("" if name.given else word))
        is_surname = name == lone(word) and word in self._surnames
        if is_surname and name._replace(title="mr") in self._uses:
            return MALE
        votes = self._votes[name] + self._votes[lone(word)] if name.given else self._votes[name]
        return GENDERS.get(by_title or "") or _elected(votes, GENDERS.get(by_name or "", 0))

    def _bearer(self, name: PersonName) -> Character | None:
        """Choose among those whom a shorter name fits: a man before his daughters for a surname."""
        if is_address(name) and name.last not in self._surnames:
            # "The Doctor" is the only one who has that title, or by far the best known.
            title = short_title(name.last)
            bearers = sorted(
                {c: 0 for n, c in self._owners.items() if n.title == title}, key=self._size
            )
            if bearers:
                is_clear = self._size(bearers[-1]) >= 3 * sum(map(self._size, bearers[:-1]))
                is_clear &= not title_gender(title) or self._tags[name] > 0  # "Yes, madame"
                return bearers[-1] if is_clear and not self._are_two(name, bearers[-1]) else None
        parts = dict.fromkeys(
            [name.last, *sorted(formal_names(name.last)), name.last[:3], *name.given[:1]]
        )
        fitting = [
            character
            for part in parts
            for character in self._by_part[part]
            if (self._fits(name, character) or self._is_married_name(name, character))
            and not self._are_two(name, character)
        ]

        def merit(character: Character) -> tuple[bool, bool, bool, bool, bool, int]:
            by_given = name.last in _firsts(character) and name.last not in self._surnames
            has_title = name.title in character.titles - {""}
            is_whole = any(name.last in (other.last, *other.given) for other in character.names)
            # A story gives a name in full before it shortens it.
            first_use = min(self._uses[other][0].index for other in character.names)
            is_met = by_given and first_use < self._uses[name][len(self._uses[name]) // 20].index
            is_man = is_whole and character.gender == MALE
            return has_title, is_whole, by_given, is_met, is_man, self._size(character)

        return max(fitting, key=merit, default=None)

    def _fits(self, name: PersonName, character: Character) -> bool:
        """Accepts Lizzy for Elizabeth Bennet. Refuses Kitty for Lady Catherine."""
        gender, titles, firsts = self._gender(name), character.titles - {""}, _firsts(character)
        is_bare, is_new_title = not (name.title or name.given), name.title not in {"", *titles}
        has_last = any(other.last == name.last for other in character.names)
        if gender and character.gender not in (0, gender):
            return False
        if is_new_title and name.title in _MARRIED and not name.given:
            return name.title not in _WITH_GIVEN_NAME and name.last in firsts - self._surnames
        if is_new_title and not titles.isdisjoint(_MARRIED):
            if name.title in _UNMARRIED or not gender:  # nor is the Admiral his wife
                return False
        if titles and titles <= _WITH_GIVEN_NAME and (is_bare or is_new_title):
            # Others drop a child's "Uncle"; nobody drops a "Sir".
            return is_bare and name.last in firsts | {*_lone(character)} and titles <= _WITH_EITHER
        if name.given:
            if any(other.given == (*name.given, name.last) for other in character.names):
                return True  # Mary Ann, of Mary Ann Lee
            same = (o.given[0] for o in character.names if o.last == name.last and o.given)
            return any(
                _is_short_for(name.given[0], o) or _is_short_for(o, name.given[0]) for o in same
            )
        if name.last in firsts:
            return not is_new_title or name.last not in self._surnames
        if has_last:
            # A woman is not called by her surname alone.
            is_woman = any(title_gender(title) == "female" for title in titles)
            return not (is_bare and is_woman and name.last in self._surnames and not gender)
        if name.last in self._surnames or has_article(self._uses[name][0]) or titles & {*_MARRIED}:
            return False
        if name.title and name.title not in _UNMARRIED and name.title not in _WITH_EITHER:
            return False
        words = {*firsts, *(other.last for other in character.names)}
        if _is_given_name(name.last):
            words -= self._surnames  # Jack is not short for Jackson
        return any(
            _is_short_for(name.last, word)
            or (word in _lone(character) and _is_short_for(word, name.last))
            for word in words
        )

    def _is_married_name(self, name: PersonName, character: Character) -> bool:
        """Mrs. Lee is Edna Lee, and not her mother, if both are often named and seldom together."""
        if name.title not in _MARRIED or name.given or character.gender != FEMALE:
            return False
        fewest = min(len(self._uses[name]), self._size(character))
        meetings = sum(self._together[frozenset((name, other))] for other in character.names)
        has_surname = any(other.given and other.last == name.last for other in character.names)
        is_apart = fewest >= _MANY_USES and meetings <= max(1, 0.03 * fewest)
        return is_apart and has_surname and character.titles.isdisjoint(_UNMARRIED)

    def _are_two(self, name: PersonName, character: Character) -> bool:
        """Two names that keep company, or that the narrator both uses, are two people."""
        others = [o for o in character.names if o.last != name.last and not (o.given or name.given)]
        meetings = sum(self._together[frozenset((name, other))] for other in others)
        if meetings > max(2, 0.08 * min(len(self._uses[name]), self._size(character))):
            return True
        # A woman is "Miss Lee" in one scene and "Lucy" in the next; a man keeps his name.
        if character.gender == FEMALE or is_address(name) or self._tags[name] < USUAL_TAGS:
            return False
        is_only = not name.title and sum(name.last == o.last for o in self._uses) == 2
        return any(
            self._tags[other] >= USUAL_TAGS
            and not (_is_clipped(name.last, other.last) or _is_clipped(other.last, name.last))
            and not (is_only and PersonName("", (other.last,), name.last) in character.names)
            for other in others
        )

    def _join_those_who_answer(self, mentions: Sequence[Mention], turns: Sequence[Turn]) -> None:
        """Give a name that is often called, when nobody of that name is there, to someone who is.

        Accepts: "Sit, [Miss Lee]." [Lucy] sat. Refuses that if the narrator tells of Miss Lee too.
        """
        narrator, who = Character(), {m: self._owners[name] for m, name in self._names.items()}
        told = [m for m in mentions if not self.quoted[m.start] and (m in who or m.family == "i")]
        scenes: dict[Character, list[set[Character]]] = defaultdict(list)
        callers = set()
        for turn in turns:
            if turn.called in who:
                near = between(told, turn.start - _NEAR, turn.end + _NEAR)
                scenes[who[turn.called]].append({who.get(mention, narrator) for mention in near})
                callers.add((turn.tag and who.get(turn.tag), who[turn.called]))
        for called, company in scenes.items():
            there = Counter(character for present in company for character in present)
            if len(company) < _FEWEST_CALLS or there[called] > len(company) / 3 or called.is_given:
                continue
            free = [c for c in there if (c, called) not in callers and self._may_be(called, c)]
            likely = [character for character in free if there[character] > len(company) / 2]
            if len(likely) != 1 or there[likely[0]] < 0.7 * len(company):
                continue
            # One of the two must bring a given name, and the other a surname.
            parts = zip(self._parts(called), self._parts(likely[0]), strict=True)
            if likely[0].names and all(map(any, parts)):
                while called.names:
                    self._add(called.names.pop(0), likely[0])

    def _parts(self, character: Character) -> tuple[set[str], set[str]]:
        """Return the given names, with their formal forms, and the surnames."""
        firsts = _firsts(character) or {*filter(_is_given_name, _lone(character) - self._surnames)}
        firsts = firsts.union(*map(formal_names, firsts))
        return firsts, {name.last for name in character.names} & self._surnames

    def _may_be(self, one: Character, other: Character) -> bool:
        """Accepts: Miss Lee, Lucy. Refuses: Miss Lee, Mrs. Lee; Miss Lee, Miss Ray; Ann, Lucy."""
        (first, last), (other_first, other_last) = self._parts(one), self._parts(other)
        titles = [{title for title in each.titles if title_gender(title)} for each in (one, other)]
        pairs = (first, other_first), (last, other_last), titles
        return not (
            one is other
            or {one.gender, other.gender} == {MALE, FEMALE}
            or not (first or last)
            or any(all(pair) and pair[0].isdisjoint(pair[1]) for pair in pairs)
            or any(self._tags[name] >= USUAL_TAGS for name in one.names)
        )

    def _share_out_misses(self, mentions: Sequence[Mention]) -> None:
        """Give "Miss Bennet" to the eldest sister who is present, or else to the last named.

        The younger sisters are those who are called "Miss" with their given names.
        """
        last: dict[Character, int] = {}
        for mention in mentions:
            name, character = self._names.get(mention), self.of.get(mention)
            if not name or not character:
                continue
            if name.title == "miss" and not name.given and not character.is_given:
                sisters = [c for c in self._by_part[name.last] if c in last and self._fits(name, c)]
                sisters = [c for c in sisters if c.gender == FEMALE]
                if len(sisters) > 1:
                    here = [c for c in sisters if mention.index - last[c] < _SCENE] or sisters
                    self.of[mention] = max(here, key=lambda c: (self._is_eldest(c, name), last[c]))
                    continue
            last[character] = mention.index

    def _is_eldest(self, sister: Character, miss: PersonName) -> tuple[bool, bool]:
        meetings = sum(self._together[frozenset((miss, name))] for name in sister.names)
        is_younger = any(name.title == "miss" and name != miss for name in sister.names)
        return meetings < 0.15 * len(self._uses[miss]), not is_younger

    def _pronouns_taken(self, mentions: Sequence[Mention]) -> dict[PersonName, Counter[int]]:
        """Count the genders of the pronouns that follow each name as subject."""
        votes: dict[PersonName, Counter[int]] = defaultdict(Counter)
        beings = (m for m in mentions if m.traits.personhood >= 0.5 or m in self._names)
        for mention, after in pairwise(beings):
            is_near = after.family in ("he", "she") and after.sentence - mention.sentence < 2
            is_same_voice = self.quoted[mention.start] == self.quoted[after.start]
            if is_near and is_same_voice and mention.role == "subject" and mention in self._names:
                is_own = after.form != "personal" and after.sentence == mention.sentence
                # After "the Cat", which may be an "it", the next "she" is likely someone else.
                is_next = after.role == "subject" and not has_article(mention)
                votes[self._names[mention]][after.traits.gender] += _SURE if is_own else is_next
        return votes


def _place_given(
    document: Document, mentions: Sequence[Mention], given: Iterable[CastMember]
) -> dict[Mention, Character]:
    called: dict[str, Character] = {}
    for member in given:
        character = Character(GENDERS.get(member.gender or "", 0), is_given=True)
        called |= {plain_name(name): character for name in member.names}
    placed = {}
    for mention in mentions if called else ():
        if mention.kind in ("name", "nominal") and mention.form == "plain":
            start, end = document.tokens[mention.start].start, mention.head.end
            whole, key = plain_name(document.text[start:end]), plain_name(mention.key)
            is_definite = mention.kind == "name" or mention.definiteness == "definite"
            if found := called.get(whole) or (called.get(key) if is_definite else None):
                placed[mention] = found
    return placed


def _titles_as_names(
    mentions: Sequence[Mention], turns: Sequence[Turn], names: Counter[PersonName]
) -> dict[Mention, PersonName]:
    """Accepts: said [the colonel], in a story with a Colonel. Refuses: said [the lady]."""
    ranks = {name.title for name in names if not title_gender(name.title)}
    plain = {
        m for m in mentions if m.kind == "nominal" and m.key == m.head.lemma and has_article(m)
    }
    tags = Counter(turn.tag.key for turn in turns if turn.tag and turn.tag in plain)
    words = {
        w
        for w, count in tags.items()
        if count > 1 and (short_title(w) in ranks or names[lone(w)] > 1)
    }
    return {m: lone(m.key) for m in plain if m.key in words and m.key not in _ANYONE}


def _surnames(uses: dict[PersonName, list[Mention]]) -> set[str]:
    """Return the words that end a full name or follow a "Mr.", and hardly ever begin a name."""
    weight: Counter[str] = Counter()
    for name, found in uses.items():
        is_either = name.title in _WITH_GIVEN_NAME or name.title in _WITH_EITHER
        is_girl = name.title in _UNMARRIED and _is_given_name(name.last)
        is_girl &= given_name_gender(name.last) != "male"
        if title_gender(name.last) is not None and not name.title:
            continue
        if name.given or (name.title and not (is_either or is_girl)):
            weight[name.last] += len(found)
        if name.given:
            weight[name.given[0]] -= 10 * len(found)
    return set(+weight)


def _is_given_name(word: str) -> bool:
    return bool(given_name_gender(word) or formal_names(word))


def _elected(votes: Counter[int], usual: int) -> int:
    """Return the gender that clearly has most votes, or else the usual one."""
    ((gender, count),) = votes.most_common(1) or [(0, 0)]
    against = votes.total() - count + (_SURE if usual else 0)
    return gender if count > max(1, 2 * against) else usual


def _firsts(character: Character) -> set[str]:
    return {name.given[0] for name in character.names if name.given}


def _lone(character: Character) -> set[str]:
    return {name.last for name in character.names if not name.given}


def _is_short_for(short: str, full: str) -> bool:
    """Accepts: Lizzy, Elizabeth; Lizzy, Eliza; Kev, Kevin. Refuses: Mary, Maria."""
    is_listed = not formal_names(short).isdisjoint({full, *formal_names(full)})
    return short == full or is_listed or _is_clipped(short, full)


def _is_clipped(short: str, full: str) -> bool:
    """Accepts: Gav, Gavin; Georgie, George. Refuses: Ann, Anna; Mary, Marilla."""
    stem = short.removesuffix("ie").removesuffix("y")
    if stem != short and len(stem) > 3 and given_name_gender(full):
        return short != full and full.startswith(stem[:-1] if stem[-1] == stem[-2] else stem)
    return 3 <= len(short) <= len(full) - 2 and full.startswith(short) and full != f"{short}es"


def _together(
    names: dict[Mention, PersonName], turns: Sequence[Turn]
) -> Counter[frozenset[PersonName]]:
    """Count the sentences that have two names, and the turns in which one answers the other."""
    sentences: dict[int, set[PersonName]] = defaultdict(set)
    for mention, name in names.items():
        is_inside = mention.parent in names and not (mention.parent and mention.parent.conjuncts)
        if mention.role != "apposition" and not is_inside:
            sentences[mention.sentence].add(name)
    pairs = [pair for each in sentences.values() if len(each) < 8 for pair in combinations(each, 2)]
    tags = (names.get(turn.tag) if turn.tag else None for turn in turns)
    return Counter(map(frozenset, [*pairs, *((a, b) for a, b in pairwise(tags) if a and b)]))
