"""The names of a document, indexed by who can bear them. The tables are for `Discourse.table`."""

from bisect import bisect_right
from collections.abc import Iterable

from corefsieve.constraints.conflicts import people_conflict, same_given_name
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention, PersonName, by_index
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.words import formal_names, given_name_gender, is_common_word
from corefsieve.mentions.names import refers_by_name

_SURNAME_TITLES = WordClass("surname-titles")
_TITLES_OF_RANK = WordClass("given-name-titles")


def plain_names(discourse: Discourse) -> list[Mention]:
    return [name for name in discourse.of_kind["name"] if refers_by_name(name)]


def first_uses(discourse: Discourse) -> list[Mention]:
    return [uses[0] for uses in discourse.table(by_spelling).values()]


def by_spelling(discourse: Discourse) -> dict[str, list[Mention]]:
    return index_by(plain_names(discourse), lambda name: (name.key,))


def around(mentions: list[Mention], anaphor: Mention) -> list[Mention]:
    """Return the nearest earlier mentions, then the nearest later ones."""
    if not mentions:
        return []
    after = bisect_right(mentions, anaphor.index, key=by_index)
    return [*earlier(mentions, anaphor), *mentions[after : after + 10]]


def fuller_names(short: Mention, discourse: Discourse) -> list[Mention]:
    """Return the first use of each person's name that this one can be a form of."""
    assert short.name is not None
    index = discourse.table(_by_name_part)
    words = [short.name.last]
    if not short.name.given:
        words += sorted(formal_names(short.name.last))
    return [
        other
        for word in words
        for other in around(index.get(word, []), short)
        if other.name and fullness(other) >= fullness(short) and _fits(short.name, other.name)
    ]


def shared_names(discourse: Discourse) -> dict[Mention, list[Mention]]:
    """Return each use of a short name that comes after two of its bearers, with those met so far.

    Accepts: Ann Lee met Bo Lee. [Lee] left. Refuses: Ann Lee came. [Lee] met Bo Lee.
    """
    shared: dict[Mention, list[Mention]] = {}
    if len({name.key for name in discourse.of_kind["name"] if name.name and name.name.given}) < 2:
        return shared
    for uses in discourse.table(by_spelling).values():
        short = uses[0].name
        if not short or short.given or not may_be_person(uses[0]):
            continue
        bearers: dict[PersonName, Mention] = {}
        for full in sorted(fuller_names(uses[0], discourse), key=lambda full: full.index):
            name = full.name
            if name and name.given and not people_conflict(short, name):
                if all(people_conflict(name, other) for other in bearers):
                    bearers[name] = full
        for use in uses if len(bearers) > 1 else ():
            met = [full for full in bearers.values() if full.end <= use.start]
            if met[1:] and use not in discourse.speech.cast:
                shared[use] = met
    return shared


def may_be_person(name: Mention) -> bool:
    if " & " in name.key:
        return False
    if name.head.entity == "NORP" or (name.definiteness == "definite" and not name.modifiers):
        return False
    parts = name.name
    assert parts is not None
    if parts.given and is_common_word(parts.last) and not parts.title:
        # "Taj Socotra Hotel" is nobody, but "Ann Baker" is.
        return name.head.entity == "PERSON" and given_name_gender(parts.given[0]) is not None
    return name.traits.type == "person" or name.traits.personhood >= 0.5


def fullness(mention: Mention) -> int:
    assert mention.name is not None
    return 2 * len(mention.name.given) + bool(mention.name.title)


def _by_name_part(discourse: Discourse) -> dict[str, list[Mention]]:
    def parts(mention: Mention) -> Iterable[str]:
        assert mention.name is not None
        return dict.fromkeys((mention.name.last, *mention.name.given, mention.name.nickname))

    return index_by(filter(may_be_person, discourse.table(first_uses)), parts)


def _fits(short: PersonName, full: PersonName) -> bool:
    if short.last == full.last or (short.last == full.nickname and not short.given):
        return True
    if short.given:
        return short.last in full.given and same_given_name(short.given[0], full.given[0])
    if short.title in _SURNAME_TITLES and full.given:
        return short.last == full.given[0] and _family_name_first(full)
    if full.title in _TITLES_OF_RANK and short.last not in full.given:
        return False  # nobody calls Lady Catherine "Kitty"
    return any(
        len(name) > 1 and same_given_name(short.last, name)
        for name in full.given[:1] or (full.last,)
    )


def _family_name_first(name: PersonName) -> bool:
    """Accepts Xi Jinping and Kim Young-ha. Refuses James Smith."""
    first = name.given[0]
    return len(first) <= 5 and (given_name_gender(first) is None or "-" in name.last)
