"""Which of the people who share a word of their names each form of it belongs to."""

from collections import Counter, defaultdict

from corefsieve.document.traits import FEMALE, MALE
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import formal_names
from corefsieve.mentions.names import short_title
from corefsieve.speech.characters import Character
from corefsieve.speech.conventions import has_other_standing, may_bear, standing, standings
from corefsieve.speech.names import MY, USUAL_TAGS, has_article, has_deed
from corefsieve.speech.usage import FAR, PARAGRAPH, Form, Usage, beside, shared_scenes

_OFTEN = 8  # uses by the narrator
_FEW = 3


class Namesakes:
    """Gives each form an owner, the fullest first, so that a short one cannot join two people."""

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self.owners: dict[Form, Character] = {}
        self._by_word: dict[str, dict[Character, None]] = defaultdict(dict)
        self._family_sizes = Counter(form.surname for form in usage.of.values())
        for form in sorted(usage.forms.values(), key=lambda form: (_turn(form), -len(form.uses))):
            bearer = self._holder(form) if form.is_description else self._bearer(form)
            self._add(form, bearer or Character())

    def _add(self, form: Form, character: Character) -> None:
        self.owners[form] = character
        character.add(form)
        for word in (*_index_words(form), form.name.title):
            self._by_word[word][character] = None

    def _holder(self, office: Form) -> Character | None:
        """Accepts "the Doctor" for the only one who has that title, or by far the best known."""
        mine = self._usage.forms.get(office.name._replace(title="" if office.name.title else MY))
        if mine and mine in self.owners and mine.is_told and office.is_told:
            return self.owners[mine]  # "my mother" and "Mother"
        if office.name.suffix and len(office.uses) < _OFTEN:
            return None  # a Duke of Kent who is named in passing
        title = short_title(office.name.last)
        uses = {
            each: sum(len(form.uses) for form in each.forms if form.name.title == title)
            for each in self._by_word[title]
        }
        # The narrator's "Madame" is not for someone whom only speakers call "Madame Lee".
        told = {each: count for each, count in uses.items() if _is_told_as(title, each)}
        if office.is_told and len(told) == 1 and not office.name.suffix:
            is_at_hand = 2 * beside(office.uses, next(iter(told)).forms, FAR) > len(office.uses)
            uses = told if is_at_hand else uses
        fewest = 1 + (len(office.uses) > _OFTEN)
        best = max(uses, key=uses.__getitem__, default=None)
        if not best or uses[best] < max(fewest, 0.75 * sum(uses.values())) or office.name.title:
            return None
        if best.size < _FEW and not beside(office.uses, best.forms, FAR):
            return None  # the governor of one chapter is no Governor Lee of another
        if len(office.uses) > 30 * best.size and not _takes_part(best):
            return None  # the king of the story is no King Lear, who is only alluded to
        # "Yes, madame" is said to anyone, and "the master" is no Master Lee.
        is_anyones = (
            title_gender(title) and not office.tags and sum(map(has_article, office.uses)) < 3
        )
        is_anyones = is_anyones or standing(title) == "boy"
        return None if is_anyones or keep_company(office, best) else best

    def _bearer(self, form: Form) -> Character | None:
        near = {each: None for word in _index_words(form) for each in self._by_word[word]}
        fitting = [each for each in near if may_bear(form, each)]
        fitting = [each for each in fitting if form.surname in each.surnames] or fitting
        is_bare = form.surname and not (form.first or form.name.title)
        if is_bare and len(men := [each for each in fitting if each.gender != FEMALE]) == 1:
            return men[0]
        free = [each for each in fitting if not keep_company(form, each)]
        if answering := [each for each in free if _answers_to(form, each)]:
            if standing(form.name.title) == "man" and not form.first:
                # Brothers may both answer to "Mr. Lee". It is more the better known one's.
                return max((c for c in free if c.count([form.answers])), key=lambda c: c.size)
            return answering[0]
        if is_bare and (alternating := [each for each in free if _alternates(form, each)]):
            return max(alternating, key=lambda each: _turns_with(form, each))
        likely = [
            each
            for each in free
            if self._is_met(form, each) and not _is_silent(form, each)
            if self._suits(form, each, fitting)
        ]
        return max(likely, key=lambda each: _merit(form, each), default=None)

    def _suits(self, form: Form, character: Character, fitting: list[Character]) -> bool:
        """Tell whether a form's title is this character's, and not a relative's."""
        own = standing(form.name.title)
        if has_other_standing(form, character):
            # Speakers say "Mr." to a doctor, where nobody else has his name.
            is_man = FEMALE not in (form.gender, character.gender)
            is_man &= "boy" not in {own, *standings(character)}
            return is_man and not (form.is_told or form.first or fitting[1:])
        if form.first and form.name.title and not (own or form.name.title in character.titles):
            # A narrator's "Uncle Joe" and "Joe Lee" are two men, if each has scenes of his own.
            full = [each for each in character.forms if each.surname]
            fewest = min(form.told, sum(each.told for each in full))
            return fewest < _OFTEN or 2 * shared_scenes([form], full) >= fewest
        if form.first or not own:
            return True
        if own == "married":
            return not self._is_younger_wife(form, character)
        if own == "unmarried":
            is_younger = any(each.first and each.name.title for each in character.forms)
            girls = [each for each in fitting if not has_other_standing(form, each)]
            has_sisters = form.surname in self._usage.families and not girls[1:]
            return not (has_sisters and is_younger and _goes_by_first(character))
        if form.calls > 1 and not form.is_told:
            return True  # whoever is addressed is there, so the narrator has another name for him
        is_unknown = not (form.gender or form.calls or own in standings(character))
        is_unranked = _goes_by_first(character) or (character.is_told and not form.told)
        if self._is_son(form, character) or (is_unknown and is_unranked):
            return False
        # Of several men who are named in full, only by far the best known is "Mr. Lee".
        uses = {
            each: sum(len(full.uses) for full in each.forms if full.surname == form.surname)
            for each in fitting
            if not has_other_standing(form, each)
            if own in standings(each) or own not in standings(character)
        }
        return 3 * uses[character] >= 2 * sum(uses.values()) + _FEW * (len(uses) > 1)

    def _is_met(self, form: Form, character: Character) -> bool:
        """A story gives a name in full before it shortens it, or close by. A pet name needs more.

        Refuses a Mary King, who is twice spoken of, for the Mary of the house, and an author,
        Francis Osborne, who is named once, for the valet Francis of another chapter.
        """
        shared = shared_scenes([form], character.forms)
        is_elided = "'" in "".join((form.first, *character.firsts))
        if not (form.surname or form.first in character.firsts or is_elided):
            is_used = (form.is_told or form.calls or form.tags) and not has_article(form.uses[0])
            return bool(is_used) and 4 * shared >= min(len(form.uses), character.size)
        family = sum(self._family_sizes[surname] for surname in character.surnames)
        close = beside(form.uses, character.forms, FAR)
        if _is_introduced(form, character) or (form.name.title and not family):
            is_near = close > 0 or not family == character.size <= 2
        else:
            is_near = shared > 0 and (family != character.size or 3 * close > len(form.uses))
        return is_near or bool(form.surname) or 2 * family >= len(form.uses)

    def _titled(self, surname: str, wanted: str) -> list[Form]:
        """Return the forms, such as "Mrs. Lee", that have this surname and standing alone."""
        forms = (form for each in self._by_word[surname] for form in each.forms)
        return [
            form
            for form in forms
            if form.surname == surname and not form.first and standing(form.name.title) == wanted
        ]

    def _is_son(self, mister: Form, man: Character) -> bool:
        """A narrator keeps to one name for a man, so "Tom" is seldom also "Mr. Lee"."""
        firsts = [form for form in man.forms if not form.surname and form.told >= _OFTEN]
        if not firsts or standing(mister.name.title) != "man":
            return False
        wife = self._usage.forms.get(mister.name._replace(title="mrs"))
        both_speak = min(mister.tags, firsts[0].tags) >= USUAL_TAGS
        do_meet = mister.told >= _OFTEN and man.count([mister.meets]) > 1
        both_are_told = mister.told >= max(_OFTEN, firsts[0].told / 4)
        return both_speak or do_meet or both_are_told or bool(wife and wife.is_told)

    def _is_younger_wife(self, missus: Form, wife: Character) -> bool:
        """Mrs. Tom Lee is not Mrs. Lee, where Tom Lee is not Mr. Lee."""
        misters = {self.owners[form] for form in self._titled(missus.surname, "man")}
        return any(
            each.gender == MALE and each.firsts & wife.firsts and misters - {each}
            for each in self._by_word[missus.surname]
        )


