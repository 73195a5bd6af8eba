"""Links that the caller knows to be right or wrong."""

from collections.abc import Iterator

from corefsieve.discourse import binding
from corefsieve.discourse.state import Discourse
from corefsieve.document.corrections import Corrections
from corefsieve.document.mention import Mention
from corefsieve.document.offsets import Range, best_overlap, token_range
from corefsieve.document.resolution import Link
from corefsieve.errors import InputError


def given_links(discourse: Discourse, corrections: Corrections) -> Iterator[Link]:
    """Record the pairs of character ranges that may never join, and yield the links that must.

    Each link is checked against the clusters as they stand, so make it before taking the next.
    """
    by_head = sorted(discourse.mentions, key=lambda mention: mention.anchor.index)

    def mention_at(characters: Range) -> Mention:
        mention = best_overlap(by_head, *token_range(discourse.document, *characters))
        if mention is None:
            start, end = characters
            text = discourse.document.text[start:end]
            raise InputError(f"no mention was found at {start}-{end} ({text!r}); give it as one")
        return mention

    for ranges in corrections.cannot_link:
        binding.pair(discourse.cannot_link, *map(mention_at, ranges))
    for pair in corrections.must_link:
        earlier, later = sorted(map(mention_at, pair), key=lambda mention: mention.index)
        if discourse.are_paired(discourse.cannot_link, earlier, later):
            raise InputError(f"the must-link pair {pair} contradicts a cannot-link pair")
        if discourse.cluster(earlier) is not discourse.cluster(later):
            yield Link(later, earlier, "given", "identity", 1.0)
