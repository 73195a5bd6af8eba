"""Mentions that repeat the words of an earlier one."""

from collections.abc import Iterable

from corefsieve.discourse.state import Discourse, earlier, index_by
from corefsieve.document.mention import Mention
from corefsieve.lexicon.grammar import CONTRASTIVE
from corefsieve.sieves.base import Sieve


def _by_key(discourse: Discourse) -> dict[str, list[Mention]]:
    phrases = (
        m
        for m in discourse.noun_phrases
        if m.kind != "pronoun" and m.form not in ("title", "demonym")
    )
    return index_by(phrases, lambda mention: (mention.key,))


def same_key(anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
    """Return the earlier mentions with the anaphor's words up to the head, nearest first."""
    mentions = discourse.table(_by_key).get(anaphor.key)
    return earlier(mentions, anaphor) if mentions and mentions[0] is not anaphor else ()


def refers_by_name(name: Mention) -> bool:
    """Accepts: [Warhol] painted. Refuses: she owns [a Warhol]; he was called [Warhol]."""
    return (
        name.form == "plain"
        and name.definiteness not in ("indefinite", "quantified")
        and name.role != "predicate"
    )


class ExactString(Sieve):
    """Link a name, or a definite description with a modifier, to an earlier use of its words.

    Accepts: [The blue car] braked. [The blue car] stopped.
    Refuses: [A car] braked. [A car] stopped.
    """

    name = "exact-string"
    constraints = ("not-nested",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.noun_phrases:
            if mention.kind == "name":
                if refers_by_name(mention):
                    yield mention
            elif (
                mention.definiteness == "definite"
                and mention.modifiers
                and mention.traits.type != "time"
                and mention.role != "predicate"
                and CONTRASTIVE.isdisjoint(mention.modifiers)
            ):
                yield mention

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return [
            mention
            for mention in same_key(anaphor, discourse)
            if mention.complements == anaphor.complements
            and mention.kind == anaphor.kind
            and (
                refers_by_name(mention)
                if anaphor.kind == "name"
                else mention.definiteness == "definite"
            )
        ]

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return name_case(anaphor, antecedent) if anaphor.kind == "name" else "nominal"


class RelaxedString(Sieve):
    """Link a name to an earlier use of it, whatever follows either.

    Accepts: [Clinton of Arkansas] spoke. [Clinton] left.
    Refuses: [The man in the hat] spoke. [The man in the coat] left.
    """

    name = "relaxed-string"
    constraints = ("not-nested",)

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            name
            for name in discourse.of_kind["name"]
            if refers_by_name(name)
            and name.head.tag == "NNP"
            and discourse.cluster(name).first is name
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return [
            mention
            for mention in same_key(anaphor, discourse)
            if mention.kind == "name" and refers_by_name(mention)
        ]


def name_case(anaphor: Mention, antecedent: Mention) -> str:
    """Tell plain names from those whose edges or status are in doubt."""
    if anaphor.role == "modifier" or antecedent.role == "modifier":
        return "modifier"
    if anaphor.end - anaphor.start > 4 or antecedent.end - antecedent.start > 4:
        return "long"
    if anaphor.role in ("apposition", "fragment") or antecedent.role in ("apposition", "fragment"):
        return "loose"
    return "person" if anaphor.traits.type == "person" else "name"


SIEVES = (ExactString(), RelaxedString())
