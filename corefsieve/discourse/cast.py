"""What a long text has shown about its people, for `Discourse.table`."""

from collections import Counter
from itertools import permutations

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import PersonName

_FAMILIAR_USES = 6
_MOST_CONJUNCTS = 8


def familiar_names(discourse: Discourse) -> frozenset[PersonName]:
    """Return the personal names used so often that one odd parse cannot outweigh them."""
    uses = Counter(
        mention.name
        for mention in discourse.of_kind["name"]
        if mention.traits.type == "person" and mention.definiteness == "proper"
    )
    return frozenset(name for name, count in uses.items() if name and count >= _FAMILIAR_USES)


def conjoined_names(discourse: Discourse) -> frozenset[tuple[PersonName, ...]]:
    """Return the pairs of names that stand side by side, as in "Mr. Alder and Tom"."""
    tokens = discourse.document.tokens
    pairs: set[tuple[PersonName, ...]] = set()
    for mention in discourse.noun_phrases:
        parts = mention.conjuncts[:_MOST_CONJUNCTS]
        # "Or" may give one person's other name.
        if parts and all(token.lower != "or" for token in tokens[parts[0].end : parts[-1].start]):
            pairs.update(permutations({part.name for part in parts if part.name}, 2))
    return frozenset(pairs)
