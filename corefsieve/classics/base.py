"""What the published algorithms share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from corefsieve.discourse.clusters import Cluster
from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.document.resolution import Candidate
from corefsieve.errors import unknown
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.search import third_person_pronouns

# The papers take gender, animacy and number as known, so the lexicon's best guess is final.
FIRM_AGREEMENT = (
    "gender-agrees",
    "number-matches",
    "animacy-agrees",
    "person-agrees",
    "same-pronoun-family",
    "usual-gender-agrees",
    "usual-animacy-agrees",
)
GROUP_AGREEMENT = tuple(
    "number-or-group-agrees" if name == "number-matches" else name for name in FIRM_AGREEMENT
)
BINDING = ("principle-b", "principle-c", "not-nested")
_MOST_IN_SENTENCE = 60
_MOST_WITH_WORD = 40
T = TypeVar("T")


class PronounAlgorithm(Sieve):
    """Resolves third-person pronouns from left to right, under agreement and binding."""

    as_published = True
    constraints: tuple[str, ...] = (*FIRM_AGREEMENT, *BINDING)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return third_person_pronouns(discourse)

    def sentences(self, anaphor: Mention, discourse: Discourse) -> range:
        """Return the anaphor's sentence and the earlier ones in reach, latest first."""
        return backwards(anaphor, self.reach(discourse))

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        """Yield the noun phrases in reach, nearest first."""
        for sentence in self.sentences(anaphor, discourse):
            yield from reversed(phrases_before(anaphor, sentence, discourse))

    def weights(self, discourse: Discourse) -> dict[str, float]:
        """Return the published weights, with the changes in the scheme's table of this name."""
        changes = discourse.scheme.weights.get(self.name, {})
        for name in changes:
            if name not in self.points:
                raise unknown(f"weight of {self.name}", name, self.points)
        return {**self.points, **changes}


def backwards(anaphor: Mention, window: int) -> range:
    return range(anaphor.sentence, max(anaphor.sentence - window, 0) - 1, -1)


def is_noun_phrase(mention: Mention) -> bool:
    """Accepts: [the Lisbon flight]. Refuses: the [Lisbon] flight; the clerk [who] wrote."""
    return mention.role != "modifier" and mention.form not in ("title", "demonym", "relative")


def phrases_before(anaphor: Mention, sentence: int, discourse: Discourse) -> list[Mention]:
    """Return a sentence's noun phrases that start before the anaphor, from left to right."""
    nearest = earlier(discourse.by_sentence[sentence], anaphor, _MOST_IN_SENTENCE)
    return [mention for mention in reversed(nearest) if is_noun_phrase(mention)]


def with_head(word: str, anaphor: Mention, discourse: Discourse) -> list[Mention]:
    """Return the latest names and descriptions before the anaphor that have this head."""
    return list(earlier(discourse.table(_by_head).get(word, ()), anaphor, _MOST_WITH_WORD))


def _by_head(discourse: Discourse) -> dict[str, list[Mention]]:
    phrases = (m for m in discourse.noun_phrases if is_description(m))
    return index_by(phrases, lambda mention: (mention.head.lemma,))


def is_description(mention: Mention) -> bool:
    """Tell names and common noun phrases from pronouns, titles and adjectives."""
    return mention.kind != "pronoun" and mention.form not in ("title", "demonym")


def entities(mentions: Iterable[Mention], discourse: Discourse) -> Iterator[Mention]:
    """Yield the first of the mentions for each cluster."""
    seen: set[Cluster] = set()
    for mention in mentions:
        if (cluster := discourse.cluster(mention)) not in seen:
            seen.add(cluster)
            yield mention


def scored(
    mention: Mention, factors: Mapping[str, float], weights: Mapping[str, float] | None = None
) -> Candidate:
    """Make a candidate from the points of each factor, or from how often each weight applies."""
    worth = ((name, n * weights[name] if weights else n) for name, n in factors.items())
    points = {name: value for name, value in worth if value}
    return Candidate(mention, sum(points.values()), points)


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Sort by score. A tie goes to the candidate that came first."""
    return sorted(candidates, key=lambda candidate: -candidate.score)


def room(kind: Callable[[], T]) -> Callable[[Discourse], T]:
    """Name, for `Discourse.table`, an empty list or dictionary that a sieve fills as it goes."""
    return lambda discourse: kind()


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> dict[str, Any]:
    """A cell is text, a mention's index, or a list of groups of such indexes."""
    return {"title": title, "header": header, "rows": list(rows)}


def tables(*shown: dict[str, Any]) -> dict[str, Any]:
    """Return the workings that show the tables which have rows; none if the first has none."""
    return {"view": "tables", "tables": [t for t in shown if t["rows"]]} if shown[0]["rows"] else {}
