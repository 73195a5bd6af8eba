"""The tuned Lappin-Leass pass: salience with halving, and further weighed preferences."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.sieves.confidence import pronoun_class
from corefsieve.sieves.pronouns.hobbs_pass import weighed
from corefsieve.sieves.pronouns.preferences import PronounContext
from corefsieve.sieves.pronouns.search import (
    PRONOUN_CONSTRAINTS,
    agreeing,
    following,
    third_person_pronouns,
)
from corefsieve.sieves.pronouns.vagueness import vagueness
from corefsieve.sieves.weighing import Factors, WeighingSieve


class LappinLeassPass(WeighingSieve):
    """Give a pronoun the most salient entity that passes the syntactic filter, or none.

    Accepts: [Laura] visited Emma in June. [She] travelled by train.
    Refuses: [James] said that Henry had left. [They] were sorry.
    """

    name = "lappin-leass-pass"
    needs: tuple[str, ...] = ("third person",)
    constraints: tuple[str, ...] = (*PRONOUN_CONSTRAINTS, "can-happen")
    window = 4
    most_clusters = 14

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return third_person_pronouns(discourse)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        discourse.table(weighed).add(anaphor)
        window = self.reach(discourse)
        # People stay in mind for longer than things do.
        family = anaphor.family
        window = window // 2 if family == "it" else window if family == "they" else 2 * window
        found = following(anaphor, discourse) + agreeing(anaphor, discourse, window)
        # The entity that this pronoun last stood for stays available for much longer.
        if anaphor.sentence > window:
            for same in earlier(discourse.table(_by_family)[family], anaphor, 8):
                if anaphor.sentence - same.sentence > window:
                    return [*found, same]
        return found

    def table(self, anaphor: Mention) -> str:
        return pronoun_class(anaphor)

    def must_answer(self, anaphor: Mention, discourse: Discourse) -> bool:
        return discourse.scheme.links.always_answer

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        return PronounContext(anaphor, discourse).describe(rivals)

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        return vagueness(anaphor, discourse)


def _by_family(discourse: Discourse) -> dict[str, list[Mention]]:
    return index_by(discourse.third_persons, lambda pronoun: (pronoun.family,))


SIEVES = (LappinLeassPass(),)
