"""Names that a text gives to something in passing."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.mentions.clauses import understood_subject
from corefsieve.mentions.names import naming_verb
from corefsieve.sieves.base import Sieve


class Called(Sieve):
    """Link a name to the phrase that is said to bear it.

    Accepts: [a startup called [Tidewell]]; [a vendor who goes by [Lanky]]
    Refuses: [the clerk who called [Ann]]
    """

    name = "called"
    needs = ("name",)
    kind = "apposition"
    constraints = ("gender-agrees", "same-character")
    precision = 0.85

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.unresolved(m for m in discourse.of_kind["name"] if naming_verb(m.head))

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        verb = naming_verb(anaphor.head)
        bearer = (
            discourse.phrases.get(word) if verb and (word := understood_subject(verb)) else None
        )
        return (bearer.conjuncts or (bearer,))[:1] if bearer else ()


class Ticker(Sieve):
    """Link a share's symbol to its company.

    Accepts: [Norvale Inc.] (NASDAQ: [NRVL])
    Refuses: [Norvale Inc.] ([NASDAQ]: NRVL)
    """

    name = "ticker"
    needs = ("two names",)
    kind = "apposition"
    precision = 0.95

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        tokens = discourse.document.tokens
        for name in discourse.of_kind["name"]:
            at = name.head.index
            if name.head.text.isupper() and at > 3 and tokens[at - 1].text == ":":
                if tokens[at - 3].text == "(" and tokens[at - 2].text[0].isupper():
                    yield name

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        before = discourse.near(anaphor.sentence, anaphor)
        return (m for m in before if m.name and 3 < anaphor.head.index - m.head.index < 7)


SIEVES = (Called(), Ticker())
