"""Links that no rule would make, offered to a re-ranker."""

from collections.abc import Iterable, Iterator

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.sieves.base import Sieve

_MOST_OFFERED = 16
_POINTING = ("definite", "demonstrative", "possessed", "proper")


class SecondLook(Sieve):
    """Offer the recent entities that agree with a definite phrase which is still unlinked.

    Offers: We ate at [the inn]. [The place] was full.
    Refuses: We ate at [the inn]. [The tables] were full.
    """

    name = "second-look"
    constraints = (
        "number-matches", "gender-agrees", "animacy-agrees", "person-agrees", "names-compatible",
        "same-character",
        "not-nested", "principle-b", "principle-c",
    )  # fmt: skip
    window = 3
    precision = 0.4
    only_with_reranker = True

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.noun_phrases
            if mention.kind != "pronoun"
            and mention.definiteness in _POINTING
            and mention.form == "plain"
            and mention.role != "modifier"
            and discourse.cluster(mention).first is mention
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterator[Mention]:
        for mention in discourse.recent(anaphor, self.reach(discourse)):
            if mention.form not in {"title", "demonym", "relative"}:
                yield mention

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        nearest: dict[Cluster, Candidate] = {}
        for mention in survivors:
            nearest.setdefault(discourse.cluster(mention), Candidate(mention, -500, {}))
            if len(nearest) == _MOST_OFFERED:
                break
        return [Candidate(None, 0, {}), *nearest.values()] if nearest else []


SIEVES = (SecondLook(),)
