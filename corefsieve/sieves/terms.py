"""Technical terms, in the schemes that count a repeated term as one entity."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.mentions.terms import find_terms, spelling
from corefsieve.sieves.base import Sieve


def _spellings(discourse: Discourse) -> dict[Mention, str]:
    tokens = discourse.document.tokens
    return {
        mention: spelling(tokens[mention.start : mention.end])
        for mention in discourse.noun_phrases
        if mention.kind != "pronoun"
        and mention.form not in {"title", "demonym", "headless"}
        and mention.definiteness != "quantified"
    }


def _by_spelling(discourse: Discourse) -> dict[str, list[Mention]]:
    spellings = discourse.table(_spellings)
    return index_by(spellings, lambda mention: (spellings[mention],))


class SameTerm(Sieve):
    """Link the uses of one term, whatever their article, number and role.

    Accepts: [Lymph nodes] were removed. [The lymph node] was swollen.
    Refuses: [Lymph nodes] were removed. [The enlarged lymph nodes] were kept.
    """

    name = "same-term"
    needs = ("terms",)
    constraints = ("not-inside",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(_spellings) if discourse.scheme.mentions.terms else ()

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        uses = discourse.table(_by_spelling)[discourse.table(_spellings)[anaphor]]
        return earlier(uses, anaphor, 2)


def long_forms(discourse: Discourse) -> dict[Mention, Mention]:
    """Give each abbreviation in brackets the term before it."""
    if not discourse.scheme.mentions.terms:
        return {}
    at = {(mention.start, mention.end): mention for mention in discourse.noun_phrases}
    pairs = find_terms(discourse.document).abbreviations
    return {at[short]: at[long] for long, short in pairs if short in at and long in at}


class Abbreviation(Sieve):
    """Link a short form in brackets to the term before it that holds its letters in order.

    Accepts: We studied [rheumatoid arthritis] ([RA]).
    Refuses: We stained [the nuclei] ([DAPI]).
    """

    name = "abbreviation"
    needs = ("terms",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return discourse.table(long_forms)

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return (discourse.table(long_forms)[anaphor],)


SIEVES = (Abbreviation(), SameTerm())
