"""Where a name cannot take a pronoun's place without breaking the sentence."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from corefsieve.document.mention import Mention
from corefsieve.document.parsed import Token
from corefsieve.document.traits import PLURAL, SINGULAR
from corefsieve.lexicon import WordClass
from corefsieve.lexicon.pronouns import EITHER
from corefsieve.views.rewrite.inflection import finite_verbs, needs_ending
from corefsieve.views.rewrite.names import Name, Names

_INDEPENDENT = frozenset("hers theirs mine yours ours thine xyrs hirs zirs".split())
_AMBIGUOUS = frozenset(("her", "hir", "zir"))
_NEVER_AFTER_POSSESSIVE = frozenset("DET ADP PRON AUX SCONJ CCONJ".split())
_VERBS_OF_GIVING = WordClass("verbs-with-recipient")
_FLOATING = frozenset(("all", "both", "each"))
# A word and a noun between which only a pronoun can stand: on [her] own, did [his] best.
_BOUND_IDIOMS = WordClass("possessive-idioms")


class Slot(NamedTuple):
    """A pronoun in its sentence, with the name that is to take its place."""

    pronoun: Mention
    name: Name
    names: Names

    def word(self, offset: int) -> Token | None:
        index = self.pronoun.head.index + offset
        sentence = self.names.document.sentences[self.pronoun.sentence]
        return self.names.document.tokens[index] if sentence.start <= index < sentence.end else None

    def lower(self, offset: int) -> str:
        word = self.word(offset)
        return word.lower if word else ""


def is_possessive(slot: Slot) -> bool:
    """Accepts: [her] keys; the keys are [hers]. Refuses: I gave [her] the keys."""
    word, following = slot.pronoun.head, slot.word(1)
    if word.lower not in _AMBIGUOUS:
        return word.lower in _INDEPENDENT or slot.pronoun.form == "possessive"
    if following is None or following.pos in _NEVER_AFTER_POSSESSIVE:
        return following is not None and following.lower == "every"
    if following.pos == "PUNCT" and following.text not in "\"'([":
        return False
    if _is_recipient(slot):
        return False
    return word.relation == "poss" or (word.tag == "PRP$" and following.pos in ("NOUN", "ADJ"))


def _is_recipient(slot: Slot) -> bool:
    """Accepts: Tom gave [her] flowers. Refuses: Tom gave [her] hat away. Ada gave [her] talk."""
    verb = slot.word(-1)
    if verb is None or verb.lemma not in _VERBS_OF_GIVING or verb.pos != "VERB":
        return False
    after = [child for child in verb.children if child.index > verb.index]
    objects = sum(child.relation in ("dobj", "dative") for child in after)
    if objects > 1 or any(child.lower in ("to", "away", "back", "up", "out") for child in after):
        return False
    cluster_of, subject = slot.names.cluster_of, verb.child("nsubj")
    while subject is None and verb.relation in ("conj", "xcomp") and verb.head is not None:
        verb = verb.head
        subject = verb.child("nsubj")
    giver = slot.names.mention_of.get(subject) if subject else None
    return giver is not None and cluster_of.get(giver, -1) != cluster_of.get(slot.pronoun)


def is_partitive(slot: Slot) -> bool:
    """Accepts: some of [them]. Refuses: a picture of [them]."""
    whole = slot.word(-2)
    return slot.lower(-1) == "of" and whole is not None and whole.pos not in ("NOUN", "VERB")


def _is_modified(slot: Slot) -> bool:
    """Accepts: [he] who hesitates; [you] guys; I saw [them] all."""
    pronoun = slot.pronoun
    floats = slot.lower(1) in _FLOATING and pronoun.role != "subject"
    return (
        pronoun.end - pronoun.start > 1
        or (floats and not is_possessive(slot))
        or any(
            child.relation in ("relcl", "det")
            or (child.relation == "appos" and child.pos != "PRON")
            for child in pronoun.head.children
            if child.lower not in _FLOATING
        )
    )


def _is_alternative(slot: Slot) -> bool:
    """Accepts: [s/he]; [he] or they; his/[their]."""
    if slot.pronoun.family == EITHER:
        return True
    for side in (-1, 1):
        other = slot.word(2 * side)
        paired = other is not None and other.tag in ("PRP", "PRP$")
        if slot.lower(side) == "/" or (paired and slot.lower(side) == "or"):
            return True
    return False


def _is_in_tag(slot: Slot) -> bool:
    """Accepts: Ada left, didn't [she]? I think so, [you] know."""
    if slot.lower(0) in ("you", "i") and slot.lower(1) in ("know", "mean") and slot.lower(2) == ",":
        return True
    back = 2 if slot.lower(-1) in ("n't", "not") else 1
    verb = slot.word(-back)
    closes = slot.lower(1 + (slot.lower(1) == "not")) in ("?", ".", "!", ",", "")
    if slot.lower(0) == "you" and slot.lower(-1) == "thank":
        return True
    helps = verb is not None and (verb.pos == "AUX" or verb.lemma in ("do", "have"))
    return closes and helps and slot.lower(-back - 1) == ","


