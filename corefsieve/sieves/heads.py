"""Descriptions that repeat the head noun of an earlier mention."""

from collections.abc import Iterable
from math import log1p

from corefsieve.constraints.modifiers import of_other_class, possessor
from corefsieve.constraints.names import has_other_bearer
from corefsieve.discourse.state import Discourse, earlier
from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.grammar import CONTRASTIVE, DEICTIC_TIMES, RESUMPTIVE
from corefsieve.lexicon.nouns import noun
from corefsieve.lexicon.words import proper_type
from corefsieve.sieves.base import Sieve
from corefsieve.sieves.bearers import shared_names
from corefsieve.sieves.constructs import HALVES
from corefsieve.sieves.renaming import is_defined_as
from corefsieve.sieves.weighing import Factors, WeighingSieve

_LIGHT_NOUNS = WordClass("light-nouns")
_PARENTS, _SIBLINGS = WordClass("parent-nouns"), WordClass("sibling-nouns")
_SINGLING_OUT = ("first", "only")
_SHARED = ("number-matches", "not-nested", "principle-b", "principle-c", "same-character")


def same_head(anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
    """Return the earlier mentions with the anaphor's head noun, nearest first."""
    mentions = discourse.by_noun[anaphor.head.lemma]
    if mentions[0] is anaphor:
        return ()
    # A coordination matches another of the same nouns, not one of its own conjuncts.
    if anaphor.conjuncts:
        return [m for m in earlier(mentions, anaphor, 24) if m.key == anaphor.key]
    found = [m for m in earlier(mentions, anaphor, 12) if not m.conjuncts]
    return [m for m in found if not _is_clergy(m)] if anaphor.definiteness == "possessed" else found


def _is_clergy(title: Mention) -> bool:
    """Accepts: [Father] Lee; [Sister] Ann. Refuses: his [sister] Ann; [Uncle] Tom."""
    is_kin = title.head.lower in _PARENTS or title.head.lower in _SIBLINGS
    return title.form == "title" and is_kin and title.head.text.istitle()


def seeks_antecedent(mention: Mention, discourse: Discourse) -> bool:
    """Tell whether a description is so far the first of its cluster, and may refer back."""
    if discourse.clusters[mention.index].first is not mention or mention.form in {
        "title",
        "demonym",
    }:
        return False
    if discourse.document.tokens[mention.start].lower == "such":
        return False  # others of the kind, which the sieve "such" reports
    if mention.key in HALVES or (mention.name and mention in discourse.table(shared_names)):
        return False  # each use picks anew
    if mention.definiteness == "bare" and not discourse.scheme.links.generics:
        return mention.traits.type in {"person", "time"} and mention.head.tag != "NNS"
    return True


class StrictHead(Sieve):
    """Link a definite description to a close one that has its head and all its words.

    Accepts: [The old stone bridge] fell in March. [The bridge] was never rebuilt.
    Refuses: [The old stone bridge] fell in March. [The new bridge] is of steel.
    """

    name = "strict-head"
    needs = ("repeated noun",)
    constraints = (*_SHARED, "adds-no-words", "named-modifiers-agree", "not-contrasted")
    window = 2

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        return (
            mention
            for mention in discourse.of_kind["nominal"]
            if mention.definiteness in {"definite", "demonstrative"}
            and mention.form == "plain"
            and mention.role in {"subject", "object", "possessor"}
            and mention.traits.type != "time"
            and seeks_antecedent(mention, discourse)
        )

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        oldest = anaphor.sentence - self.reach(discourse)
        if not (close := [m for m in same_head(anaphor, discourse) if m.sentence >= oldest]):
            return ()
        if anaphor.modifiers:
            close.sort(key=lambda mention: mention.key != anaphor.key)
        return [m for m in close[:1] if m.definiteness not in {"bare", "quantified"}]


class RelaxedHead(WeighingSieve):
    """Weigh the earlier mentions with a description's head noun against its being new.

    Accepts: We bought [a house] in March. ... [Our house] has a garden.
    Refuses: The inn has [a first kitchen] and [a second kitchen].
    """

    name = "relaxed-head"
    needs = ("repeated noun",)
    constraints = (
        *_SHARED,
        "same-possessor",
        "named-modifiers-agree",
        "same-class",
        "labels-agree",
        "no-opposite-modifiers",
        "gender-agrees",
        "names-compatible",
        "shortens-name",
        "not-contrasted",
    )
    most_clusters = 5

    def anaphors(self, discourse: Discourse) -> Iterable[Mention]:
        indefinites = discourse.scheme.links.indefinite_anaphors
        for mention in discourse.noun_phrases:
            is_open = indefinites or mention.definiteness not in {"indefinite", "quantified"}
            if is_open and mention.kind != "pronoun" and seeks_antecedent(mention, discourse):
                yield mention

    def candidates(self, anaphor: Mention, discourse: Discourse) -> Iterable[Mention]:
        return same_head(anaphor, discourse)

    def factors(
        self, anaphor: Mention, rivals: list[list[Mention]], discourse: Discourse
    ) -> list[Factors]:
        described = [_compare(anaphor, mentions, discourse) for mentions in rivals]
        described[0]["nearest"] = 1
        if len(described) == 1:
            described[0]["only-candidate"] = 1
        return described

    def factors_against(self, anaphor: Mention, discourse: Discourse) -> Factors:
        return novelty(anaphor, discourse)


def novelty(anaphor: Mention, discourse: Discourse) -> Factors:
    """Describe what makes a phrase likely to bring in something new, or to refer to nothing."""
    plural = anaphor.head.tag[-1] == "S"
    shape: str = anaphor.definiteness
    if shape == "bare":
        shape = "bare-plural" if plural else "bare-singular"
    factors: Factors = {f"new:{shape}": 1, f"new:{anaphor.role}": 1}
    if anaphor.traits.type:
        factors[f"new:{anaphor.traits.type}"] = 1
    if anaphor.complements:
        factors["new:restricted"] = 1
    if anaphor.modifiers:
        factors["new:modified"] = 1
        if not CONTRASTIVE.isdisjoint(anaphor.modifiers):
            factors["new:contrastive"] = 1
    if anaphor.form != "plain":
        factors[f"new:{anaphor.form}"] = 1
    if anaphor.head.lower in DEICTIC_TIMES or anaphor.head.tag == "CD":
        factors["new:date"] = 1
    entry = noun(anaphor.head.lemma)
    if entry is None:
        factors["new:unlisted-noun"] = 1
    elif entry.category in {"attribute", "quantity", "relation", "cognition"}:
        factors["new:vague-noun"] = 1
    elif entry.relational:
        factors["new:relational-noun"] = 1
    if entry is not None and entry.category in {"artifact", "object", "food", "location"}:
        factors["new:concrete"] = 1
    if anaphor.end - anaphor.start == 2:
        factors["new:article-and-noun"] = 1
    if anaphor.parent and anaphor in anaphor.parent.conjuncts[:8]:
        factors["new:conjunct"] = 1
    for child in anaphor.head.children:
        if child.relation in {"acl", "relcl", "ccomp"}:
            factors["new:clause"] = 1
        if child.lower == "of":
            factors["new:of-phrase"] = 1
        if anaphor.modifiers and (child.tag in {"JJS", "RBS"} or child.lower in _SINGLING_OUT):
            factors["new:superlative"] = 1
    if anaphor.head.lower == "one" or "same" in anaphor.modifiers:
        factors["new:one-or-same"] = 1
    if anaphor.head.lemma in _LIGHT_NOUNS:
        factors["new:light-noun"] = 1
    if anaphor.head.tag == "NNPS":
        factors["new:plural-name"] = 1
    if anaphor.start - discourse.document.sentences[anaphor.sentence].start < 2:
        factors["new:opens-sentence"] = 1
    if anaphor.end - anaphor.start > 6:
        factors["new:long"] = 1
    if _is_equated(anaphor):
        factors["new:equated"] = 1
    if discourse.cluster(anaphor).named:
        factors["new:named"] = 1
    uses = discourse.by_noun[anaphor.head.lemma]
    factors["new:noun-frequency"], first = log1p(len(uses)), uses[:40]
    factors["new:often-bare"] = len([m for m in first if m.definiteness == "bare"]) / len(first)
    return factors


def _is_equated(mention: Mention) -> bool:
    """Accepts: [The capital] is Oslo. Refuses: [The capital] is small."""
    verb = mention.governor
    predicate = verb.child("attr") if verb and mention.role == "subject" else None
    return predicate is not None and predicate.pos == "PROPN"


def _names_other_place(short: Mention, full: Mention) -> bool:
    """Accepts: [Lake Michigan] ... [Michigan]. Refuses: [the Hudson River] ... [the River]."""
    return (
        short.kind == "name"
        and short.definiteness != "definite"
        and full.traits.type == "place"
        and short.key != full.key
        and proper_type(short.key) == "place"
    )


def _same_words(one: Mention, other: Mention, tokens: list[Token]) -> bool:
    for step in range(one.end - one.start):
        if tokens[one.start + step].lower != tokens[other.start + step].lower:
            return False
    return True


def _compare(anaphor: Mention, mentions: list[Mention], discourse: Discourse) -> Factors:
    alike = [m for m in mentions if m.key == anaphor.key]
    candidate = (alike or mentions)[0]
    cluster = discourse.clusters[candidate.index]
    factors: Factors = {
        "distance": log1p(anaphor.sentence - mentions[0].sentence),
        "repeated": log1p(len(cluster.mentions) - 1),
        f"antecedent-{candidate.definiteness}": 1,
    }
    known = cluster.words
    own = {*anaphor.modifiers}
    adds = bool(own) and any([word not in known for word in own - RESUMPTIVE])
    drops = not own.issuperset(candidate.modifiers)
    if adds:
        factors["other-modifiers" if drops else "adds-modifier"] = 1
        if drops and of_other_class(anaphor, candidate):
            factors["other-class"] = 1
        if any(word in known for word in anaphor.modifiers):
            factors["shares-modifier"] = 1
    elif drops:
        factors["fewer-modifiers" if anaphor.modifiers else "drops-modifiers"] = 1
    elif anaphor.modifiers:
        factors["same-modifiers"] = 1
    if anaphor.complements:
        shared = sum(word in known for word in anaphor.complements) / len(anaphor.complements)
        factors["shares-complement"] = shared
        if shared < 0.5 and candidate.complements:
            factors["other-complement"] = 1
    elif candidate.complements:
        factors["drops-complement"] = 1
    if anaphor.definiteness == candidate.definiteness:
        factors[f"both-{anaphor.definiteness}"] = 1
        if anaphor.definiteness == "bare" and anaphor.role == "subject":
            factors["bare-subject-repeated"] = 1
    elif anaphor.definiteness == "bare":
        factors["bare-after-determined"] = 1
    if anaphor.definiteness == "demonstrative":
        factors["demonstrative-distance"] = factors["distance"]
    if anaphor.definiteness == "possessed" != candidate.definiteness and possessor(
        anaphor, discourse
    ):
        factors["adds-possessor"] = 1
    if candidate.kind == "name":
        factors["antecedent-name" if anaphor.kind != "name" else "both-names"] = 1
        if anaphor.kind == "name" and (adds or anaphor.complements) and drops:
            factors["other-name"] = 1
        if _names_other_place(anaphor, candidate):
            factors["other-place"] = 1
    if cluster.names and has_other_bearer(discourse.cluster(anaphor), cluster):
        factors["other-bearer"] = 1
    if candidate.role in {"predicate", "modifier", "adverbial", "subject", "fragment"}:
        factors[f"antecedent-{candidate.role}"] = 1
    if candidate.sentence == anaphor.sentence:
        factors["same-sentence"] = 1
    for mention in alike:
        if mention.definiteness == "definite" and mention is not mentions[0]:
            factors["established"] = 1
    if cluster.pronouns:
        factors["pronominalised"] = 1
    if candidate.parent and candidate in candidate.parent.conjuncts[:8]:
        factors["antecedent-conjunct"] = 1
    if candidate.form != "plain":
        factors["antecedent-not-plain"] = 1
    if candidate.end - candidate.start > 8:
        factors["antecedent-long"] = 1
    if (
        candidate.governor
        and anaphor.governor
        and candidate.governor.lemma == anaphor.governor.lemma
    ):
        factors["same-governor"] = 1
    for mention in mentions:
        if mention.role == "predicate" and is_defined_as(anaphor, mention, discourse):
            factors["defines-topic"] = 1
        if mention.end - mention.start == anaphor.end - anaphor.start:
            if _same_words(anaphor, mention, discourse.document.tokens):
                factors["same-words"] = 1
    if candidate.definiteness == "bare" and candidate.head.tag == "NN":
        factors["antecedent-bare-singular"] = 1
    if candidate.definiteness == "indefinite" and anaphor.definiteness != "indefinite":
        factors["antecedent-introduced"] = 1 / (1 + factors["distance"])
    return factors


SIEVES = (StrictHead(), RelaxedHead())
