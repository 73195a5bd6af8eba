"""What to call an entity."""

from corefsieve.document.mention import Mention
from corefsieve.document.offsets import character_range
from corefsieve.document.parsed import Document

_PREFERENCE = ("name", "nominal", "verb", "pronoun")


def cluster_name(cluster: list[Mention], document: Document) -> str:
    best = min(cluster, key=lambda mention: _PREFERENCE.index(mention.kind))
    start, end = character_range(document, best.start, best.end)
    return document.text[start:end]
