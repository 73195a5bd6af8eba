"""Sharing out the uses of a given name that several characters bear."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from corefsieve.document.mention import Mention, by_index
from corefsieve.speech.attribution import between
from corefsieve.speech.characters import Character
from corefsieve.speech.conventions import may_bear
from corefsieve.speech.names import lone
from corefsieve.speech.namesakes import keep_company
from corefsieve.speech.usage import FAR, SCENE, Form, Usage

_Owners = Mapping[Mention, Character]
_AWAY = 3 * FAR


def nearer_bearers(usage: Usage, owners: _Owners) -> Iterator[tuple[Mention, Character]]:
    """Of two men called Joe, "Joe" is the one whom this part of the book names more fully.

    Accepts: Joe Lee ... [Joe], and chapters later, Joe Ray ... [Joe].
    Refuses: a Joe Ray who is named in passing, where the hero is always [Joe].
    """
    bearers: dict[str, set[Character]] = defaultdict(set)
    for use in filter(owners.__contains__, usage.of):
        if first := usage.of[use].first:
            bearers[first].add(owners[use])
    for first, sharers in bearers.items():
        form = usage.forms.get(lone(first))
        if form and len(sharers) > 1 and (usual := owners.get(form.uses[0])):
            rivals = [c for c in sharers if may_bear(form, c) and not keep_company(form, c)]
            rivals = [each for each in rivals if 20 * each.size > usual.size]
            others = (each for c in {usual, *rivals} for each in c.forms if each is not form)
            fuller = sorted((use for each in others for use in each.uses), key=by_index)
            if usual.forms[1:] and len(form.uses) < 2 * len(fuller):
                called = Counter(owners[use] for use in fuller if usage.of[use].first == first)
                yield from _share(form, fuller, called, owners)


def _share(
    form: Form, fuller: list[Mention], called: Counter[Character], owners: _Owners
) -> Iterator[tuple[Mention, Character]]:
    stranger = Character(form.gender, [form])
    last, bearer = -FAR, stranger
    for use in form.uses:
        at, usual = use.start, owners[use]
        goes_on = at - last < FAR
        near = between(fuller, at - FAR, at + (SCENE if goes_on else FAR))
        there = [owners[m] for m in sorted(near, key=lambda other: abs(other.start - at))]
        if there:
            is_rival = usual not in there or 2 * called[there[0]] > len(form.uses)
            bearer = there[0] if is_rival else usual
        elif not goes_on:
            # Far from anyone of that name, as in another story of the book, it is someone new.
            is_about = any(owners[m] is usual for m in between(fuller, at - _AWAY, at + _AWAY))
            bearer = usual if is_about else stranger
        last = at
        yield use, bearer
