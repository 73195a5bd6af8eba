"""Mentions that repeat the words of an earlier one."""

from collections.abc import Iterable
from math import log1p

from corefsieve.discourse.cast import familiar_names
from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.lexicon.grammar import CONTRASTIVE
from corefsieve.lexicon.words import is_common_word, is_proper_word
from corefsieve.mentions.names import refers_by_name
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import shared_names
from corefsieve.sieves.weighing import Factors, WeighingSieve


def _by_key(discourse: Discourse) -> dict[str, list[Mention]]:
    index: dict[str, list[Mention]] = {}
    for mention in discourse.noun_phrases:
        if mention.kind != "pronoun" and mention.form not in {"title", "demonym"}:
            index.setdefault(mention.key, []).append(mention)
    return index


def same_key(anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
    """Return the earlier mentions with the anaphor's words up to the head, nearest first."""
    mentions = discourse.table(_by_key).get(anaphor.key)
    if not mentions or mentions[0] is anaphor or anaphor in discourse.table(shared_names):
        return ()
    return earlier(mentions, anaphor)


def is_plain_name(name: Mention, discourse: Discourse) -> bool:
    """Tell a name that stands on its own from a modifier, or a common noun with a capital.

    Accepts: [Lisbon] is hilly. Refuses: the [Lisbon] flight; On [Variety] in Art.
    """
    if name.name in discourse.table(familiar_names) and name.definiteness == "proper":
        return name.form == "plain" and name.role != "modifier"
    return (
        refers_by_name(name)
        and name.role not in {"modifier", "apposition"}
        and not name.complements
        and (bool(name.head.entity) or name.traits.personhood > 0.6)
        and name.head.tag != "NNPS"
        and name.traits.type != "time"
    )


class ExactString(Sieve):
    """Link a name, or a definite description with a modifier, to an earlier use of its words.

    Accepts: [The blue car] braked. [The blue car] stopped.
    Refuses: [A car] braked. [A car] stopped.
    """

    name = "exact-string"
    constraints = ("not-inside", "same-character")

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        for mention in discourse.noun_phrases:
            if mention.kind == "name":
                if is_plain_name(mention, discourse):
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
        if not (same := same_key(anaphor, discourse)):
            return ()
        familiar = anaphor.name in discourse.table(familiar_names)
        return (
            mention
            for mention in same
            if (familiar or mention.complements == anaphor.complements)
            and mention.kind == anaphor.kind
            and (
                is_plain_name(mention, discourse)
                if anaphor.kind == "name"
                else mention.definiteness == "definite"
            )
        )

    def case(self, anaphor: Mention, antecedent: Mention) -> str:
        return name_case(anaphor, antecedent) if anaphor.kind == "name" else "nominal"


class RelaxedString(WeighingSieve):
    """Weigh an earlier use of a name, whatever follows either and however either is used.

    Accepts: She flew to [Lisbon]. The [Lisbon] flight was late.
    Refuses: They sell [Polaroids] of actors and [Polaroids of unknown people].
    """

    name = "relaxed-string"
    needs = ("name",)
    constraints = ("not-inside", "same-character", "labels-agree")
    most_clusters = 3

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            name
            for name in discourse.of_kind["name"]
            if name.form == "plain"
            and (discourse.cluster(name).first is name or name.role == "apposition")
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return same_key(anaphor, discourse)

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = []
        for mentions in rivals:
            nearest = mentions[0]
            factors: Factors = {"distance": log1p(anaphor.sentence - nearest.sentence)}
            if len(mentions) > 1:
                factors["repeated"] = log1p(len(mentions) - 1)
            else:
                factors.update(_doubts(nearest, "antecedent-", discourse))
            if anaphor.role == "modifier" and all(m.role == "modifier" for m in mentions):
                factors["only-modifiers"] = 1
            if anaphor.complements != nearest.complements and anaphor.complements:
                factors["other-complement"] = 1
            if anaphor.modifiers != nearest.modifiers:
                factors["other-modifiers"] = 1
            if anaphor.sentence == nearest.sentence:
                factors["same-sentence"] = 1
            described.append(factors)
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        factors = _doubts(anaphor, "new:", discourse)
        if anaphor.traits.type:
            factors[f"new:{anaphor.traits.type}"] = 1
        if not anaphor.head.entity:
            factors["new:unrecognised"] = 1
        elif anaphor.head.entity in {"NORP", "LANGUAGE"}:
            factors["new:nationality"] = 1
        if is_common_word(anaphor.key) and not is_proper_word(anaphor.key):
            factors["new:common-word"] = 1
        if anaphor.head.tag[-1] == "S" and anaphor.definiteness == "proper":
            factors["new:bare-plural"] = 1
        factors["new:certainty"] = anaphor.traits.certainty
        if anaphor.head.text.isupper():
            factors["new:capitals"] = 1
        if " " in anaphor.key:
            factors["new:several-words"] = 1
        if len(discourse.cluster(anaphor).mentions) > 1:
            factors["new:repeated-later"] = 1
        return factors


def _doubts(name: Mention, prefix: str, discourse: Discourse) -> Factors:
    """Describe what makes a name less than a plain reference."""
    doubts: list[str] = []
    if name.role in {"modifier", "apposition", "predicate", "fragment", "adverbial"}:
        doubts.append(name.role)
    if name.role == "modifier" and name.parent and name.parent.kind == "name":
        doubts.append("inside-name")
    if name.definiteness != "proper":
        doubts.append(name.definiteness)
    if name.kind != "name":
        doubts.append("lower-case")
    if name.role == "modifier" and any(
        t.tag == "HYPH" for t in discourse.document.tokens[name.end : name.end + 1]
    ):
        doubts.append("before-hyphen")
    if name.end - name.head.index > 3:
        doubts.append("long")
    if name.complements:
        doubts.append("restricted")
    if len(name.modifiers) > name.key.count(" "):
        doubts.append("described")
    if discourse.document.sentences[name.sentence].root.pos not in {"VERB", "AUX"}:
        doubts.append("outside-clause")
    return {prefix + doubt: 1 for doubt in doubts}


def name_case(anaphor: Mention, antecedent: Mention) -> str:
    """Tell plain names from those whose edges or status are in doubt."""
    if anaphor.role == "modifier" or antecedent.role == "modifier":
        return "modifier"
    if anaphor.end - anaphor.start > 4 or antecedent.end - antecedent.start > 4:
        return "long"
    if anaphor.role in {"apposition", "fragment"} or antecedent.role in {"apposition", "fragment"}:
        return "loose"
    return "person" if anaphor.traits.type == "person" else "name"


SIEVES = (ExactString(), RelaxedString())
