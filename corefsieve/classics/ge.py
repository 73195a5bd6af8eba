"""Ge, Hale and Charniak (1998): a product of four estimates, over the phrases of Hobbs's walk."""

from collections.abc import Iterator
from itertools import islice
from math import log

from corefsieve.classics.base import best_first, scored
from corefsieve.classics.learnt import learnt
from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.document.traits import GENDERS, NUMBERS, describe
from corefsieve.lexicon.selection import fit_between
from corefsieve.mentions.frames import frame_of, nouns_of
from corefsieve.sieves.confidence import POINTS
from corefsieve.sieves.pronouns.hobbs import HobbsSieve

CANDIDATES, MOST_MENTIONS = 15, 8


class GeHaleCharniak(HobbsSieve):
    """Take the likeliest phrase of Hobbs's walk, by its rank, gender, verb and mention count.

    Accepts: The van hit [Mary]. [She] was hurt.
    Refuses: [The van] hit Mary. [She] was hurt.
    """

    name = "ge-hale-charniak"
    constraints = ("principle-b", "principle-c")

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        """Each factor is the logarithm of an estimate, so that their sum ranks as the product."""
        estimates, frame, ranked = learnt()["ge"], frame_of(anaphor), []
        for place, mention in enumerate(islice(survivors, CANDIDATES)):
            pronouns = estimates["pronouns"].get(head_class(mention), estimates["pronouns"][""])
            logs = {
                "hobbs-distance": log(estimates["distance"][place]),
                "pronoun-given-head": log(pronouns.get(anaphor.family, 1)),
                "head-given-governor": fit_between(frame, *nouns_of(mention)),
                "mention-count": log(estimates["count"][mention_count(mention, discourse)]),
            }
            ranked.append(scored(mention, {name: POINTS * logs[name] for name in logs}))
        return best_first(ranked)


def head_class(mention: Mention) -> str:
    """Name the class that stands in for a head word, of which few are seen in training."""
    traits = mention.traits
    gender = describe(traits.usual_gender or traits.gender, GENDERS)
    is_collective = ", collective" * traits.collective
    return (
        mention.family
        or f"{mention.kind}, {gender}, {describe(traits.number, NUMBERS)}{is_collective}"
    )


def mention_count(mention: Mention, discourse: Discourse) -> int:
    """Count the other mentions that are so far known of its entity."""
    return min(len(discourse.cluster(mention).mentions), MOST_MENTIONS) - 1
