"""The tuned Lappin-Leass pass: salience with halving, and further weighed preferences."""

from collections.abc import Iterable, Iterator

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.sieves.pronouns.hobbs_pass import weighed
from corefsieve.sieves.pronouns.preferences import PronounContext
from corefsieve.sieves.pronouns.search import (
    PRONOUN_CONSTRAINTS,
    following,
    preceding,
    third_person_pronouns,
)
from corefsieve.sieves.weighing import Factors, WeighingSieve


class LappinLeassPass(WeighingSieve):
    """Give a pronoun the most salient entity that passes the syntactic filter, or none.

    Accepts: [Laura] visited Emma in June. [She] travelled by train.
    Refuses: [James] said that Henry had left. [They] were sorry.
    """

    name = "lappin-leass-pass"
    constraints = (*PRONOUN_CONSTRAINTS, "can-happen", "fits-verb")
    window = 4
    most_clusters = 14

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return third_person_pronouns(discourse)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        discourse.table(weighed).add(anaphor)
        window = self.reach(discourse)
        # People stay in mind for longer than things do.
        window = {"it": window // 2, "they": window}.get(anaphor.family, 2 * window)
        yield from following(anaphor, discourse)
        yield from preceding(anaphor, discourse, window)
        # The entity that this pronoun last stood for stays available for much longer.
        for same in earlier(discourse.table(_by_family)[anaphor.family], anaphor, 8):
            if anaphor.sentence - same.sentence > window:
                yield same
                break

    def table(self, anaphor: Mention) -> str:
        return anaphor.family if anaphor.family in ("it", "they") else "he-she"

    def must_answer(self, anaphor: Mention, discourse: Discourse) -> bool:
        return discourse.scheme.links.always_answer

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        return PronounContext(anaphor, discourse).describe(rivals)

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        return vagueness(anaphor, discourse)


def _by_family(discourse: Discourse) -> dict[str, list[Mention]]:
    return index_by(discourse.of_kind["pronoun"], lambda pronoun: (pronoun.family,))


def vagueness(pronoun: Mention, discourse: Discourse) -> Factors:
    """Describe what makes a pronoun likely to stand for no noun phrase."""
    factors: Factors = {}
    verb = pronoun.governor
    if pronoun.role in ("subject", "object", "possessor"):
        factors[f"vague:{pronoun.role}"] = 1
    if verb is not None and pronoun.role == "subject" and verb.lemma == "be":
        factors["vague:copula"] = 1
        if verb.child("attr"):
            factors["vague:copula-with-noun"] = 1
        if verb.child("ccomp", "xcomp", "advcl"):
            factors["vague:copula-with-clause"] = 1
    elif verb is not None and pronoun.role == "subject":
        complete = not verb.child("ccomp", "xcomp", "acomp", "advcl")
        factors["vague:plain-verb" if complete else "vague:verb-with-clause"] = 1
        if verb.relation == "ccomp":
            factors["vague:reported"] = 1
    if verb is not None and pronoun.role == "object" and verb.lemma in ("do", "make", "get"):
        factors["vague:light-verb"] = 1
    if verb is not None and verb.child("prt"):
        factors["vague:phrasal-verb"] = 1
    if pronoun.sentence == 0:
        factors["vague:opens-text"] = 1
    voice = discourse.speech.voices[pronoun.index]
    if voice.speaker or voice.quotation:
        factors["vague:spoken"] = 1
    return factors


SIEVES = (LappinLeassPass(),)
