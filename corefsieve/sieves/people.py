"""The short and the full names of one person."""

from collections.abc import Iterable, Iterator

from corefsieve.constraints.conflicts import WIFE_OR_DAUGHTER
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention, PersonName
from corefsieve.document.resolution import Candidate
from corefsieve.sieves.bearers import (
    by_spelling,
    first_uses,
    fuller_names,
    fullness,
    may_be_person,
    shared_names,
)
from corefsieve.sieves.names import NameSieve


class Person(NameSieve):
    """Link a shorter form of a person's name to a fuller one that it fits.

    Accepts: [Paula Wynn] was hired. [Ms. Wynn] starts in May.
    Refuses: [Mr. Alder] and [Mrs. Alder] disagreed.
             [Ann Kovacs] met Ann Reyes. [Ann] was late.
    """

    name = "person-name"
    needs = ("two names",)
    constraints = (
        "names-compatible",
        "same-character",
        "gender-agrees",
        "number-agrees",
        "not-inside",
        "bearer-is-free",
    )

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        shared = discourse.table(shared_names)
        people = [m for m in discourse.table(first_uses) if may_be_person(m) and m not in shared]
        # Fuller names first, so that a bare surname cannot join two relatives.
        return [*sorted(people, key=lambda name: -fullness(name)), *shared]

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if bearers := discourse.table(shared_names).get(anaphor):
            return bearers
        # A short name stands for the bearer who is known already, and best known.
        return sorted(
            (full for full in fuller_names(anaphor, discourse) if not _is_newcomer(anaphor, full)),
            key=lambda other: (
                other.sentence > anaphor.sentence,
                _keeps_title(discourse.cluster(other).names, anaphor),
                not _opens_text(other),
                -len(discourse.cluster(other).mentions),
                other.index,
            ),
        )

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        if anaphor not in discourse.table(shared_names):
            return super().rank(anaphor, survivors, discourse)
        bearers = list(survivors)
        if bearers[1:]:
            bearers = _usual_bearers(anaphor, bearers, discourse)
        return [] if bearers[1:] else [Candidate(bearer) for bearer in bearers]


def _is_newcomer(short: Mention, full: Mention) -> bool:
    """A text does not introduce someone anew, and under a nickname, whom it has named in full.

    Accepts: [Elizabeth Wynn] spoke. [Beth], an aide, sat. Refuses: ... [Wynn], a Democrat, sat.
    """
    role = short.head.child("appos")
    article = role.child("det") if role else None
    is_introduced = article is not None and article.lower in ("a", "an", "another")
    is_nickname = " " not in short.key and short.key not in full.key.split()
    return is_introduced and is_nickname and full.index < short.index


def _usual_bearers(short: Mention, bearers: list[Mention], discourse: Discourse) -> list[Mention]:
    """A text keeps to what it calls each person, and a life calls its subject by the surname."""
    words = {name: set(discourse.cluster(name).spellings) for name in bearers}
    if called_so := [name for name in bearers if short.key in words[name]]:
        return called_so
    if not all(name.name and short.name and name.name.last == short.name.last for name in bearers):
        return []
    if without := [n for n in bearers if n.name and words[n].isdisjoint(n.name.given)]:
        bearers = without
    if bearers[1:] and _opens_text(bearers[0]) and bearers[0].sentence < bearers[1].sentence:
        are_minor = all(name.role != "subject" for name in bearers[1:])
        return bearers[:1] if are_minor or discourse.table(by_spelling)[short.key][2:] else []
    return bearers


def _opens_text(name: Mention) -> bool:
    return name.sentence == 0 and name.role in {"subject", "fragment"} and name.index < 2


def _keeps_title(bearer: Iterable[PersonName], short: Mention) -> bool:
    """Accepts [Miss Alder] for [Alder], which is rather her brother. Refuses [Mr. Alder]."""
    return any(name.title in WIFE_OR_DAUGHTER and name.last == short.key for name in bearer)


SIEVES = (Person(),)
