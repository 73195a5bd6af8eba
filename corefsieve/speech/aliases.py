"""Names of one person that have no word in common: pet names, married names, the narrator's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nlargest

from corefsieve.document.mention import by_index
from corefsieve.document.traits import FEMALE, MALE
from corefsieve.lexicon.words import given_name_gender
from corefsieve.speech.characters import Character
from corefsieve.speech.conventions import are_alike, standing, standings
from corefsieve.speech.names import USUAL_TAGS, is_given_name
from corefsieve.speech.usage import PARAGRAPH, SCENE, Form, Usage, beside, shared_scenes

_FEWEST_VOTES, _MANY = 3, 20
_MOSTLY = 0.7


class Aliases:
    """Joins characters in `owners`. The narrator is one of them, with the form "I"."""

    def __init__(self, usage: Usage, owners: dict[Form, Character]) -> None:
        self._owners, self._named = owners, usage.namings
        self._narrator = owners[usage.narrator] = Character(forms=[usage.narrator])
        self._families: dict[str, dict[Character, None]] = defaultdict(dict)
        if own_name := usage.own_name:
            self._join(owners[own_name], self._narrator)

    def join(self) -> None:
        by_calls = sorted(
            dict.fromkeys(self._owners.values()), key=lambda each: -sum(f.calls for f in each.forms)
        )
        for called in by_calls:
            if not called.is_description and called is not self._narrator:
                self._join(called, self._who_answers(called))
        if len(self._narrator.forms) == 1 and self._narrator.size >= _MANY:
            self._name_narrator(by_calls)
        leads = nlargest(2, by_calls, key=lambda each: each.size)
        for described in by_calls:
            if described.forms and described.is_description and described is not self._narrator:
                meant = self._who_is_meant(described) or self._who_is_varied(described, leads)
                self._join(described, meant)
        for named in by_calls:
            speaks = any(form.tags for form in named.forms)
            if speaks and 2 * named.size >= _MANY and named is not self._narrator:
                self._join(named, self._who_alternates(named))
        for form, bearer in self._named:
            self._christen(self._owners[form], self._owners[bearer])
        for form, owner in self._owners.items():
            self._families[form.surname][owner] = None
        for wife in by_calls:
            has_own_name = any(given_name_gender(first) != "male" for first in wife.firsts)
            if standings(wife) in ({"married"}, {"peeress"}) and not has_own_name:
                self._join(wife, self._who_married(wife))

    def _join(self, one: Character, other: Character | None) -> None:
        while other and one.forms:
            self._owners[one.forms[0]] = other
            other.add(one.forms.pop(0))

    def _christen(self, named: Character, bearer: Character) -> None:
        """Accepts "Her name was Ann" of a Mrs. Lee. Refuses it if Ann has a part of her own."""
        is_wife = standings(bearer) <= {"married", "peeress"}  # who may bear her husband's name
        has_own = any(not is_wife or given_name_gender(f) == "female" for f in bearer.firsts)
        is_free = not (has_own or bearer.is_description or named.is_told or named.surnames)
        if named is not bearer and is_free and not _meetings(named, bearer):
            self._join(named, bearer)

    def _name_narrator(self, by_calls: list[Character]) -> None:
        """Accepts the only name by which someone is addressed, and which "I" never use."""
        unused = [
            each
            for each in by_calls
            if not (each.is_description or any(form.told for form in each.forms))
            if sum(form.calls for form in each.forms) >= _FEWEST_VOTES
            if not _meetings(each, self._narrator)
        ]
        if len(unused) == 1:
            self._join(unused[0], self._narrator)

    def _who_answers(self, called: Character) -> Character | None:
        """Accepts: "Sit, [Trot]." "No," said [I]. Refuses that if I also speak of Trot."""
        best = self._elected(called, (form.answers for form in called.forms))
        return best if best and self._may_be(called, best) else None

    def _who_is_meant(self, described: Character) -> Character | None:
        """Accepts "the painter" for Lee, if he takes Lee's turns, and is seldom far from him."""
        best = self._elected(described, (form.stands_for for form in described.forms))
        if not best or best.is_description or best is self._narrator:
            return None
        return best if _beside(described, best) >= _MOSTLY * described.size else None

    def _who_is_varied(self, described: Character, leads: list[Character]) -> Character | None:
        """Some narrators vary a name with a trade, even in one sentence. The leads are near anyone.

        Accepts: Lee weighed it out. "Take it," said [the chemist]. Refuses: the duchess.
        """
        if 2 * described.size < _MANY or any(standing(name.last) for name in described.names):
            return None
        found = [
            other
            for other in self._turn_takers(described)
            if not (other in leads or other.is_description or _differ(described, other))
            if other is not self._narrator and _turns_taken(described, other) > 1
            if _beside(described, other) >= _MOSTLY * described.size
            if (close := _beside(described, other, PARAGRAPH)) >= described.size / 2
            if close >= 3 * _meetings(described, other)
        ]
        return found[0] if len(found) == 1 else None

    def _who_alternates(self, named: Character) -> Character | None:
        """Find the given name of a "Mrs. Ray", or the surname of an "Ann", in the same exchanges.

        Accepts: "No," said [Ann]. "Why?" asked Tom. "It rains," said [Mrs. Ray].
        Refuses that if the two ever share a sentence, or answer each other.
        """
        found = [
            other
            for other in self._turn_takers(named)
            if other is not named and other is not self._narrator and other.size >= named.size
            if any(form.tags for form in other.forms) and not _meetings(named, other)
            if not (named.is_description or other.is_description) and _complete(named, other)
            if _turns_taken(named, other) + _turns_taken(other, named) > USUAL_TAGS
            if 2 * _beside(named, other) > named.size and 3 * _beside(other, named) > other.size
        ]
        return found[0] if len(found) == 1 else None

    def _turn_takers(self, one: Character) -> Iterable[Character]:
        """Return, once each, those whose turns stand near this character's."""
        return {self._owners[other]: None for form in one.forms for other in form.stands_for}

    def _elected(self, one: Character, ballots: Iterable[Counter[Form]]) -> Character | None:
        """Return who clearly has most votes, of those whom this character hardly meets."""
        votes: Counter[Character] = Counter()
        for ballot in ballots:
            for form, count in ballot.items():
                votes[self._owners[form]] += count
        votes = +votes
        free = {
            each: count
            for each, count in votes.items()
            if each is one or count >= 3 * _meetings(one, each)
            if each is self._narrator or not _differ(one, each)
        }
        best = max(free, key=free.__getitem__, default=one)
        # A narrator has some name, so less is asked of the first.
        fewest = _FEWEST_VOTES - (best is self._narrator and not best.forms[1:])
        rival = max((count for each, count in free.items() if each is not best), default=0)
        is_clear = best is not one and free[best] >= max(fewest, 2 * rival, votes.total() / 5)
        return best if is_clear else None

    def _may_be(self, called: Character, other: Character) -> bool:
        """Speakers may call someone anything. A narrator's names for one person fit together."""
        if other is self._narrator:
            # A list of given names is no guide to the gender of a pet name.
            # And a note or a thought that addresses the narrator is not marked as speech.
            is_told = called.is_told and 3 * sum(form.told for form in called.forms) > called.size
            return not (is_told or (_differ(called, other) and any(called.titles)))
        calls = sum(form.calls for form in called.forms)
        if other.is_description:
            return calls > _FEWEST_VOTES or sum(form.tags for form in called.forms) < USUAL_TAGS
        if _complete(called, other):
            # A word that the narrator uses alone, and no list knows, is rather another surname.
            return not called.is_told or all(map(is_given_name, called.firsts))
        has_other_name = bool(called.firsts and other.firsts) and not _are_alike(called, other)
        return not called.is_told and calls >= _FEWEST_VOTES * (1 + has_other_name)

    def _who_married(self, wife: Character) -> Character | None:
        """Find the one woman who is in Mrs. Ray's scenes, never meets her, and may be her."""
        kin = [each for surname in wife.surnames for each in self._families[surname] if each.forms]
        men = [each for each in kin if each.gender == MALE]
        met = (self._owners[form] for man in men for own in man.forms for form in own.meets)
        brides = [
            woman
            for woman in dict.fromkeys([*kin, *met])
            if woman.gender == FEMALE and woman.firsts and standings(woman) <= {"unmarried"}
            if (_is_wife(wife, woman, kin) if woman in kin else _is_bride(wife, woman, men))
        ]
        return brides[0] if len(brides) == 1 else None


