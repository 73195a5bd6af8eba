"""Haghighi and Klein (2009): constrain, filter, then take the shortest path in the tree."""

from collections.abc import Iterable, Iterator

from corefsieve.classics.base import (
    GROUP_AGREEMENT,
    PronounAlgorithm,
    best_first,
    is_description,
    is_noun_phrase,
    room,
    scored,
    with_head,
)
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.lexicon.words import proper_classes
from corefsieve.sieves.pronouns.hobbs_trees import tree_of

_DEPTHS = room(dict[Mention, int])  # of each phrase; it outlives the tree


class HaghighiKlein(PronounAlgorithm):
    """Link every phrase to the compatible one that is nearest in the tree.

    Accepts: [The aunt of the bride] said that [she] was late.
    Refuses: The aunt of [the bride] said that [she] was late.
    """

    name = "haghighi-klein"
    constraints = (*GROUP_AGREEMENT, "types-agree", "not-nested")
    window = 5  # for pronouns

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(
            m
            for m in discourse.noun_phrases
            if is_noun_phrase(m) and (m.family or is_description(m))
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        if anaphor.family:
            return super().candidates(anaphor, discourse)
        head = anaphor.head.lemma
        found = with_head(head, anaphor, discourse)
        if anaphor.kind == "nominal":
            found += earlier(discourse.table(_names_by_class).get(head, ()), anaphor)
        return sorted(filter(is_noun_phrase, set(found)), key=lambda mention: -mention.index)

    def rank(
        self, anaphor: Mention, survivors: Iterator[Mention], discourse: Discourse
    ) -> list[Candidate]:
        return best_first(
            scored(mention, {"tree-distance": -tree_distance(anaphor, mention, discourse)})
            for mention in survivors
        )


def tree_distance(one: Mention, other: Mention, discourse: Discourse) -> int:
    """Count the edges between two phrases, with the sentences on a right-branching spine."""
    if one.sentence == other.sentence:
        nodes = tree_of(one.sentence, discourse).nodes
        return len(set(nodes[one].upward()) ^ set(nodes[other].upward()))
    depths = discourse.table(_DEPTHS)
    for mention in (one, other):
        if mention not in depths:
            nodes = tree_of(mention.sentence, discourse).nodes
            depths.update({phrase: node.depth for phrase, node in nodes.items()})
    return depths[one] + depths[other] + abs(one.sentence - other.sentence)


def _names_by_class(discourse: Discourse) -> dict[str, list[Mention]]:
    return index_by(discourse.of_kind["name"], lambda name: proper_classes(name.key))