def keep_company(form: Form, character: Character) -> bool:
    """Two who share sentences, or speak of and to each other, are two people."""
    meetings, fewest = character.count([form.meets]), min(len(form.uses), character.size)
    if not form.first and standing(form.name.title) not in ("", "unmarried"):
        # Mr. Lee and Mr. John Lee. One meeting is enough only for someone who is named once.
        return meetings > (max(1, 0.03 * fewest) if fewest > 1 else 0)
    # A sentence may well have both a name and a part of it.
    is_part = form.first in character.firsts or not (form.first or form.name.title)
    return meetings > max(2, (0.15 if is_part else 0.08) * fewest)


def _turn(form: Form) -> int:
    """Given names come before "Mr. Lee", which must know who goes by one, and he before his wife.

    What only speakers call someone comes last, when it is known who answers to it.
    """
    if form.surname:
        is_married = standing(form.name.title) in ("married", "peeress")
        return not form.name.title if form.first else 3 + is_married if form.name.title else 5
    return 7 if form.is_description else 2 if form.is_told else 6


def _index_words(form: Form) -> list[str]:
    words = (form.surname, form.first, form.first[:2], *sorted(formal_names(form.first)))
    return [word for word in words if word]


def _is_told_as(title: str, character: Character) -> bool:
    return any(form.is_told for form in character.forms if form.name.title == title)


