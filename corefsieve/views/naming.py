"""What to call an entity."""

from collections import Counter
from collections.abc import Iterable

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.lexicon.nouns import title_gender
from corefsieve.views.phrases import Phrase, short_phrase, spell

_PREFERENCE = ("name", "nominal", "verb", "pronoun")
_MOST_VARIANTS = 30


def cluster_name(cluster: list[Mention], document: Document) -> str:
    """Return the cluster's best short name, in the words of the text."""
    best = best_phrase(filter(None, (short_phrase(mention, document) for mention in cluster)))
    if best is not None:
        return spell(document, best.start, best.end)
    plainest = min(cluster, key=lambda mention: _PREFERENCE.index(mention.kind))
    return spell(document, plainest.start, plainest.end)


def best_phrase(phrases: Iterable[Phrase]) -> Phrase | None:
    """Choose a proper name, else a list of parts, else a description. Ties go to the earliest."""
    phrases = list(phrases)
    if len(phrases) < 2:
        return next(iter(phrases), None)
    if names := [phrase for phrase in phrases if phrase.proper]:
        return _fullest_name(names)
    if lists := [phrase for phrase in phrases if phrase.parts]:
        return lists[0]
    heads = Counter(phrase.mention.head.lemma for phrase in phrases)
    forms = Counter(phrase.text.lower() for phrase in phrases)
    return max(phrases, key=lambda p: (heads[p.mention.head.lemma], forms[p.text.lower()]))


def _fullest_name(names: list[Phrase]) -> Phrase:
    """Choose the name of which most uses are a part: "Ann Lee" covers "Ann" and "Ms. Lee"."""
    uses = Counter(phrase.words for phrase in names)
    common = {words: _name_words(words) for words, _ in uses.most_common(_MOST_VARIANTS)}

    def merit(name: str) -> tuple[int, bool, int]:
        initials = "".join(word[0] for word in name.split() if word[0].isupper())
        covered = sum(
            uses[other]
            for other, words in common.items()
            if words <= common[name] or other.replace(".", "") == initials
        )
        return covered, not name.isupper(), uses[name]

    chosen = max(common, key=merit)
    bearers = [phrase for phrase in names if phrase.words == chosen]
    # A name that modifies a noun has no article of its own: the [White House] lawn.
    return next((phrase for phrase in bearers if phrase.mention.role != "modifier"), bearers[0])


def _name_words(name: str) -> frozenset[str]:
    words = name.lower().split()
    return frozenset(word for word in words if title_gender(word) is None) or frozenset(words)
