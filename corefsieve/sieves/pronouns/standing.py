"""What a phrase is like as an antecedent, whichever pronoun asks. It is worked out once."""

from math import log1p

from corefsieve.discourse.state import Discourse
from corefsieve.document.mention import Mention
from corefsieve.document.traits import ANY_NUMBER
from corefsieve.lexicon.selection import topicality
from corefsieve.lexicon.verbs import is_speech_verb
from corefsieve.mentions.frames import filler_of
from corefsieve.sieves.weighing import Factors

TOPICAL = frozenset(("subject", "possessor"))
_PREPOSITIONS = frozenset(("in", "of", "by", "to", "for", "with", "on", "as", "about"))
_DEEPEST = 12


class Standing:
    """The factors that hold of a phrase alone, and what the other factors ask about it."""

    __slots__ = ("depth", "factors", "owner", "speaks", "uses")

    def __init__(self, mention: Mention, discourse: Discourse) -> None:
        head, role, verb = mention.head, mention.role, mention.governor
        depth, word = 0, head
        while word.head is not None and depth < _DEEPEST:
            if word.relation != "conj":
                depth += 1
            word = word.head
        self.depth, self.speaks = depth, speaks(mention)
        self.owner = ""  # the family of the pronoun that owns it
        self.uses: list[Mention] = []  # of its noun, if there are several
        self.factors = factors = {f"role-{role}": 1, "depth": log1p(depth)}
        if role == "subject" and verb and verb.lemma == "be" and verb.child("ccomp", "xcomp"):
            factors["shell"] = 1
        if head.relation == "pobj" and head.head and head.head.lower in _PREPOSITIONS:
            factors[f"after-{head.head.lower}"] = 1
        if parent := mention.parent:
            if mention in parent.conjuncts[:8]:
                factors["conjunct"] = 1
            elif parent.role == "subject" and role in {"possessor", "complement"}:
                factors["inside-subject"] = 1
        sentence = discourse.document.sentences[mention.sentence]
        if mention.start == sentence.start:
            factors["opens-sentence"] = 1
        if sentence.kind == "heading":
            factors["in-heading"] = 1
        if mention.kind != "pronoun":
            self._noun(mention, factors, discourse)

    def _noun(self, mention: Mention, factors: Factors, discourse: Discourse) -> None:
        head, length = mention.head, mention.end - mention.start
        factors[mention.definiteness] = 1
        if mention.form in {"coordination", "headless"}:
            factors[mention.form] = 1
        for child in head.children:
            if child.relation in {"relcl", "acl", "appos"}:
                factors["described"] = 1
            elif child.relation == "prep":
                factors["has-complement"] = 1
        if mention.kind == "nominal":
            factors["topical-noun"] = topicality(head.lemma)
            if owner := head.child("poss"):
                self.owner = discourse.phrases[owner].family if owner in discourse.phrases else ""
                if filler_of(mention) == "body":
                    factors["body-part"] = 1
        if length > 1:
            factors["length"] = log1p(length - 1 if length < 12 else 11)
        if mention.traits.number == ANY_NUMBER:
            factors["either-number"] = 1
        if len(uses := discourse.by_noun[head.lemma]) > 1:
            self.uses = uses
        else:
            factors["noun-as-subject"] = log1p(mention.role in TOPICAL)
            factors["named-only-once"] = 1


def standings(discourse: Discourse) -> dict[Mention, Standing]:
    """Make room for the standings of the latest candidates."""
    return {}


def speaks(mention: Mention) -> bool:
    verb = mention.governor
    return mention.role == "subject" and verb is not None and is_speech_verb(verb.lemma)
