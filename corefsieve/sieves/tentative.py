"""Links and relations of the kinds that are too often wrong to report unasked.

They are made like any other and then left out, so asking for them changes nothing else.
"""

from collections.abc import Collection, Iterable

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Link, Relation, entities_of

PROBABLE = 0.75  # the confidence at which even a tentative sieve's link is reported


def tentative_of(discourse: Discourse, wants_events: bool) -> frozenset[Link | Relation]:
    """Return what the scheme's tentative sieves made without being sure."""
    made: list[Link | Relation] = [*discourse.links, *discourse.relations]
    return frozenset(
        each
        for each in made
        if each.sieve in discourse.scheme.links.tentative
        and each.confidence < PROBABLE
        and not (wants_events and each.kind == "event")
    )


def sure_part(
    discourse: Discourse, left_out: Collection[Link | Relation]
) -> tuple[Iterable[list[Mention]], list[Link], list[Relation]]:
    """Return the entities, links and relations as they are without these."""
    if not left_out:
        return discourse.entities(), discourse.links, discourse.relations
    links = [link for link in discourse.links if link not in left_out]
    groups = entities_of(discourse.mentions, links)
    entities = (group for mention, group in groups.items() if group[0] is mention)
    return entities, links, [each for each in discourse.relations if each not in left_out]