def _takes_part(character: Character) -> bool:
    return any(f.tags or f.calls or any(map(has_deed, f.uses)) for f in character.forms)


def _goes_by_first(character: Character) -> bool:
    return any(f.is_told and not (f.surname or f.name.title) for f in character.forms)


def _keeps_to_first(character: Character) -> bool:
    """Accepts a Tom who is seldom "Tom Lee". Refuses one whom the narrator calls both."""
    full = sum(form.told for form in character.forms if form.surname)
    return _goes_by_first(character) and 3 * full < sum(form.told for form in character.forms)


def _answers_to(form: Form, character: Character) -> bool:
    answers = character.count([form.answers])
    return answers >= max(3, form.answers.total() / 2, 4 * character.count([form.meets]))


def _turns_with(form: Form, character: Character) -> int:
    return beside(form.uses, character.forms, PARAGRAPH)


def _alternates(surname: Form, man: Character) -> bool:
    """Kinsmen in one paragraph often share a sentence. Two names of one man seldom do."""
    is_close = _turns_with(surname, man) >= max(2 * _OFTEN, 8 * man.count([surname.meets]))
    return is_close and surname.is_told and man.gender == MALE and bool(man.firsts)


def _is_silent(form: Form, character: Character) -> bool:
    """Someone who never answers to a given name, where others often do, does not bear it."""
    answers = form.answers.total() - form.answers[form]
    is_enough = answers >= _OFTEN and not (form.is_told or form.surname)
    return is_enough and character.count([form.answers]) < 0.1 * answers


def _is_introduced(form: Form, character: Character) -> bool:
    first_use = min(each.uses[0].index for each in character.forms)
    return first_use < form.uses[len(form.uses) // 20].index


def _merit(form: Form, character: Character) -> tuple[bool, bool, bool, bool, int]:
    """The eldest daughter is "Miss Lee", and her sisters are "Miss" with their given names."""
    has_title = standing(form.name.title) in standings(character)
    if standing(form.name.title) == "unmarried" and not form.first:
        is_known = _goes_by_first(character)
        return has_title and not is_known, is_known, not has_title, True, character.size
    is_whole = form.first in character.firsts
    if form.first:
        return has_title, is_whole, _is_introduced(form, character), True, character.size
    is_free = not (form.is_told and _keeps_to_first(character))
    answers = character.count([form.answers]) - character.count([form.meets])
    return has_title, character.gender != FEMALE, is_free, answers > 1, character.size
