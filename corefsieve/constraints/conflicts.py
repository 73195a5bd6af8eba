"""Whether two names can be one thing's, judged by their words alone."""

import re
from functools import lru_cache

from corefsieve.document.mention import PersonName
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import COMPANY_SUFFIXES, NAME_PARTICLES, NAMED_WITH_OF
from corefsieve.lexicon.inflection import without_accents
from corefsieve.lexicon.names import is_usual_given_name
from corefsieve.lexicon.nouns import name_head_type, title_gender
from corefsieve.lexicon.tables import NAME_CACHE_SIZE
from corefsieve.lexicon.words import (
    demonym_places,
    formal_names,
    given_name_gender,
    is_common_word,
    noun_lemma,
    place_aliases,
    proper_classes,
)

_EXCLUSIVE_TITLES = WordClass("exclusive-titles")
_SURNAME_TITLES = WordClass("surname-titles")
WIFE_OR_DAUGHTER = WordClass("wife-or-daughter-titles")
_DISTINGUISHING, _MINOR = WordClass("distinguishing-words"), WordClass("minor-words")
_SAME_SUFFIX = {"junior": "jr", "senior": "sr"}
_NO_NUMERAL = ("", "jr", "sr", *_SAME_SUFFIX)
_REIGNING = WordClass("reigning-titles")
# Not "-our": the Labour Party and the Labor Party are two.
_BRITISH = re.compile(r"(?<=[a-z]{3}t)re(?=s?\b)|(?<=[a-z]{4})isation")


def respelt(name: str) -> str:
    """Return a name in American spelling: arts centre -> arts center; but sartre stays."""

    def american(word: str) -> str:
        other = _BRITISH.sub(lambda found: "er" if found[0] == "re" else "ization", word)
        return other if other != word and is_common_word(other) else word

    return " ".join(map(american, name.split())) if _BRITISH.search(name) else name


def same_given_name(one: str, other: str) -> bool:
    """Accepts Bill and William, or W and William. Refuses Walter and William."""
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    one, other = without_accents(one), without_accents(other)
    return not {one, *formal_names(one)}.isdisjoint({other, *formal_names(other)})


def people_conflict(one: PersonName, other: PersonName) -> bool:
    """Accepts Karl Weiss and Karl Brandt. Refuses Ann Lee and Ann Lee Ford, or Hugh and Mr. Lee."""
    suffixes = {_SAME_SUFFIX.get(name.suffix, name.suffix) for name in (one, other)}
    if len(suffixes - {""}) == 2:
        return True
    mine, theirs = _given(one), _given(other)
    if without_accents(one.last) == without_accents(other.last):
        return _titles_conflict(one, other) or _given_names_differ(mine, theirs)
    mine, theirs = (tuple(filter(_is_name_word, words)) for words in (mine, theirs))
    short, long = sorted(((*mine, one.last), (*theirs, other.last)), key=len)
    if len(short) > 1:
        return not all(any(same_given_name(word, part) for part in long) for word in short)
    lone = other if mine else one
    if lone.suffix not in _NO_NUMERAL or (lone.suffix and "" in suffixes):
        return True  # neither William IV nor William Jr. is William Light
    if any(len(part) > 1 and _may_stand_for(lone, part) for part in long):
        return False
    if len(long) == 1:
        return _has_surname(one) and _has_surname(other)
    # Any other lone word may be a nickname.
    return bool(lone.title) or is_usual_given_name(lone.last)


def _has_surname(name: PersonName) -> bool:
    """Accepts Mr. James and Judge Tarvik. Refuses Miss Jane and Tarvik."""
    return name.title in _SURNAME_TITLES or bool(name.title and not is_usual_given_name(name.last))


def _given(name: PersonName) -> tuple[str, ...]:
    own = (*name.given[:1], *(word for word in name.given[1:] if word not in NAME_PARTICLES))
    own = () if own[:1] and own[0] in NAME_PARTICLES and not given_name_gender(own[0]) else own
    return (*own, name.nickname) if name.nickname else own


def _is_name_word(word: str) -> bool:
    """Refuses the words that only describe: [Old] Harry, [Irish] Tom."""
    is_plain = is_common_word(word) or demonym_places(word)
    return len(word) == 1 or not is_plain or given_name_gender(word) is not None


def _may_stand_for(lone: PersonName, part: str) -> bool:
    is_pet_form = lone.last[:3] == part[:3] and not _has_surname(lone)
    return is_pet_form or same_given_name(lone.last, part) or lone.last in part.split("-")


