"""The tuned Hobbs pass: a walk through the trees for the pronouns that other sieves leave."""

from collections.abc import Iterable, Iterator

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.sieves.confidence import pronoun_class
from corefsieve.sieves.pronouns.hobbs import HobbsSieve, steps_taken
from corefsieve.sieves.pronouns.search import PRONOUN_CONSTRAINTS, preceding


class HobbsPass(HobbsSieve):
    """Give a pronoun the first phrase of Hobbs's walk that agrees and is not ruled out.

    Where salience has been weighed and has found nothing, "it" and "they" are taken to be vague,
    and "he" and "she" are only given a person known to have their gender.

    Accepts: [The king] rode out. (Many sentences on the weather.) [He] came home wet.
    Refuses: [The clerk] rode out. (Many sentences on the weather.) [He] came home wet.
    """

    name = "hobbs-pass"
    needs = ("third person",)
    constraints = (*PRONOUN_CONSTRAINTS, "usual-gender-agrees", "usual-animacy-agrees")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        seen = discourse.table(weighed)
        return (
            pronoun
            for pronoun in super().anaphors(discourse)
            if pronoun not in seen or self._is_worth_a_walk(pronoun, discourse)
        )

    def _is_worth_a_walk(self, pronoun: Mention, discourse: Discourse) -> bool:
        """Look for an answer before building trees, since most of these pronouns have none."""
        if pronoun.family not in {"he", "she"}:
            return False
        return any(
            _has_gender_of(pronoun, mention, discourse)
            for mention in preceding(pronoun, discourse, self.reach(discourse))
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        if anaphor in discourse.table(weighed):
            near = preceding(anaphor, discourse, self.reach(discourse))
            people = [mention for mention in near if _has_gender_of(anaphor, mention, discourse)]
            if len(set(map(discourse.cluster, people))) == 1:
                discourse.table(steps_taken).clear()
                return iter(people)  # with one person to find, the order of a walk cannot matter
        return super().candidates(anaphor, discourse)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        if anaphor in discourse.table(weighed):
            survivors = (m for m in survivors if _has_gender_of(anaphor, m, discourse))
        elif anaphor.family == "they":
            # A group or a single person is "they" too seldom to win by position alone.
            survivors = (m for m in survivors if m.traits.number & anaphor.traits.number)
        return super().rank(anaphor, survivors, discourse)

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return pronoun_class(anaphor)


def weighed(discourse: Discourse) -> set[Mention]:
    """Make room for the pronouns whose candidates an earlier sieve has weighed."""
    return set()


def _has_gender_of(pronoun: Mention, mention: Mention, discourse: Discourse) -> bool:
    cluster = discourse.cluster(mention)
    return cluster is not discourse.cluster(pronoun) and pronoun.traits.gender in (
        cluster.gender,
        cluster.usual_gender,
    )


SIEVES = (HobbsPass(),)
