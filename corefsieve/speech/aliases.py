"""Names of one person that have no word in common: pet names, married names, the narrator's."""

from collections import Counter
from collections.abc import Sequence

from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE, MALE
from corefsieve.speech.attribution import between
from corefsieve.speech.characters import Character
from corefsieve.speech.conventions import are_alike, standing, standings
from corefsieve.speech.names import USUAL_TAGS
from corefsieve.speech.usage import Form, Usage, beside

_FEWEST_ANSWERS, _FEWEST_CALLS = 3, 4
_NEAR = 200  # words, within which the narrator names whoever is spoken to


class Aliases:
    """Joins characters in `owners`. The narrator is one of them, with the form "I"."""

    def __init__(
        self, usage: Usage, owners: dict[Form, Character], mentions: Sequence[Mention]
    ) -> None:
        self._usage, self._owners = usage, owners
        self.narrator = owners[usage.narrator] = Character(forms=[usage.narrator])
        self._told = [m for m in mentions if not usage.quoted[m.start] and usage.speaker(m)]
        by_calls = sorted(dict.fromkeys(owners.values()), key=lambda each: -len(_calls(each)))
        for called in by_calls:
            if not called.is_description and called is not self.narrator:
                self._join(called, self._who_answers(called) or self._who_is_there(called))
        for wife in by_calls:
            if wife.forms and standings(wife) == {"married"} and not wife.firsts:
                self._join(wife, self._who_married(wife))

    def _join(self, one: Character, other: Character | None) -> None:
        if not other or (one.is_given and other.is_given):
            return
        kept, gone = (one, other) if one.is_given else (other, one)
        self.narrator = kept if gone is self.narrator else self.narrator
        while gone.forms:
            self._owners[gone.forms[0]] = kept
            kept.add(gone.forms.pop(0))

    def _who_answers(self, called: Character) -> Character | None:
        """Accepts: "Sit, [Trot]." "No," said [I]. Refuses that if I also speak of Trot."""
        answers: Counter[Character] = Counter()
        for form in called.forms:
            for speaker, count in form.answers.items():
                answers[self._owners[speaker]] += count
        free = {
            each: count
            for each, count in answers.items()
            if each is called or count >= 3 * _meetings(called, each)
            if each is self.narrator or not _differ(called, each)
        }
        best = max(free, key=free.__getitem__, default=called)
        if best is called or not self._may_be(called, best):
            return None
        # A narrator has some name, so less is asked of the first.
        fewest = _FEWEST_ANSWERS - (best is self.narrator and not best.forms[1:])
        rival = max((count for each, count in free.items() if each is not best), default=0)
        return best if free[best] >= max(fewest, 2 * rival, answers.total() / 5) else None

    def _who_is_there(self, called: Character) -> Character | None:
        """Give a name that is often called, when nobody of that name is there, to someone who is.

        Accepts: "Sit, [Miss Lee]." [Lucy] sat. Refuses that if the narrator tells of Miss Lee too.
        """
        calls = _calls(called)
        if len(calls) < _FEWEST_CALLS or any(form.tags >= USUAL_TAGS for form in called.forms):
            return None
        there: Counter[Character] = Counter()
        for start, end in calls:
            near = map(self._usage.speaker, between(self._told, start - _NEAR, end + _NEAR))
            there.update({self._owners[form]: 1 for form in near if form})
        likely = [
            each
            for each, count in there.items()
            if count > len(calls) / 2 and _meetings(called, each) <= 0.03 * called.size
            if each is self.narrator or _complete(called, each)
        ]
        if there[called] > len(calls) / 3 or len(likely) != 1 or likely[0] is self.narrator:
            return None
        return likely[0] if there[likely[0]] >= 0.7 * len(calls) else None

    def _may_be(self, called: Character, other: Character) -> bool:
        """Speakers may call someone anything. A narrator's names for one person fit together."""
        if called.is_told:
            is_described = other.is_description and other is not self.narrator
            is_described &= not _differ(called, other)
            return is_described or _complete(called, other)
        # A list of given names is no guide to a narrator's pet name.
        return not _differ(called, other) or (other is self.narrator and called.titles == {""})

    def _who_married(self, wife: Character) -> Character | None:
        """Find the woman who is often with Mr. Ray, and in Mrs. Ray's scenes, but never meets her.

        Accepts Ann, if "Miss Lee" ends where "Mrs. Ray" begins, or Mrs. Ray answers to "Ann".
        """
        uses = sorted((use for form in wife.forms for use in form.uses), key=lambda m: m.index)
        if len(uses) < 2 * USUAL_TAGS:
            return None
        wedding = uses[len(uses) // 10].index
        everyone = dict.fromkeys(self._owners.values())
        men = [each for each in everyone if each.gender == MALE and each.surnames & wife.surnames]
        brides = []
        for woman in everyone:
            if woman.gender != FEMALE or not any(_meetings(woman, m) >= USUAL_TAGS for m in men):
                continue
            misses = [f for f in woman.forms if standing(f.name.title) == "unmarried" and f.is_told]
            before = [use.index < wedding for form in misses for use in form.uses]
            meetings = _meetings(wife, woman)
            is_wed = len(before) >= USUAL_TAGS and sum(before) >= 0.9 * len(before)
            answers = wife.count(form.answers for form in woman.forms)
            is_wed |= not (woman.surnames or standings(woman)) and answers > max(1, meetings)
            if is_wed and meetings <= len(uses) / 10 and 2 * beside(uses, woman.forms) > len(uses):
                brides.append(woman)
        return brides[0] if len(brides) == 1 else None


def _calls(character: Character) -> list[tuple[int, int]]:
    return [(turn.start, turn.end) for form in character.forms for turn in form.calls]


def _meetings(one: Character, other: Character) -> int:
    return other.count(form.meets for form in one.forms)


def _differ(one: Character, other: Character) -> bool:
    return {one.gender, other.gender} == {MALE, FEMALE}


def _complete(one: Character, other: Character) -> bool:
    """One brings a given name and one a surname, and nothing clashes.

    Accepts: Miss Lee, Lucy. Refuses: Miss Lee, Mrs. Lee; Miss Lee, Miss Ray; Ann, Lucy.
    """
    pairs = (one.surnames, other.surnames), (standings(one), standings(other))
    alike = [are_alike(first, another) for first in one.firsts for another in other.firsts]
    return (
        bool((one.firsts or other.firsts) and (one.surnames or other.surnames))
        and not (one is other or _differ(one, other) or (alike and not any(alike)))
        and not any(all(pair) and pair[0].isdisjoint(pair[1]) for pair in pairs)
    )