def _given_names_differ(mine: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if not (mine and theirs):
        return False
    mine, theirs = (
        (*filter(None, names[0].split(".")), *names[1:]) or names for names in (mine, theirs)
    )
    if mine[1:] and theirs[1:] and mine[0] == theirs[0]:
        return not same_given_name(mine[1], theirs[1])
    return not any(same_given_name(mine[0], name) for name in theirs) and not any(
        same_given_name(theirs[0], name) for name in mine
    )


def _titles_conflict(one: PersonName, other: PersonName) -> bool:
    titles = {one.title, other.title}
    if len(titles) == 2 and "" not in titles:
        # "Miss" and "Mrs." beside a rank mark out a daughter or a wife.
        marks_out = "ms" not in titles and not WIFE_OR_DAUGHTER.isdisjoint(titles)
        if marks_out or titles <= _EXCLUSIVE_TITLES:
            return True
    return _title_excludes(one, other) or _title_excludes(other, one)


def _title_excludes(titled: PersonName, full: PersonName) -> bool:
    """Accepts Mr. Alder and Clara Alder. Refuses Mr. Alder and Robin Alder."""
    if full.suffix not in _NO_NUMERAL and titled.title and not (titled.suffix or full.title):
        # Charles V is King Charles, and Al Gray III is Mr. Gray. Other namesakes are relatives.
        if titled.title not in _REIGNING and bool(titled.given) == bool(full.given):
            return True
    if titled.given or not titled.title or full.title or not full.given:
        return False
    if titled.title == "lady":
        return True  # Lady Pryor is the mother of Charlotte Pryor
    if titled.title.endswith("ess"):  # a countess shares her name with the count
        return given_name_gender(full.given[0]) != "female"
    return genders_differ(titled.title, full.given[0])


def genders_differ(title: str, given_name: str) -> bool:
    return {title_gender(title), given_name_gender(given_name)} == {"male", "female"}


def things_conflict(one: str, other: str) -> bool:
    """One name must be the other with words left out or cut short, and none that sets it apart.

    Accepts: harlow capital, capital on call; windows 10, windows 11; virginia, west virginia.
    Refuses: pellam heating, pellam heating supply inc; us army, united states army.
    """
    if other in place_aliases(one):
        return False
    mine, theirs = _words(one), _words(other)
    only_mine, only_theirs = _unmatched(mine, theirs), _unmatched(theirs, mine)
    if only_mine and only_theirs:
        short, long = sorted((only_mine, only_theirs), key=lambda words: len("".join(words)))
        return not _abbreviates(short, long, one if long is only_mine else other)
    extra, short = (only_mine, theirs) if only_mine else (only_theirs, mine)
    if extra and (short[-1:] == ["§"] or _is_only_place(" ".join(short), extra)):
        return True
    is_generic = all(name_head_type(word) or word in _DISTINGUISHING for word in short)
    return bool(extra) and not is_generic and all(word in _DISTINGUISHING for word in extra)


def _is_only_place(short: str, extra: list[str]) -> bool:
    """Accepts: wales, of Qualifications Wales. Refuses: spain, of the Kingdom of Spain."""
    classes = proper_classes(short)
    is_land = not classes.isdisjoint(("country", "state")) and not is_common_word(short)
    adds_body = not any(word in NAMED_WITH_OF or word in classes for word in extra)
    return (is_land or bool(demonym_places(short))) and adds_body


def _words(name: str) -> list[str]:
    words = _letters(name)
    return [word for word in words if word not in _MINOR and word not in COMPANY_SUFFIXES] or words


@lru_cache(NAME_CACHE_SIZE)
def _letters(name: str) -> list[str]:
    return respelt(without_accents(name)).replace(".", "").replace("-", " ").split()


def _unmatched(words: list[str], others: list[str]) -> list[str]:
    lemmas = {noun_lemma(word) for word in others}
    return [word for word in words if word not in others and noun_lemma(word) not in lemmas]


def _abbreviates(short: list[str], long: list[str], whole: str) -> bool:
    """Accepts: fda, food drug administration; univ, university; american, united states."""
    letters, phrase = "".join(short), " ".join(long)
    if letters == "".join(long):
        return True
    if any(letter.isdigit() for letter in letters):
        return False
    places = {phrase, *place_aliases(phrase), *demonym_places(phrase)}
    if not places.isdisjoint({" ".join(short), *demonym_places(letters)}):
        return True
    if len(short) == len(long):
        return all(map(_is_cut_from, short, long))
    initials = iter(word[0] for word in _letters(whole))
    return len(short) == 1 < len(letters) and all(letter in initials for letter in letters)


def _is_cut_from(short: str, word: str) -> bool:
    """Accepts: dept, department; fed, federal. Refuses: iran, iraq; austria, australia."""
    rest = iter(word)
    is_brief = len(short) <= 4 and len(word) > len(short) + 1
    return is_brief and short[0] == word[0] and all(letter in rest for letter in short)
