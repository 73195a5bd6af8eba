"""Terms that a text defines for itself, as contracts and statutes do."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.mentions.names import defines_term
from corefsieve.sieves.base import Sieve


def _definitions(discourse: Discourse) -> dict[str, Mention]:
    names, tokens = reversed(discourse.of_kind["name"]), discourse.document.tokens
    return {name.key: name for name in names if defines_term(name, tokens)}


class Definition(Sieve):
    """Link a quoted term in brackets to the phrase that it is a name for.

    Accepts: [Acme Ltd] ([the "Supplier"]) makes pumps.
    Refuses: [Acme Ltd] (see ["Suppliers"]) makes pumps.
    """

    name = "definition"
    needs = ("appos",)
    kind = "apposition"
    precision = 0.9

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return reversed(discourse.table(_definitions).values())

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        # In 'the work listed in Annex A (the "Work")', the term repeats the noun that it names.
        for mention in earlier(discourse.by_sentence[anaphor.sentence], anaphor, 8):
            if mention.head.lemma == anaphor.head.lemma and mention.role != "apposition":
                yield (mention.conjuncts or (mention,))[0]
        host = anaphor.head.head
        if host is not None and host.relation == "appos" and host.pos == "NOUN":
            host = host.head  # 'Acme, a Texas company ("Buyer")'
        if host is not None and (phrase := discourse.phrases.get(host)):
            yield (phrase.conjuncts or (phrase,))[0]


class DefinedTerm(Sieve):
    """Link each use of a defined term to its definition.

    Accepts: Acme Ltd ([the "Supplier"]) makes pumps. [The Supplier] will deliver them.
    Refuses: Acme Ltd ([the "Supplier"]) makes pumps. [A supplier] of steel owns it.
    """

    name = "defined-term"
    needs = ("appos",)
    precision = 0.9

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        defined = discourse.table(_definitions)
        return (
            mention
            for mention in (discourse.noun_phrases if defined else ())
            if mention.key in defined
            and mention.head.text[0].isupper()
            and mention.role not in {"fragment", "modifier"}
            and mention.definiteness not in {"indefinite", "quantified"}
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return (discourse.table(_definitions)[anaphor.key],)


SIEVES = (Definition(), DefinedTerm())