def _is_wife(wife: Character, woman: Character, kin: list[Character]) -> bool:
    """Accepts Edna Ray, if nobody calls her "Miss". It takes more where there is a Miss Ray."""
    fewest = min(wife.size, woman.size)
    has_daughter = any("unmarried" in standings(each) for each in kin)
    is_enough = fewest >= (_MANY if has_daughter else USUAL_TAGS) and not standings(woman)
    is_apart = _meetings(wife, woman) <= 0.03 * fewest + (fewest >= _MANY)
    return is_enough and is_apart and 3 * shared_scenes(wife.forms, woman.forms) >= fewest


def _is_bride(wife: Character, woman: Character, men: list[Character]) -> bool:
    """She is often with Mr. Ray, and is no longer "Miss Lee", or takes Mrs. Ray's turns."""
    uses = sorted((use for form in wife.forms for use in form.uses), key=by_index)
    meetings = _meetings(wife, woman)
    if len(uses) < 2 * USUAL_TAGS or meetings > len(uses) / 10:
        return False
    misses = [f for f in woman.forms if standing(f.name.title) == "unmarried" and f.is_told]
    before = [use.index < uses[len(uses) // 10].index for form in misses for use in form.uses]
    is_wed = len(before) >= USUAL_TAGS and sum(before) >= 0.9 * len(before)
    answers = wife.count(form.answers for form in woman.forms)
    is_wed |= not (woman.surnames or standings(woman)) and answers > max(1, meetings)
    turns = _turns_taken(wife, woman) + _turns_taken(woman, wife)
    is_wed |= not woman.surnames and all(before) and turns > max(USUAL_TAGS, 3 * meetings)
    is_courted = any(_meetings(woman, man) >= USUAL_TAGS for man in men)
    return is_wed and is_courted and 2 * _beside(wife, woman) > wife.size


def _meetings(one: Character, other: Character) -> int:
    return other.count(form.meets for form in one.forms)


def _beside(one: Character, other: Character, reach: int = SCENE) -> int:
    return beside((use for form in one.forms for use in form.uses), other.forms, reach)


def _turns_taken(one: Character, other: Character) -> int:
    return other.count(votes for form in one.forms for votes in (form.stands_for, form.answers))


def _differ(one: Character, other: Character) -> bool:
    return {one.gender, other.gender} == {MALE, FEMALE}


def _are_alike(one: Character, other: Character) -> bool:
    return any(are_alike(first, another) for first in one.firsts for another in other.firsts)


def _complete(one: Character, other: Character) -> bool:
    """One brings a given name and one a surname, and nothing clashes.

    Accepts: Miss Lee, Lucy. Refuses: Miss Lee, Mrs. Lee; Miss Lee, Miss Ray; Ann, Lucy.
    """
    pairs = (one.surnames, other.surnames), (standings(one), standings(other))
    is_alike = not (one.firsts and other.firsts) or _are_alike(one, other)
    return (
        bool((one.firsts or other.firsts) and (one.surnames or other.surnames))
        and is_alike
        and not _differ(one, other)
        and not any(all(pair) and pair[0].isdisjoint(pair[1]) for pair in pairs)
    )
