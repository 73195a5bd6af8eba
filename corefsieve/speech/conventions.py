"""What English names allow: which titles, short forms and surnames one person can have."""

from corefsieve.document.mention import PersonName
from corefsieve.document.traits import FEMALE
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import formal_names, given_name_gender
from corefsieve.speech.characters import Character
from corefsieve.speech.names import are_close, is_given_name
from corefsieve.speech.usage import Form, beside

_STANDINGS = {
    name: WordClass(f"{name}-titles")
    for name in ("man", "boy", "learned", "peer", "peeress", "married", "unmarried")
}
_FAMILIAR, _KEPT = WordClass("familiar-titles"), WordClass("kept-titles")
_RANKS, _FOND = WordClass("rank-titles"), WordClass("fond-adjectives")


def standing(title: str) -> str:
    """Return what a title says of its bearer: "Mrs." and "Madame" the same, "Mayor" nothing."""
    is_own = title in _RANKS or (title_gender(title) and title not in _FAMILIAR)
    return next((name for name in _STANDINGS if title in _STANDINGS[name]), title * bool(is_own))


def standings(character: Character) -> set[str]:
    return set(map(standing, character.titles)) - {""}


def may_bear(form: Form, character: Character) -> bool:
    """Tell whether the words and the gender of a form suit a character. Titles are judged apart.

    Accepts: Lizzy, Elizabeth Lee; Lee, Mr. Lee. Refuses: Kitty, Lady Catherine; Lee, Miss Lee.
    """
    if form.gender and character.gender not in (0, form.gender):
        return False
    name, firsts = form.name, character.firsts
    if not form.first and _is_other_generation(name, character):
        return False
    if form.first and form.surname:
        if any(_shortens(name, other) or _shortens(other, name) for other in character.names):
            return True
        tests = (are_alike, _is_initial, _is_garbled)
        is_alike = any(test(form.first, first) for test in tests for first in firsts)
        return is_alike and name.last in character.surnames
    if form.surname:
        is_lady = character.gender == FEMALE and standings(character)
        if is_lady and not (name.title or form.gender) and (form.calls or form.is_told):
            return False  # a "Miss" is hardly called by her surname alone
        is_bare = not character.gender and character.titles == {""} and not firsts
        return name.last in character.surnames and not (is_bare and form.gender == FEMALE)
    if name.title in ("", "lord") and character.titles <= {"", "lord"} and form.first in firsts:
        if not is_given_name(form.first):
            return True  # a peer goes by his title, with or without "Lord"
    kept = sum(len(other.uses) for other in character.forms if other.name.title in _KEPT)
    if name.title not in _KEPT and 2 * kept > character.size and not _is_intimate(form, character):
        return False
    if name.title in _KEPT and name.title not in character.titles:
        return False
    return any(are_alike(form.first, first) for first in firsts)


def _is_other_generation(name: PersonName, character: Character) -> bool:
    """A story says "senior" to tell someone from the usual bearer of a name.

    Accepts: Mrs. Lee senior, Mrs. Lee. Refuses: Mrs. Lee junior, Mrs. Lee.
    """
    suffixes = {other.suffix for other in character.names}
    if not name.suffix:
        return suffixes == {"senior"}
    return name.suffix not in suffixes and "senior" in (name.suffix, *suffixes)


def _shortens(short: PersonName, full: PersonName) -> bool:
    """Accepts: Mary Ann, Mary Ann Lee; Joe Lee, Little Joe Lee. Refuses: Ann Lee, Mary Ann Lee."""
    if not (short.given and full.given):
        return False
    is_fond = full.given[1:] == short.given and full.last == short.last and full.given[0] in _FOND
    return is_fond or full.given == (*short.given, short.last)


def _is_intimate(form: Form, character: Character) -> bool:
    """A narrator never drops a "Sir" or a "Lady", but family and friends do.

    Accepts: "Aunt Agatha", of Lady Agatha; "Come, Hugh," near Sir Hugh. Refuses: Hugh came.
    """
    if form.is_told or form.first not in character.firsts:
        return False
    is_kin = form.name.title in _FAMILIAR
    is_near = 2 * beside(form.uses, character.forms) > len(form.uses)
    return is_kin or (is_near and form.calls > 0 and not form.name.title)


def has_other_standing(form: Form, character: Character) -> bool:
    """Accepts: Master Lee, Mr. Lee; Mrs. Lee, Ann Lee. Refuses: Miss Lee, Ann Lee."""
    own, theirs = standing(form.name.title), standings(character)
    if not own or own in theirs:
        return False
    # Most women who go by a given name are the daughters of the house.
    return bool(theirs) or (own in ("married", "peeress") and not form.first)


def are_alike(one: str, other: str) -> bool:
    """Accepts: Lizzy, Eliza; Kev, Kevin; Em'ly, Emily. Refuses: Mary, Maria."""
    is_listed = not {one, *formal_names(one)}.isdisjoint({other, *formal_names(other)})
    return is_listed or _is_clipped(one, other) or _is_clipped(other, one)


def _is_initial(one: str, other: str) -> bool:
    return one == other[0] or other == one[0]


def _is_garbled(one: str, other: str) -> bool:
    """Before one surname, a dialect's or a misprint's word for a name is that name.

    Accepts: Willum, William. Refuses: Mary, Maria.
    """
    return are_close(one, other) and not (is_given_name(one) and is_given_name(other))


def _is_clipped(short: str, full: str) -> bool:
    """Accepts: Gav, Gavin; Georgie, George; Dan'l, Daniel. Refuses: Ann, Anna; Mary, Marilla."""
    start, mark, end = short.partition("'")
    if mark:
        return full.startswith(start) and full.endswith(end) and 0 <= len(full) - len(short) <= 1
    stem = short.removesuffix("ie").removesuffix("y")
    if stem != short and len(stem) > 3 and given_name_gender(full):
        return full.startswith(stem[:-1] if stem[-1] == stem[-2] else stem)
    return 3 <= len(short) <= len(full) - 2 and full.startswith(short) and full != f"{short}es"
