"""The "there" that stands for a place."""

from collections.abc import Iterable, Iterator

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.sieves.base import Sieve


class Locative(Sieve):
    """Link "there" to a place just mentioned, if no other is.

    Accepts: We love [the park]. We play [there] every day.
    Refuses: We love [the park] and the beach. [There] is a café.
    """

    name = "locative"
    needs = ("locative",)
    constraints = ("not-nested", "principle-b", "principle-c")
    window = 1
    precision = 0.6

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (mention for mention in discourse.of_kind["pronoun"] if mention.form == "locative")

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.recent(anaphor, self.reach(discourse))
            if discourse.cluster(mention).type == "place" and mention.role != "modifier"
        )

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        places = list(survivors)
        is_alone = len({discourse.cluster(place) for place in places}) == 1
        return [Candidate(places[0])] if is_alone else []


SIEVES = (Locative(),)
