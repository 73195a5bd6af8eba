"""Links that rest on a story's cast."""

from collections.abc import Iterable, Iterator

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.document.traits import FEMALE
from corefsieve.lexicon import WordClass
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import around

_SPOUSES, _PARENTS = WordClass("spouse-nouns"), WordClass("parent-nouns")


class CastName(Sieve):
    """Link each name of a novel's character to the last use of any of their names.

    Accepts: [Elizabeth Bennet] ... [Lizzy] ... [Miss Eliza]
    Refuses: [Lady Catherine] ... [Kitty]
    """

    name = "cast"
    needs = ("cast",)
    constraints = ("not-inside",)
    precision = 0.93

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        cast = discourse.speech.cast
        return [mention for mention in discourse.noun_phrases if mention in cast] if cast else ()

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return earlier(discourse.speech.cast[anaphor].mentions, anaphor, 2)


class TurnTaking(Sieve):
    """Link the "she" of "said she" to the character whose turn it is.

    Accepts: "Stay," said [Ann]. "No," said Eve. "Why not?" [she] asked.
    Refuses: "Stay," said Ann. "No," said [Eve]. "Why not?" [she] asked.
    """

    name = "turn-taking"
    needs = ("cast",)
    constraints = ("same-character",)
    precision = 0.8

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.speech.identities

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return (discourse.speech.identities[anaphor],)


class Kin(Sieve):
    """Link someone's wife, husband, father or mother to the Mr. or Mrs. of the same surname.

    Accepts: Mr. Harlow spoke to [his wife]. [Mrs. Harlow] left.
    Refuses: Mr. Harlow spoke to [his mother]. [Mrs. Harlow] left.
    """

    name = "kin"
    needs = ("name",)
    constraints = ("gender-agrees", "same-character", "not-nested", "principle-b", "principle-c")
    precision = 0.8

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if mention.definiteness == "possessed" and not discourse.cluster(mention).named
            if mention.head.lower in _SPOUSES or mention.head.lower in _PARENTS
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        word = anaphor.head.child("poss")
        owner = discourse.phrases.get(word) if word else None
        names = sorted(discourse.cluster(owner).names, key=str)[:12] if owner else []
        titles = {name.title for name in names}
        # A man's "Mrs." may be his wife or his mother; only an unmarried woman's is her mother.
        if anaphor.head.lower in _PARENTS and ("miss" not in titles or "mrs" in titles):
            return
        title = "mrs" if anaphor.traits.gender == FEMALE else "mr"
        for surname in dict.fromkeys(name.last for name in names if name.title or name.given):
            yield from around(discourse.table(_by_title).get((title, surname), []), anaphor)[:1]


def _by_title(discourse: Discourse) -> dict[tuple[str, str], list[Mention]]:
    names = discourse.of_kind["name"]
    # The husband of Mrs. Lee is the story's usual Mr. Lee, and no brother of his.
    cast = discourse.speech.cast
    misters = {
        name.last: character
        for character in dict.fromkeys(cast.values())
        for name in character.names
        if name.title == "mr" and not name.given
    }
    names = [
        m
        for m in names
        if not (m in cast and m.name and m.name.title == "mr")
        or misters.get(m.name.last, cast[m]) is cast[m]
    ]
    return index_by(names, lambda m: [(m.name.title, m.name.last)] if m.name else [])


SIEVES = (CastName(), TurnTaking(), Kin())
