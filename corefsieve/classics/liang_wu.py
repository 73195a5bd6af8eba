"""Liang and Wu (2004): five preferences less two penalties, over WordNet's animacy."""

from collections import Counter
from collections.abc import Iterator

from corefsieve.classics.base import PronounAlgorithm, best_first, scored
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.verbs import verb_synonyms
from corefsieve.mentions.roles import first_conjunct

WEIGHTS = {
    "syntactic-parallelism": 1.0,
    "semantic-parallelism": 1.0,
    "definiteness": 1.0,
    "frequency": 1.0,
    "recency": 1.0,
    "prepositional": -1.0,
    "conjunct": -1.0,
}


class LiangWu(PronounAlgorithm):
    """Take the agreeing phrase with the best balance of preferences, the nearest in a tie.

    Accepts: The boy found a pen and kicked [the ball]. The girl kicked [it] too.
    Refuses: The boy found [a pen] and kicked the ball. The girl kicked [it] too.
    """

    name = "liang-wu"
    points = WEIGHTS
    constraints = (*PronounAlgorithm.constraints, "fits-verb")
    window = 2

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        weights = self.weights(discourse)
        mentions = list(survivors)
        uses = Counter(mention.head.lemma for mention in mentions)
        ranked = []
        for mention in mentions:
            holds = {
                "syntactic-parallelism": mention.role == anaphor.role,
                "semantic-parallelism": _same_action(anaphor, mention),
                "definiteness": mention.definiteness not in ("indefinite", "quantified", "bare"),
                "frequency": uses[mention.head.lemma] > 1,
                "recency": mention.sentence == mentions[0].sentence,
                "prepositional": first_conjunct(mention.head).relation == "pobj",
                "conjunct": mention.parent is not None and mention in mention.parent.conjuncts,
            }
            ranked.append(scored(mention, holds, weights))
        return best_first(ranked)


def _same_action(pronoun: Mention, candidate: Mention) -> bool:
    mine, theirs = pronoun.governor, candidate.governor
    if mine is None or theirs is None or pronoun.role != candidate.role:
        return False
    return mine.lemma == theirs.lemma or theirs.lemma in verb_synonyms(mine.lemma)
