"""What to call an entity."""

from collections import Counter
from collections.abc import Iterable

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Document
from corefsieve.lexicon.nouns import title_gender
from corefsieve.lexicon.words import given_name_gender, is_common_word, is_proper_word
from corefsieve.views.phrases import Phrase, short_phrase, spell

_PREFERENCE = ("name", "nominal", "verb", "pronoun")
_MOST_VARIANTS = 30
_RARE = 0.1  # of the uses of the commonest name


def cluster_name(
    cluster: list[Mention], document: Document, phrases: Iterable[Phrase | None] = ()
) -> str:
    """Return the cluster's best short name, in the words of the text. Give `phrases` if known."""
    phrases = phrases or (short_phrase(mention, document) for mention in cluster)
    if best := best_phrase(filter(None, phrases)):
        return spell(document, best.start, best.end)
    plainest = min(cluster, key=lambda mention: _PREFERENCE.index(mention.kind))
    return spell(document, plainest.start, plainest.end)


def best_phrase(phrases: Iterable[Phrase]) -> Phrase | None:
    """Choose a proper name, else a list of parts, else a description. Ties go to the earliest."""
    phrases = list(phrases)
    if len(phrases) < 2:
        return next(iter(phrases), None)
    # One "[Veteran] files" makes no name of what is mostly "the Veteran".
    described = Counter(phrase.words for phrase in phrases if not phrase.proper)
    described.subtract(phrase.words for phrase in phrases if phrase.proper)
    phrases = [phrase for phrase in phrases if not (phrase.proper and described[phrase.words] > 0)]
    if names := [phrase for phrase in phrases if phrase.proper]:
        return _fullest_name(names)
    if lists := [phrase for phrase in phrases if phrase.parts]:
        return lists[0]
    heads = Counter(phrase.mention.head.lemma for phrase in phrases)
    forms = Counter(phrase.text.lower() for phrase in phrases)
    best = max(phrases, key=lambda p: (heads[p.mention.head.lemma], forms[p.text.lower()]))
    return _usual_form([best, *(p for p in phrases if p.words == best.words)])


def _fullest_name(names: list[Phrase]) -> Phrase:
    """Choose the name of which most uses are a part: "Ann Lee" covers "Ann" and "Ms. Lee".

    A rare name counts only if it introduces the entity, since one wrong link can bring it in.
    """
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

    fewest = max(uses.values()) * _RARE
    first = names[0].words
    usual = [
        name
        for name in common
        if name == first or (uses[name] >= fewest and not _is_stray(name, first, uses))
    ]
    chosen = max(usual, key=merit)
    return _usual_form([phrase for phrase in names if phrase.words == chosen])


def _is_stray(name: str, first: str, uses: Counter[str]) -> bool:
    """Tell a name that has once caught an ordinary word from before it.

    Accepts: Customer ... Customer ... [Fork Customer]. Refuses: Lee ... Lee ... [Mark Lee].
    """
    caught = name.removesuffix(f" {first}").lower()
    is_plain = (
        is_common_word(caught) and not is_proper_word(caught) and title_gender(caught) is None
    )
    return uses[name] == 1 < uses[first] and is_plain and not given_name_gender(caught)


def _usual_form(bearers: list[Phrase]) -> Phrase:
    """Pass over uses that drop their article: headlines, and "the [White House] lawn"."""
    arguments = [p for p in bearers if p.mention.role not in ("modifier", "fragment")] or bearers
    determined = [phrase for phrase in arguments if phrase.article or phrase.possessor]
    # "The" keeps its capital only if it never goes without: a clause's number can hide a start.
    determined.sort(key=lambda phrase: phrase.article.istitle())
    return determined[0] if 2 * len(determined) >= len(arguments) else arguments[0]


def _name_words(name: str) -> frozenset[str]:
    words = name.lower().split()
    return frozenset(word for word in words if title_gender(word) is None) or frozenset(words)