def _is_echoed_by_tag(slot: Slot) -> bool:
    """Accepts: [they] don't care, do they?, where a firm's name would need "does it"."""
    pronoun = slot.pronoun
    keeps_pronoun = pronoun.traits.person == 3 and (
        pronoun.family != "they" or slot.name.number != SINGULAR
    )
    if keeps_pronoun or pronoun.role != "subject":
        return False
    end = slot.names.document.sentences[pronoun.sentence].end
    last = [token.lower for token in slot.names.document.tokens[max(pronoun.end, end - 6) : end]]
    return "," in last and (pronoun.head.lower, "?") in pairwise(last)


def _is_in_idiom(slot: Slot) -> bool:
    """Accepts: she lives on [her] own. Refuses: she sold [her] own car."""
    before, after = slot.word(-1), slot.word(1)
    if before is not None and before.pos == "VERB" and slot.lower(1) == "way":
        return True  # charmed his way in
    if before is None or after is None or f"{before.lemma} {after.lower}" not in _BOUND_IDIOMS:
        return False
    following = slot.word(2)
    return following is None or following.pos not in ("NOUN", "PROPN", "ADJ")


def _repeats_its_neighbour(slot: Slot) -> bool:
    """Accepts: My dad, [he] never cooks. [She] is Ada Lovelace."""
    pronoun, last = slot.pronoun, slot.name.text.split()[-1].lower()
    verb = pronoun.head.head
    if pronoun.role != "subject" or verb is None:
        return False
    if any(
        child.lower == last and child.relation in ("nsubj", "npadvmod", "dep")
        for child in verb.children
    ):
        return True
    predicate = verb.child("attr", "oprd")
    return slot.name.proper and predicate is not None and predicate.lower == last


def _binds_a_reflexive(slot: Slot) -> bool:
    """Accepts: [I] cut myself, where a name would need "herself" or "himself"."""
    pronoun, verb = slot.pronoun, slot.pronoun.head.head
    if pronoun.traits.person == 3 or pronoun.role != "subject" or verb is None:
        return False
    rest = slot.names.document.tokens[pronoun.end : min(verb.last + 1, pronoun.end + 30)]
    return any(token.lower.startswith(("myself", "yoursel", "oursel")) for token in rest)


def _clashes_in_number(slot: Slot) -> bool:
    """Accepts: both of [them], for a committee or for "Ann and Tom"; [it], for "the keys"."""
    name, pronoun = slot.name, slot.pronoun
    if pronoun.traits.number == SINGULAR:
        return name.number == PLURAL and not name.proper
    if name.phrase is not None and name.phrase.parts:
        return is_partitive(slot)
    if name.number != SINGULAR or pronoun.family != "they":
        return False
    verb = pronoun.head.head if pronoun.role == "subject" else None
    predicate = verb.child("attr") if verb else None
    if verb and name.phrase and not name.phrase.mention.traits.collective:
        # Only a group is surely one thing that takes a plural verb; else the link is in doubt.
        if any(map(needs_ending, finite_verbs(pronoun.head))):
            return True
    return (
        is_partitive(slot)
        or (predicate is not None and predicate.tag == "NNS")
        or not _FLOATING.isdisjoint((slot.lower(1), slot.lower(2)))
    )


def _is_misspelt(slot: Slot) -> bool:
    """Accepts: [its] a shame; on [it]'s way."""
    following = slot.word(1)
    if following is None:
        return False
    if slot.lower(0) in ("its", "their", "your"):
        return following.pos in ("DET", "ADP", "AUX", "PRON") or following.lower == "not"
    return following.tag == "POS"


_OBSTACLES: tuple[Callable[[Slot], bool], ...] = (
    _is_modified,
    _is_alternative,
    _is_in_tag,
    _is_echoed_by_tag,
    _is_in_idiom,
    _repeats_its_neighbour,
    _binds_a_reflexive,
    _clashes_in_number,
    _is_misspelt,
)


def takes_a_name(slot: Slot) -> bool:
    return not any(obstacle(slot) for obstacle in _OBSTACLES)
