"""Parts and members of something that was mentioned."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import SINGULAR
from corefsieve.lexicon.grammar import MEASURE_NOUNS
from corefsieve.lexicon.nouns import hypernyms, wholes
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.pronouns.search import preceding
from corefsieve.sieves.relations.kinds import Graded

_LISTING = ("include", "including", ":", "-")
_FARTHEST_LIST = 7  # words from its plural


class Bridging(Graded):
    """Relate a new definite description to the thing that it is a part or a member of.

    Accepts: We bought [a house] in March. [The roof] leaks.
    Refuses: We bought [a house] in March. [The roof of the barn] leaks.
    """

    name = "bridging"
    needs = ("definite",)
    kind = "bridging"
    constraints = ("not-inside",)
    window = 2
    precision = 0.25

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if mention.definiteness == "definite"
            and mention.end == mention.head.index + 1
            and mention.form == "plain"
            and discourse.cluster(mention).first is mention
            and mention.traits.type != "time"
            and wholes(mention.head.lemma)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        possible = wholes(anaphor.head.lemma)
        return (
            mention
            for mention in preceding(anaphor, discourse, self.reach(discourse))
            if mention.kind != "pronoun"
            and mention.role != "modifier"
            and (
                mention.head.lemma in possible
                or (mention.kind == "nominal" and possible & hypernyms(mention.head.lemma))
            )
        )

    def is_clear(self, anaphor: Mention, candidate: Mention, discourse: Discourse) -> bool:
        """Accepts: We bought [a house]. [The roof] leaks. Refuses: [Houses] fell; [the roof]."""
        return (
            candidate.head.lemma in wholes(anaphor.head.lemma)
            and anaphor.end - anaphor.start == 2
            and anaphor.sentence - candidate.sentence < 2
            and candidate.traits.number == SINGULAR
            and candidate.traits.type in {"object", "place", "plant"}
            and anaphor.traits.type != "organization"
            and anaphor.role in {"subject", "object"}
        )


class ListedMember(Sieve):
    """Relate each item of a list to the plural that the list gives examples of.

    Accepts: She has [many pupils], including [Ann] and Bo.
    Refuses: She has [many pupils], and [Ann] and Bo teach too.
    """

    name = "listed-member"
    needs = ("coordination",)
    kind = "bridging"
    precision = 0.8

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for whole in discourse.of_kind["nominal"]:
            if whole.conjuncts and discourse.document.tokens[whole.start - 1].lemma in _LISTING:
                yield from (m for m in whole.conjuncts if discourse.cluster(m).first is m)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        opening = (anaphor.parent or anaphor).start
        return (
            mention
            for mention in discourse.near(anaphor.sentence, anaphor)
            if 0 < opening - mention.head.index <= _FARTHEST_LIST
            and mention.head.tag == "NNS"
            and mention.role != "modifier"
        )


class Partitive(Sieve):
    """Relate a quantity to the definite set that it is taken from.

    Accepts: I met [many of [the jurors]].
    Refuses: [a picture of [the jurors]]
    """

    name = "partitive"
    kind = "partitive"
    precision = 0.9

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if mention.end > mention.head.index + 2
            and (mention.form == "headless" or mention.head.lower in MEASURE_NOUNS)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        of = discourse.document.tokens[anaphor.head.index + 1]
        noun = of.child("pobj") if of.lower == "of" else None
        whole = discourse.phrases.get(noun) if noun else None
        if whole is None or whole.definiteness in {"bare", "indefinite", "quantified"}:
            return ()
        if anaphor.head.lower == "number" and anaphor.definiteness == "definite":
            return ()  # a count of the set, and no part of it
        return (whole,) if anaphor.contains(whole) and whole.traits.type != "time" else ()
